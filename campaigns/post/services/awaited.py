"""How long play has waited for a member, read from the `Seat` rows."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Min

from campaigns.models import GameSession, Member, Seat


class Wait(NamedTuple):
    since: datetime
    deadline: datetime | None
    last_move: datetime | None

    def moved_after(self, moment: datetime) -> bool:
        return self.last_move is not None and self.last_move > moment

    @property
    def silent_since(self) -> datetime:
        return max(self.since, self.last_move or self.since)


def wait_for(member: Member, session: GameSession) -> Wait | None:
    """Someone who holds several seats is waited for once."""
    seats = Seat.objects.filter(session=session, member=member, waiting_since__isnull=False)
    found = seats.aggregate(since=Min("waiting_since"), deadline=Min("deadline"))
    if found["since"] is None:
        return None
    moves = session.steps.filter(member_number=member.number).order_by("-seq")
    return Wait(found["since"], found["deadline"], moves.values_list("at", flat=True).first())
