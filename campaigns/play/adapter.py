"""The impure half of a game: what it reads from a campaign's rows, and what it writes back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string
from msgspec import Struct

from campaigns.declarations.book import Block
from campaigns.kernel import Dice, Fields, Game, Malformed, Move, Offer, Pace, Score, Scribe
from campaigns.kernel.game import Bot
from campaigns.kernel.table.state import LovedLine, TableSeat
from campaigns.models import Campaign, GameSession, Member, Text
from campaigns.play.presets import Preset
from campaigns.play.recording import Recording
from campaigns.play.schemas import SeatCharacter


@dataclass
class SeatPlan:
    member: Member | None
    bot: str | None
    name: str
    choices: dict[str, Any]
    """Plain JSON, shown to everyone. Name authored rows by `key`, so that it survives export."""


@dataclass
class Seating:
    session: GameSession
    campaign: Campaign
    pace: Pace
    options: dict[str, Any]
    seats: list[SeatPlan]
    scribe: Scribe = field(default_factory=Scribe)
    """For a setup that holds prose: keep `scribe.write(words).ref`."""
    cache: dict[Any, Any] = field(default_factory=dict)
    """Shared by the seatings of one request, so that what is read for one seat serves the others."""


@dataclass
class ChildSeat:
    parent_seat: int | None
    """The parent's seat whose holder plays this one, or None for a bot's."""
    name: str = ""
    bot: str | None = None
    """Plays the seat if no person does, unless the parent's seat has a bot that the child has too."""
    choices: dict[str, Any] = field(default_factory=dict)


@dataclass
class ChildPlan:
    title: str
    """It is copied as it reads now, so leave out words that their author might mend or an owner hide."""
    options: dict[str, Any]
    seats: list[ChildSeat]
    setup: Callable[[Seating], Any] | None = None
    """Replaces the `choose` and `setup` of the child's own adapter, and gets the child's seating."""


class OwnLog(ABC):
    """A game's own way to reread a session, which the chronicle offers beside the replay."""

    title: ClassVar[str]

    @abstractmethod
    def url(self, session: GameSession) -> str:
        """For members. Make no query."""

    @abstractmethod
    def place_of(self, text: Text) -> str | None:
        """The URL at which a public text stands in it."""

    @abstractmethod
    def render(
        self, request: HttpRequest, session: GameSession, part: int | None, frame: dict[str, Any]
    ) -> HttpResponse:
        """The page, for a public link. Add `frame` to its context.

        It holds `frame`, the template to extend; `log_url`, under which each part has its number; and `back`.
        """


