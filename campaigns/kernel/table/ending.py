"""Ending a session early, calling it off, and its result."""

from collections.abc import Sequence
from typing import Any

from campaigns.kernel.game import Outcome
from campaigns.kernel.refusal import Forbidden
from campaigns.kernel.table import events as said
from campaigns.kernel.table import pacing
from campaigns.kernel.table.draft import Draft
from campaigns.kernel.table.state import LovedLine, Table, TableResult, Who
from campaigns.kernel.table.world import World

MOST_UNATTENDED_MOVES = 10_000


def played(table: Table, world: World) -> bool:
    """Whether anybody has made a move that still stands."""
    if table.first_move is not None:
        return table.first_move > 0
    # Without that record, whatever changed the game after its start counts.
    return table.game_seq > 1 and world.state_at(table.game_seq - 1) is not None


def end(who: Who, draft: Draft) -> None:
    table = draft.table
    if not table.hosted_by(who):
        raise Forbidden("Only the session's host or an owner can end it.", "hosts_only")
    if table.phase == "lobby":
        table.phase = "finished"
        draft.announce(said.TableEnded(who.member))
        draft.rearrange()
    elif table.phase == "playing":
        _end_play(draft, who.member)
        if table.paused_at is not None:
            pacing.resume(draft)


def abandoned(table: Table) -> bool:
    return table.running and table.unattended >= MOST_UNATTENDED_MOVES


def end_abandoned(draft: Draft) -> None:
    """Bots, clocks and standing orders alone could keep some games going for ever."""
    draft.announce(said.TableAbandoned(draft.table.unattended))
    draft.table.unattended = 0
    _end_play(draft, None)


def call_off(draft: Draft) -> Outcome[Any]:
    draft.table.phase, draft.table.called_off = "finished", True
    draft.rearrange()
    return draft.game.call_off(draft.state, draft.dice), ()


def _end_play(draft: Draft, by: int | None) -> None:
    table, game = draft.table, draft.game
    state, events = game.end(draft.state, draft.dice)
    # Points that bots or clocks have earned are a result, even if no person has moved.
    counts = played(table, draft.world) or (game.over(state) and any(game.score(state).scores))
    # A child is there to settle something for its parent, which half a game does not.
    if table.is_child or not counts:
        state, events = call_off(draft)
    elif not events and state == draft.state:
        return
    if by is not None:
        draft.announce(said.TableEnded(by, table.called_off))
    draft.take((state, events))
    table.undo_points, table.undo = (), None


def score(best_loved: Sequence[LovedLine], draft: Draft) -> None:
    table = draft.table
    if table.called_off:
        seats = len(table.seats)
        table.result = TableResult((), (0,) * seats, ((),) * seats, called_off=True)
    else:
        final = draft.game.score(draft.state)
        table.result = TableResult(final.winners, final.scores, final.breakdown, tuple(best_loved))
    draft.announce(said.TableScored(table.result.winners, table.result.scores, table.called_off))
