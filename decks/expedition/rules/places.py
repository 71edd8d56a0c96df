"""What can wait at a stop, other than a fight: an odd event, or an obstacle."""

from typing import Literal

from msgspec import Struct

from decks.rules.cards import Stat

Prize = Literal["none", "card", "track", "improve"]
Ambush = Literal["none", "party", "foes"]


class ExpeditionFate(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What comes of a choice."""

    text: str
    prize: Prize = "none"
    """For each hero."""
    found_in: str = ""
    """The track whose cards are offered, in place of three at random."""
    wounds: Literal["nobody", "one", "all"] = "nobody"
    """`one` is somebody who voted for it."""
    heals: bool = False
    ambush: Ambush = "none"
    luck: int = 0
    """For each hero, in the next fight."""
    boss: Literal["same", "weaker", "stronger"] = "same"
    maps: bool = False
    """The party learns what waits at every fight and obstacle ahead."""


class ExpeditionChoice(Struct, frozen=True):
    label: str
    fate: ExpeditionFate
    needs: int = 0
    """For a gamble, the least that one die must show."""
    otherwise: ExpeditionFate | None = None


class ExpeditionOddity(Struct, frozen=True):
    name: str
    text: str
    choices: tuple[ExpeditionChoice, ...]
    """If nobody votes, the party takes the last."""


class ExpeditionWay(Struct, frozen=True):
    """One way past an obstacle."""

    label: str
    stat: Stat
    difficulty: int
    prize: Prize = "none"

    @property
    def wounds(self) -> int:
        """For failing."""
        return 1 if self.prize == "none" else 2


class ExpeditionObstacle(Struct, frozen=True):
    name: str
    text: str
    ways: tuple[ExpeditionWay, ...]