class Adapter(ABC):
    game: ClassVar[Game[Any, Any, Any]]
    blurb: ClassVar[str] = ""
    pitch: ClassVar[str] = ""
    """What the landing page says in place of `blurb`, to somebody who has never heard of the game."""
    players: ClassVar[str] = ""
    """Who it is for, if the least and most seats do not say it well."""
    icon: ClassVar[str] = "dice"
    cover: ClassVar[str] = ""
    """The static path of a picture, 12 wide by 5 high."""
    script: ClassVar[str] = ""
    """The static path of the table's module. Without one, the page draws generic forms."""
    stylesheet: ClassVar[str] = ""
    """A static path, or several with spaces between them."""
    rulebook: ClassVar[str] = ""
    """Its URL."""
    seat_link: ClassVar[tuple[str, str] | None] = None
    """A link in the lobby, to make what a seat chooses: a title, and a URL name taking the campaign's id."""
    leading_options: ClassVar[tuple[str, ...]] = ()
    """The options that decide what sort of game it is. The pages show them first, and fold the rest away."""
    documented_options: ClassVar[Fields | None] = None
    """What `option_fields` could hold in any campaign, for the closed OpenAPI file."""
    documented_choices: ClassVar[Fields | None] = None
    """The same for what a seat may choose."""
    suggested_options: ClassVar[Mapping[str, Any]] = {}
    """What the pages start with in place of an option's default, unless the campaign has set that option."""
    starting_options: ClassVar[Mapping[str, Any]] = {}
    """What a campaign that is made in the pages has set from the start. Its owners can change them."""
    own_log: ClassVar[OwnLog | None] = None
    private_type: ClassVar[type[Struct] | None] = None
    """What a member may keep privately for a seat. Every field has a default."""
    answers_for_players: ClassVar[bool] = False
    """Whether to ask `answer_for` after each step."""
    stand_ins: ClassVar[Mapping[str, Bot]] = {}
    """Bots that only the server's own code can seat. No lobby, menu or API call offers them."""

    @property
    def all_bots(self) -> Mapping[str, Bot]:
        return {**self.game.bots, **self.stand_ins}

    def option_fields(self, campaign: Campaign) -> Fields:
        """The game's options. Each is optional, and its `default` is filled in."""
        return {}

    def presets(self, campaign: Campaign) -> Sequence[Preset]:
        """The cards that the start form and the lobby offer, in their order."""
        return ()

    def check_options(self, campaign: Campaign, options: dict[str, Any]) -> None:  # noqa: B027
        """Refuse options that are each allowed, and do not go together."""

    def seat_fields(self, seating: Seating, member: Member | None) -> Fields:
        """What a member or bot may choose on sitting down. All optional. `seating` has the other seats."""
        return {}

    def choose(self, seating: Seating, seat: SeatPlan) -> dict[str, Any]:
        """Check a seat's choices, and return them as they should be stored.

        They come from `seat_fields`, from an earlier call of this, or unchecked from an API client.
        """
        if seat.choices:
            raise Malformed(f"A seat in {self.game.title} takes no `{next(iter(seat.choices))}`.")
        return {}

    def lobby_problems(self, seating: Seating) -> Sequence[str]:
        """Why a lobby could not start as it stands. Everyone sees them. Write nothing."""
        return ()

    @abstractmethod
    def setup(self, seating: Seating) -> Any:
        """The game's setup. Fill in what the seats' `choices` leave out; you may name seats and append more.

        The campaign's row is locked.
        """

    def joiner(self, seating: Seating) -> Any:
        """The same for the last seat alone, which joins a `joinable` game during play."""
        raise NotImplementedError

    def plan_child(self, seating: Seating, state: Any) -> ChildPlan:
        """The session that `game.child(state)` asks for. After a `Refusal`, it counts as called off."""
        raise NotImplementedError

    def characters(self, campaign_id: UUID, keys: Collection[str]) -> Mapping[str, SeatCharacter]:
        """Those that the seats' `character` choices name, by key. Make one query at most."""
        return {}

    def pictures(self, campaign_id: UUID) -> dict[str, str]:
        """The ids of uploaded pictures by name, which the table page holds as JSON in `#own-pictures`."""
        return {}

    def portrait(self, number: int, seat: TableSeat) -> str | None:
        """The URL path of a picture for a seat with no character, such as a monster's. Make no query."""
        return None

    def record(self, step: Recording) -> None:  # noqa: B027
        """Write play records for a step's public events, in the step's transaction."""

    def best_loved(self, session: GameSession, state: Any) -> Sequence[LovedLine]:
        return ()

    def settle(self, seating: Seating, state: Any, score: Score) -> None:  # noqa: B027
        """Change authored rows. This runs exactly once, in the transaction of the scoring step."""

    def chapter(self, session: GameSession) -> Iterable[Block] | None:
        """The session in the campaign's book, from what is public. With None, the book prints its log."""
        return None

    def answer_for(
        self, view: Any, offers: Sequence[Offer], private: Any, pace: Pace, dice: Dice
    ) -> Move | None:
        """A standing order's or policy's answer for one awaited seat that a person holds."""
        return None


@cache
def _adapters(paths: tuple[str, ...]) -> dict[str, Adapter]:
    found: list[Adapter] = [import_string(path)() for path in paths]
    return {adapter.game.name: adapter for adapter in found}


def adapters() -> dict[str, Adapter]:
    return _adapters(tuple(settings.WICKED_GAMES))


def starting_options() -> dict[str, dict[str, Any]]:
    """A new campaign's `game_options`."""
    return {name: dict(each.starting_options) for name, each in adapters().items() if each.starting_options}


def adapter_for(game: str) -> Adapter:
    try:
        return adapters()[game]
    except KeyError:
        raise Malformed(f"`game` must be one of: {', '.join(adapters())}.", "no_such_game") from None
