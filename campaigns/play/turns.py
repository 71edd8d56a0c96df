from uuid import UUID

from django.conf import settings

from campaigns import access
from campaigns.models import Seat
from campaigns.play.schemas import Turn


def turns_of(actor: access.Actor, site: str | None = None) -> list[Turn]:
    """The sessions that wait for someone, the longest wait first. Links start with `site`."""
    seats = Seat.objects.filter(member__in=access.memberships(actor), waiting_since__isnull=False)
    turns: dict[UUID, Turn] = {}
    for seat in seats.select_related("session__campaign", "session__parent").order_by(
        "waiting_since", "number"
    ):
        session = seat.session
        assert seat.waiting_since
        turn = turns.setdefault(
            session.pk,
            Turn(
                session=session.pk,
                seats=[],
                deadline=None,
                url=(site or settings.WICKED_SITE_URL) + session.get_absolute_url(),
                campaign=session.campaign_id,
                campaign_name=session.campaign.name,
                game=session.game,
                title=str(session),
                pace="post" if session.pace == "post" else "live",
                since=seat.waiting_since,
                parent=session.parent_id,
                parent_title=str(session.parent) if session.parent else None,
            ),
        )
        turn.seats = sorted([*turn.seats, seat.number])
        turn.deadline = min(filter(None, [turn.deadline, seat.deadline]), default=None)
    return list(turns.values())
