"""A position, and the step that is being made from it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec.structs import replace

from campaigns.kernel.events import Event, Happening, public
from campaigns.kernel.game import ChildWanted, Game, Notice, Outcome
from campaigns.kernel.offers import Offer
from campaigns.kernel.prose import Scribe
from campaigns.kernel.table.events import TableDefaulted
from campaigns.kernel.table.state import Table, TableSeat, UndoPoint, question_name
from campaigns.kernel.table.world import World

AnyGame = Game[Any, Any, Any]
UNDO_DEPTH = 12


@dataclass(slots=True)
class Position:
    """A session after some step. `state` is None until play starts."""

    game: AnyGame
    table: Table
    state: Any = None
    shown: Any = None
    """In place of `state`, in a session from a member's archive: the view that a spectator had."""
    subjects: dict[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    """The Table's open questions by type, as far as they have been worked out."""
    _offers: dict[str, Offer] | None = field(default=None, repr=False)

    @property
    def offers(self) -> dict[str, Offer]:
        """Every seat's offers, by the name of their question."""
        if self._offers is None:
            found: Sequence[Offer] = ()
            if self._playing and not self.child_wanted:
                everyone = frozenset(range(len(self.table.seats)))
                found = self.game.offers(self.game.view(self.state, everyone))
            self._offers = {question_name(offer): offer for offer in found}
        return self._offers

    @property
    def child_wanted(self) -> ChildWanted | None:
        return self.game.child(self.state) if self._playing else None

    @property
    def _playing(self) -> bool:
        return self.table.phase == "playing" and self.state is not None

    def view(self, seats: Iterable[int] = ()) -> Any:
        return self.shown if self.state is None else self.game.view(self.state, frozenset(seats))

    def open_offers(self) -> list[tuple[str, Offer]]:
        """With their ids."""
        asked = self.table.asked if self.table.running else {}
        return [(asked[name].id, offer) for name, offer in self.offers.items() if name in asked]


class Draft:
    def __init__(self, before: Position, world: World) -> None:
        self.before = before
        self.world = world
        self.game = before.game
        self.state = before.state
        self.table = copy(before.table)
        self.table.seq += 1
        self.dice = world.new_dice()
        self.scribe = Scribe(before.table.texts)
        self.events: list[Event] = []
        self.changed = False
        self.restored: int | None = None
        """For an undo: the step whose game it brings back."""
        self.anonymous = False
        """Nothing may be stored about who made this step."""

    def announce(self, what: Happening, seat: int | None = None) -> None:
        self.changed = True
        self.events.append(public(what, seat))

    def rearrange(self) -> None:
        """Say that more than the game has changed, so that the Table's own offers are worked out again."""
        self.changed = True
        self.table.arranged = self.table.seq

    def set_seat(self, number: int, seat: TableSeat) -> None:
        seats = self.table.seats
        self.table.seats = (*seats[:number], seat, *seats[number + 1 :])
        self.rearrange()

    def take(self, outcome: Outcome[Any], undoable_by: int | None = None, plain: bool = False) -> None:
        """Accept what the game did."""
        self.state, events = outcome
        self.events += events
        self.changed = True
        table = self.table
        if undoable_by is not None and table.game_seq != table.seq:
            plain = plain and not self.dice.used and not any(event.what.reveals for event in events)
            point = UndoPoint(table.seq, undoable_by, plain, table.game_seq)
            table.undo_points = (*table.undo_points[1 - UNDO_DEPTH :], point)
        table.game_seq = table.seq

    def close(self, name: str) -> None:
        """A question has had its answer. If the game asks it again, that is a new one."""
        self.table.asked = {each: asked for each, asked in self.table.asked.items() if each != name}

    def default(self, name: str, cause: Literal["clock", "skip", "vacant", "bot"]) -> None:
        question = self.before.offers[name].question
        self.announce(TableDefaulted(question.seat, cause), question.seat)
        self.take(self.game.default(self.state, question, self.dice), self.table.seats[question.seat].member)
        self.close(name)
        self.table.unattended += 1

    def notify(self, notice: Notice) -> None:
        """Tell the game of a change that undo must not reach behind."""
        if self.table.phase == "playing" and not self.game.over(self.state):
            self.take(self.game.notify(self.state, notice, self.dice))
        self.table.undo_points, self.table.undo = (), None
        self.rearrange()

    def restart_clocks(self) -> None:
        self.table.asked = {
            name: replace(asked, awaited_step=0, deadline=None) for name, asked in self.table.asked.items()
        }
