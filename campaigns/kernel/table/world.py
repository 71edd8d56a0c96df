from collections.abc import Callable, Sequence
from typing import Any, Protocol

from campaigns.kernel.dice import Dice
from campaigns.kernel.fields import Fields
from campaigns.kernel.prose import Scribe
from campaigns.kernel.table.state import Table, TableSeat

Build = Callable[[Any], Any]
"""A parent session's way to make its child's setup, in place of the child's own."""


class World(Protocol):
    """All that the Table needs from outside itself."""

    now: float

    def new_dice(self) -> Dice: ...

    def players(self) -> Sequence[int]:
        """The campaign's members who may hold a seat."""

    def is_bot(self, member: int) -> bool:
        """Whether this member is a bot account."""

    def defer(self, member: int, deadline: float) -> float:
        """The first moment from `deadline` on at which this member's time may run out, by post."""

    def option_fields(self) -> Fields: ...

    def check_options(self, options: dict[str, Any]) -> None: ...

    def seat_fields(self, table: Table, member: int | None) -> Fields: ...

    def choose(self, table: Table, seat: TableSeat) -> dict[str, Any]:
        """A seat's choices, checked. `table` holds the other seats."""

    def setup(self, table: Table, scribe: Scribe, build: Build | None) -> tuple[Any, tuple[TableSeat, ...]]:
        """The game's setup, and the seats with their choices filled in."""

    def joiner(self, table: Table, scribe: Scribe) -> tuple[Any, tuple[TableSeat, ...]]:
        """The same for the last seat alone, which joins during play."""

    def state_at(self, seq: int) -> Any: ...
