"""What the home page and a campaign's front page show of evenings, absences and nudges."""

from typing import Any

from django.db.models import Exists, OuterRef

from campaigns.models import Member, Seat, User
from campaigns.post.models import Coming, Evening, Nudge
from campaigns.post.services import evenings, time_off
from campaigns.post.services.delivery import routes_to
from campaigns.post.services.preferences import preferences_of

SHOWN_ABSENCES = 8


def card_of(evening: Evening, user_id: int | None) -> dict[str, Any]:
    """The context of `post/evening_card.html`."""
    answers = list(evening.attendance.all())
    mine = next((each.coming for each in answers if each.member.user_id == user_id), None)
    groups = [
        {"value": value, "label": label, "members": [each.member for each in answers if each.coming == value]}
        for value, label in Coming.choices
    ]
    return {"evening": evening, "mine": mine, "groups": groups}


def _next_of_each_campaign(**which: Any) -> list[Evening]:
    first: dict[object, Evening] = {}
    for evening in evenings.upcoming(evenings.with_attendance().filter(called_off=False, **which)):
        first.setdefault(evening.campaign_id, evening)
    return list(first.values())


def on_campaign(member: Member) -> dict[str, Any]:
    return {
        "cards": [card_of(each, member.user_id) for each in _next_of_each_campaign(campaign=member.campaign)],
        "absences": time_off.absences_in(member.campaign)[:SHOWN_ABSENCES],
    }


def on_home(user: User) -> dict[str, Any] | None:
    mine = user.memberships.filter(active=True)
    still_waiting = Seat.objects.filter(
        session=OuterRef("session"), member=OuterRef("member"), waiting_since__lte=OuterRef("at")
    )
    nudges = Nudge.objects.filter(Exists(still_waiting), member__in=mine).select_related("sender", "session")
    context = {
        "cards": [
            card_of(each, user.pk) for each in _next_of_each_campaign(campaign__in=mine.values("campaign"))
        ],
        "nudges": list({each.session_id: each for each in nudges.order_by("at")}.values()),
    }
    return context if any(context.values()) else None


def unreached(user: User) -> dict[str, Any] | None:
    """For someone who plays by post and would not hear of their turn, unless they chose that."""
    by_post = Seat.objects.filter(
        member__user=user, session__pace="post", session__status__in=["lobby", "playing"]
    )
    mine = preferences_of(user)
    return {} if by_post.exists() and mine.turns and mine.by_mail and not routes_to(user) else None


def unreached_member(member: Member) -> dict[str, Any] | None:
    return unreached(member.user) if member.user else None
