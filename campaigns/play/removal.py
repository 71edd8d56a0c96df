"""Removing a session that was opened by mistake."""

from django.db import transaction

from campaigns import broadcast
from campaigns.kernel.refusal import Conflict, Forbidden
from campaigns.kernel.table import ending
from campaigns.kernel.table.state import Who
from campaigns.models import GameSession
from campaigns.play import store
from campaigns.play.world import SessionWorld


def removable(session: GameSession) -> bool:
    """Play leaves marks on characters, decks and standings, which removing it would not take back."""
    table = store.position_at(session, session.seq).table
    if table.phase == "playing":
        unplayed = not ending.played(table, SessionWorld(session))
    else:
        unplayed = session.started_at is None or table.called_off
    return unplayed and session.parent_id is None and not session.children.exists()


@transaction.atomic
def remove_session(session: GameSession, who: Who) -> None:
    store.Store().lock(session.pk)
    session.refresh_from_db()
    if not store.position_at(session, session.seq).table.hosted_by(who):
        raise Forbidden("Only the session's host or an owner can remove it.", "hosts_only")
    if session.parent_id:
        raise Conflict(
            "session_played", "This session is a part of another, so it cannot be removed. End it."
        )
    if not removable(session):
        raise Conflict("session_played", "This session has been played, so it cannot be removed.")
    broadcast.publish_on_commit(broadcast.Advanced(session.pk, session.campaign_id, session.seq, True, True))
    session.delete()
