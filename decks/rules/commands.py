"""The arguments of a fight's offers."""

from typing import Annotated

from msgspec import Meta

from campaigns.kernel import Command
from decks.rules.cards import TRACK_SIZE
from decks.rules.checks import MOST_TRACKS
from decks.rules.state import FightPlanStep


class FightPlayCommand(Command, frozen=True):
    play: str
    reveal: str | None = None


class FightPassCommand(Command, frozen=True):
    pass


class FightCardCommand(Command, frozen=True):
    card: str


class FightStaggerCommand(Command, frozen=True):
    cards: tuple[int, ...]


class FightShowHandCommand(Command, frozen=True):
    show: bool


class FightGiveWayCommand(Command, frozen=True):
    pass


class FightTakeTurnCommand(Command, frozen=True):
    pass


Steps = Annotated[tuple[FightPlanStep, ...], Meta(max_length=MOST_TRACKS * TRACK_SIZE)]


class FightPlanCommand(Command, frozen=True):
    steps: Steps = ()
    keep: tuple[str, ...] = ()


class FightCancelPlanCommand(Command, frozen=True):
    pass


class FightConcedeCommand(Command, frozen=True):
    pass


COMMANDS: dict[str, type[Command]] = {
    "play": FightPlayCommand,
    "pass": FightPassCommand,
    "reveal": FightCardCommand,
    "prepare": FightCardCommand,
    "stagger": FightStaggerCommand,
    "show_hand": FightShowHandCommand,
    "give_way": FightGiveWayCommand,
    "take_turn": FightTakeTurnCommand,
    "plan": FightPlanCommand,
    "cancel_plan": FightCancelPlanCommand,
    "concede": FightConcedeCommand,
}
