"""The title and the cliffhanger with which a session ends, and the next one opens."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns import access
from campaigns.chronicle.models import Cliffhanger
from campaigns.kernel.fields import check_text
from campaigns.kernel.refusal import Conflict
from campaigns.models import GameSession, Member, Role, Status
from campaigns.play.sessions import retitle


def has_ending(session: GameSession) -> bool:
    """A child session's outcome goes back to its parent, which is where the story leaves off."""
    return session.started_at is not None and session.parent_id is None


def change_ending(
    member: Member, session: GameSession, title: str | None = None, cliffhanger: str | None = None
) -> None:
    """The title is the host's to give, and the cliffhanger any player's. None leaves one as it is."""
    access.require(member, Role.PLAYER)
    if not has_ending(session):
        raise Conflict(
            "no_ending", "Only a session that has begun, and is not part of another, has an ending."
        )
    if cliffhanger and cliffhanger.strip():
        cliffhanger = check_text("cliffhanger", cliffhanger, Cliffhanger.LONGEST)
    with transaction.atomic():
        if title not in (None, session.title):
            retitle(session, member, title)
        if cliffhanger is not None:
            _write_cliffhanger(member, session, cliffhanger.strip())


def _write_cliffhanger(member: Member, session: GameSession, words: str) -> None:
    stored = Cliffhanger.objects.filter(session=session)
    if not words:
        stored.delete()
    elif not stored.filter(words=words).exists():
        written = {"words": words, "author": member, "campaign_id": session.campaign_id}
        Cliffhanger.objects.update_or_create(written, session=session)


def ended(campaign_id: UUID) -> QuerySet[GameSession]:
    """The sessions that were played to an end, latest first."""
    sessions = GameSession.objects.filter(campaign=campaign_id, status=Status.FINISHED, parent=None)
    return (
        sessions.exclude(started_at=None).exclude(result__called_off=True).order_by("-finished_at", "-number")
    )


def worth_recalling(sessions: QuerySet[GameSession]) -> QuerySet[GameSession]:
    """A race that nobody wrote about does not push the story's cliffhanger out of mind."""
    return sessions.filter(Q(cliffhanger__isnull=False) | Q(result__best_loved__0__isnull=False))


def latest_cliffhanger(campaign_id: UUID) -> Cliffhanger | None:
    session = worth_recalling(ended(campaign_id)).select_related("cliffhanger__author").first()
    return getattr(session, "cliffhanger", None)
