"""Taking a step back. It restores the game alone: seats, pace and pause stay as they are."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.kernel.fields import Flag
from campaigns.kernel.prose import member_name
from campaigns.kernel.table import events as said
from campaigns.kernel.table.actions import Action, TableOffer
from campaigns.kernel.table.draft import Draft, Position
from campaigns.kernel.table.state import Table, UndoPoint, UndoRequest, Who
from campaigns.kernel.table.world import World


def consent_needed(table: Table, point: UndoPoint) -> set[int]:
    return set() if point.plain and point.seq == table.game_seq else table.voters() - {point.member}


def restore(draft: Draft, point: UndoPoint) -> None:
    table = draft.table
    draft.restored, table.undo_round = point.seq - 1, table.seq
    draft.state = draft.game.restore(draft.world.state_at(draft.restored), draft.state)
    if table.first_move and table.first_move > draft.restored:
        table.first_move = 0
    table.game_seq, table.undo, table.asked = point.prior, None, {}
    table.undo_points = tuple(each for each in table.undo_points if each.seq < point.seq)
    draft.announce(said.TableUndone(point.member, draft.restored))


def announce_lapse(draft: Draft) -> None:
    """Say so when a step has closed a request that nobody granted, refused or withdrew."""
    request = draft.before.table.undo
    if request is None or draft.table.undo is not None:
        return
    answers = said.TableUndoAnswered | said.TableUndoWithdrawn
    if not any(isinstance(event.what, answers) for event in draft.events):
        draft.announce(said.TableUndoLapsed(request.point.member))


class Undo(Action):
    type = "table.undo"
    follows_play = True

    def subjects(self, position: Position) -> Iterable[str]:
        table = position.table
        if table.phase != "playing" or table.undo:
            return ()
        latest = {point.member: point.seq for point in table.undo_points}
        return [f"{member}@{seq}.{table.undo_round}" for member, seq in latest.items()]

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        if not subject.startswith(f"{who.member}@"):
            return None
        if consent_needed(position.table, self._point(position.table, who)):
            return TableOffer("Ask to undo your last step", help="Everyone else at the table must agree.")
        return TableOffer("Undo your last step")

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        point = self._point(draft.table, who)
        if consent_needed(draft.table, point):
            draft.table.undo, draft.table.undo_round = UndoRequest(point), draft.table.seq
            draft.announce(said.TableUndoAsked(who.member, point.seq - 1))
        else:
            restore(draft, point)

    def _point(self, table: Table, who: Who) -> UndoPoint:
        return next(point for point in reversed(table.undo_points) if point.member == who.member)


class Consent(Action):
    type = "table.consent"
    follows_play = True

    def subjects(self, position: Position) -> Iterable[str]:
        table = position.table
        return [str(table.undo_round)] if table.undo and table.phase == "playing" else []

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        request = position.table.undo
        if not request or who.member in request.agreed or who.member not in position.table.voters():
            return None
        if who.member == request.point.member:
            return None
        label = f"Let {member_name(request.point.member)} undo their last step?"
        return TableOffer(label, {"agree": Flag(title="I agree")}, help="All that followed it is undone too.")

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        table = draft.table
        assert table.undo is not None
        request = replace(table.undo, agreed=(*table.undo.agreed, who.member))
        draft.announce(said.TableUndoAnswered(who.member, args["agree"]))
        table.undo = request if args["agree"] else None
        if table.undo and consent_needed(table, request.point) <= set(request.agreed):
            restore(draft, request.point)


class Withdraw(Consent):
    """The asker's answer to the same question."""

    type = "table.withdraw"

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        request = position.table.undo
        return TableOffer("Withdraw your request") if request and request.point.member == who.member else None

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        draft.table.undo = None
        draft.announce(said.TableUndoWithdrawn(who.member))
