"""Deletes the guests who came by a button on the landing page, played a little and never came back.

The deletion is a `Due` row, planned as they arrive and put off by each day's first visit. A guest who came in
any other way, or while `WICKED_PRACTICE_DAYS` was 0, has no such row and is never deleted.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from campaigns.first_steps.models import Practice, Showcase
from campaigns.first_steps.practice import CAMPAIGN_NAME
from campaigns.jobs.due import due_task
from campaigns.models import ChatLine, Due, Member, SecretLink, Step, Token, User
from campaigns.people.services import accounts, membership

LAST_VISIT = "walk_in_seen"
"""The session key for the day on which such a guest's deletion was last put off."""
ONLY_TRYING = {"play_now", "visit_demo", "api:practice", "api:demo"}
"""These routes, and those about one game session, create nothing that a guest would want kept."""


def days_kept(request: HttpRequest) -> int:
    """How long this visitor may stay away, or 0 if they are kept for good."""
    return int(settings.WICKED_PRACTICE_DAYS) if LAST_VISIT in request.session else 0


def renew_stay(request: HttpRequest) -> None:
    if not settings.WICKED_PRACTICE_DAYS:
        keep_for_good(request)
    elif request.session.get(LAST_VISIT) != (today := timezone.now().date().isoformat()):
        request.session[LAST_VISIT] = today
        _plan(request.user.pk, timezone.now())


def keep_for_good(request: HttpRequest) -> None:
    if request.session.pop(LAST_VISIT, None):
        forget.cancel(request.user.pk)


def _plan(user_id: object, seen: datetime) -> None:
    forget.plan(user_id, _end_of_stay(seen), data={"seen": seen.isoformat()})


def _end_of_stay(seen: datetime) -> datetime:
    # They may have been here until the end of the day on which they were seen.
    return seen + timedelta(days=settings.WICKED_PRACTICE_DAYS + 1)


class GuestVisitMiddleware(MiddlewareMixin):
    """Any write but a move keeps the guest for good, so that no app has to list the rows worth keeping."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Reading a session that the view left alone would cost a query.
        if request.session.accessed and LAST_VISIT in request.session and request.user.is_authenticated:
            changed = request.method not in ("GET", "HEAD", "OPTIONS") and response.status_code // 100 != 4
            if changed and not _only_trying(request):
                keep_for_good(request)
            elif response.status_code < 400:
                renew_stay(request)
        return response


def _only_trying(request: HttpRequest) -> bool:
    route = request.resolver_match
    return route is None or route.view_name in ONLY_TRYING or "session_id" in route.kwargs


@due_task("walk-in", lease=60, slow=True)
@transaction.atomic
def forget(due: Due) -> None:
    # A visit that committed meanwhile has rescheduled this, and one that comes now waits for the lock.
    current = Due.objects.select_for_update().filter(pk=due.pk, run_at=due.run_at).first()
    guest = User.objects.filter(pk=int(due.name)).first()
    if not (settings.WICKED_PRACTICE_DAYS and current and guest and _has_nothing_to_lose(guest)):
        return
    # Moves by socket pass no middleware, and the operator may have lengthened the stay.
    practice = Practice.objects.filter(user=guest).values("campaign")
    moves = Step.objects.filter(session__campaign__in=practice, member_number__isnull=False)
    seen = datetime.fromisoformat(due.data["seen"])
    seen = max(seen, moves.aggregate(at=Max("at", default=seen))["at"])
    if _end_of_stay(seen) > timezone.now():
        _plan(guest.pk, seen)
        return
    in_demo = guest.memberships.filter(campaign__in=Showcase.objects.values("campaign"))
    places = list(in_demo.values_list("pk", flat=True))
    accounts.delete_account(guest)
    # Deleting the account deleted its practice campaign. Its member in the demo only ever watched.
    Member.objects.filter(pk__in=places).delete()


def _has_nothing_to_lose(guest: User) -> bool:
    """`GuestVisitMiddleware` sees only the guest's own browser, so the database is checked too."""
    ways_back = guest.email or any(each.objects.filter(user=guest).exists() for each in (Token, SecretLink))
    if ways_back or not guest.is_guest or guest.has_usable_password() or guest.is_staff:
        return False
    for member in guest.memberships.select_related("campaign").order_by("campaign"):
        membership.lock_with_sessions(member.campaign)
        if not (_practises_alone(member) or _only_looked_round(member)):
            return False
    return True


def _practises_alone(member: Member) -> bool:
    campaign = member.campaign
    theirs = Practice.objects.filter(campaign=campaign, user=member.user_id).exists()
    alone = campaign.members.count() == 1 and not campaign.invites.exists()
    return theirs and alone and campaign.name == CAMPAIGN_NAME


def _only_looked_round(member: Member) -> bool:
    traces = member.plays or member.seats.exists() or ChatLine.objects.filter(member=member).exists()
    return not traces and Showcase.objects.filter(campaign=member.campaign).exists()
