"""A session that waits for a child session, and the child that it waits for. Neither knows the other's game.

Each act here changes one table. What it needs of the other arrives as that table's committed state.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.kernel.game import ChildEnded, ChildWanted, Left
from campaigns.kernel.table import ending, lobby, pacing, seating
from campaigns.kernel.table import events as said
from campaigns.kernel.table.draft import Draft, Position
from campaigns.kernel.table.state import Table, TableChild, TableSeat
from campaigns.kernel.table.world import Build


def unopened(position: Position) -> ChildWanted | None:
    table = position.table
    return position.child_wanted if table.running and table.child is None else None


def start_child(seats: Sequence[TableSeat], build: Build | None, draft: Draft) -> None:
    """A child's first step, with no lobby. Its own game checks the choices, unless the parent builds it."""
    table = draft.table
    draft.announce(said.TableOpened(table.host, draft.game.title))
    lobby.require_seat_count(draft.game, len(seats))
    for seat in seats:
        # The choices are the owner's, even while a friend or a bot plays the seat.
        choices = seat.choices if build else draft.world.choose(table, replace(seat, member=seat.owner))
        draft.set_seat(len(table.seats), replace(seat, since=table.seq, choices=choices))
    lobby.start(draft, build)
    for number, seat in enumerate(seats):
        if seat.vacant:
            draft.notify(Left(number))


def wait_for(child: TableChild, opened: said.TableChildOpened, draft: Draft) -> None:
    table = draft.table
    table.child, table.undo_points, table.undo = child, (), None
    draft.announce(opened)
    draft.rearrange()


def do_without(number: int, reason: str, draft: Draft) -> None:
    draft.announce(said.TableChildFailed(number, reason))
    draft.notify(ChildEnded(number, called_off=True))
    draft.table.unattended += 1


def has_ended(child: Table) -> bool:
    """Scored, or closed by an import with no score to come."""
    return child.result is not None or (child.phase == "finished" and child.imported)


def take_outcome(first: Table | None, last: Position | None, draft: Draft) -> None:
    """`first` and `last` are the child as it began and ended, or None if it is not there."""
    table, link = draft.table, draft.table.child
    assert link is not None
    ended = _outcome(link, last)
    table.child = None
    draft.announce(said.TableChildEnded(link.number, ended.called_off))
    if first and last:
        _follow_seats(draft, first, last.table, link.pairs())
        _follow_pace(draft, first, last.table)
    if not ended.called_off and table.first_move == 0:
        table.first_move = table.seq
    draft.notify(ended)


def _outcome(link: TableChild, child: Position | None) -> ChildEnded:
    if child is None or (result := child.table.result) is None or result.called_off:
        return ChildEnded(link.number, called_off=True)
    beaten = child.game.beaten(child.state)
    return ChildEnded(
        link.number,
        played=tuple(here for here, _ in link.pairs()),
        winners=tuple(here for here, there in link.pairs() if there in result.winners),
        beaten=tuple(here for here, there in link.pairs() if there in beaten),
        drawn=not result.winners,
    )


def arrangement(table: Table) -> object:
    """All that a child must follow when it changes at its parent's table."""
    return table.child, table.pace, table.clock, table.paused_at is None, [*map(_holder, table.seats)]


def follow_parent(number: int, earlier: Table, parent: Table, draft: Draft) -> None:
    """The child of this number takes on what has changed at its parent's table since `earlier`."""
    table = draft.table
    if table.phase != "playing":
        return
    if parent.child is None or parent.child.number != number:
        draft.announce(said.TableDropped())
        draft.take(ending.call_off(draft))
        return
    _follow_seats(draft, earlier, parent, [(there, here) for here, there in parent.child.pairs()])
    _follow_pace(draft, earlier, parent)
    paused = parent.paused_at is not None
    if paused not in (earlier.paused_at is not None, table.paused_at is not None) and not table.imported:
        draft.announce(said.TableFollowed(table.pace, table.clock, paused))
        (pacing.pause if paused else pacing.resume)(draft)
        table.steered = parent.steered


def _follow_pace(draft: Draft, earlier: Table, other: Table) -> None:
    table = draft.table
    if (other.pace, other.clock) not in ((earlier.pace, earlier.clock), (table.pace, table.clock)):
        draft.announce(said.TableFollowed(other.pace, other.clock, paused=False))
        pacing.set_pace(draft, other.pace, other.clock)


def _holder(seat: TableSeat) -> tuple[int | None, str | None, int | None]:
    return seat.member, seat.bot, seat.lender


def _follow_seats(draft: Draft, earlier: Table, other: Table, pairs: Sequence[tuple[int, int]]) -> None:
    """Each pair is a seat here and its number at the other table."""
    for here, there in pairs:
        member, bot, lender = holder = _holder(other.seats[there])
        if holder in (_holder(earlier.seats[there]), _holder(draft.table.seats[here])):
            continue
        if member is not None:
            allowed = member in draft.world.players() and seating.may_hold(draft.before, member, here)
        else:
            allowed = bot is None or bot in draft.game.bots
        if allowed:
            seating.pass_seat(draft, here, member, bot, lender)
