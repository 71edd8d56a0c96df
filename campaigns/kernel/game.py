"""What a game must supply: a handful of pure functions over typed values."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Struct

from campaigns.kernel.dice import Dice
from campaigns.kernel.events import Event, Happening
from campaigns.kernel.offers import Command, Offer, Question

State = TypeVar("State", bound=Struct)
Setup = TypeVar("Setup")
View = TypeVar("View", bound=Struct)

Pace = Literal["live", "post"]
Outcome = tuple[State, Sequence[Event]]


class PaceChanged(Struct, frozen=True):
    pace: Pace


class Joined(Struct, frozen=True):
    """A new seat, numbered after all others. `setup` is whatever the game's adapter built for it."""

    seat: int
    setup: Any


class Left(Struct, frozen=True):
    """Nobody holds the seat now. Whatever the game still awaits from it gets its default at once."""

    seat: int


class Returned(Struct, frozen=True):
    """Somebody holds the seat again."""

    seat: int


class ChildWanted(Struct, frozen=True):
    """A game waits for a session of another game to be played."""

    number: int
    """The game counts its children, and never gives out a number twice."""
    game: str


class ChildEnded(Struct, frozen=True):
    """How the child that a game waited for came out. The seats are the parent's own."""

    number: int
    called_off: bool = False
    """It was called off, or could not be opened, so nobody played, won or was beaten."""
    played: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    beaten: tuple[int, ...] = ()
    drawn: bool = False
    """Nobody won, not even a seat that the parent does not have."""


Notice = PaceChanged | Joined | Left | Returned | ChildEnded


class ScoreLine(Struct, frozen=True):
    label: str
    points: int


class Score(Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    breakdown: tuple[tuple[ScoreLine, ...], ...]
    """For each seat, where its points came from. The lines add up to its score."""


class Move(NamedTuple):
    offer: Offer
    args: dict[str, Any]


class Bot(Protocol):
    def __call__(self, view: Any, offers: Sequence[Offer], dice: Dice, /) -> Move:
        """Choose among one seat's offers, at least one of which is awaited, from that seat's view."""


class Game(ABC, Generic[State, Setup, View]):
    """No method changes its input. Each says no by raising `Refusal`."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 1
    """Of the stored state. Raise it, and write `upgrade`, when old states no longer decode."""
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    joinable: ClassVar[bool] = False
    """Whether a new seat may be added during play."""

    state_type: type[State]
    view_type: type[View]
    commands: ClassVar[Mapping[str, type[Command]]]
    """The arguments of each offer type."""
    happenings: ClassVar[Sequence[type[Happening]]]
    bots: ClassVar[Mapping[str, Bot]] = {}
    bot_blurbs: ClassVar[Mapping[str, str]] = {}
    """A few words on each bot, for whoever picks one."""

    @abstractmethod
    def start(self, setup: Setup, dice: Dice) -> Outcome[State]: ...

    @abstractmethod
    def apply(self, state: State, question: Question, command: Command, dice: Dice) -> Outcome[State]:
        """Answer an open question. The command has already been checked against the offer's fields."""

    @abstractmethod
    def view(self, state: State, seats: frozenset[int]) -> View:
        """What someone who holds these seats may know. A spectator holds none."""

    @abstractmethod
    def offers(self, view: View) -> Sequence[Offer]:
        """All that the view's seats may do. A seat's offers do not depend on who else is in the view."""

    @abstractmethod
    def default(self, state: State, question: Question, dice: Dice) -> Outcome[State]:
        """What silence on an awaited question means. It must move the game on."""

    @abstractmethod
    def end(self, state: State, dice: Dice) -> Outcome[State]:
        """Begin the game's own ending. Once that is under way, return no events."""

    @abstractmethod
    def over(self, state: State) -> bool: ...

    @abstractmethod
    def score(self, state: State) -> Score: ...

    def call_off(self, state: State, dice: Dice) -> State:
        """The last state of a session ended unplayed, or of a child ended early. It is never scored."""
        return state

    def restore(self, earlier: State, latest: State) -> State:
        """The state after an undo. Carry over any count whose numbers must not be given out twice."""
        return earlier

    def notify(self, state: State, notice: Notice, dice: Dice) -> Outcome[State]:
        return state, ()

    def halted(self, state: State) -> str | None:
        """Why play cannot go on, if so. The table shows as paused, and the game's offers stay open."""
        return None

    def child(self, state: State) -> ChildWanted | None:
        """The child session that play waits for. None of the game's offers are open meanwhile.

        `notify` gets its `ChildEnded`. If the game stops waiting first, as `end` must, it is called off.
        """
        return None

    def beaten(self, state: State) -> tuple[int, ...]:
        """For a parent session: the seats that were put out or came last, once the game is over."""
        score = self.score(state)
        last = [seat for seat, points in enumerate(score.scores) if points == min(score.scores)]
        return tuple(seat for seat in last if score.winners and seat not in score.winners)

    def side(self, state: State, seat: int) -> int | None:
        """The team whose secrets a seat knows. Nobody is handed a seat on a second side."""
        return None

    def upgrade(self, version: int, raw: Any) -> Any:
        """Turn the plain data of a state stored at `version` into that of `version + 1`."""
        raise NotImplementedError(f"{self.name} has no upgrade from version {version}")


@cache
def _decoder(kind: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


def clone(state: State) -> State:
    """A deep copy, for rules that prefer to change a working copy in place."""
    copy: State = _decoder(type(state)).decode(msgspec.msgpack.encode(state))
    return copy
