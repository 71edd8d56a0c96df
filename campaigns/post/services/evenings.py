"""Planning the next evening, and saying who is coming."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from campaigns import access
from campaigns.kernel.prose import clean, one_line
from campaigns.kernel.refusal import Forbidden, Refusal, or_404
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role
from campaigns.people.services.membership import people
from campaigns.post.models import Attendance, Coming, Evening, Kind
from campaigns.post.services import repeating
from campaigns.post.services.delivery import grace, tell
from campaigns.post.services.preferences import preferences_of

SHORTEST, LONGEST = 15, 24 * 60
FURTHEST_AHEAD = timedelta(days=730)
MOST_PLANNED = 20


def with_attendance() -> QuerySet[Evening]:
    answers = (
        Attendance.objects.filter(member__active=True).select_related("member").order_by("member__number")
    )
    return Evening.objects.select_related("campaign", "planner", "series").prefetch_related(
        Prefetch("attendance", answers)
    )


def upcoming(rows: QuerySet[Evening]) -> list[Evening]:
    """Those that are not over, the soonest first."""
    now = timezone.now()
    return [
        each for each in rows.filter(starts_at__gt=now - timedelta(minutes=LONGEST)) if each.ends_at > now
    ]


def evening_of(member: Member, evening_id: UUID) -> Evening:
    return or_404(with_attendance().filter(campaign=member.campaign_id, pk=evening_id).first())


def may_change(member: Member, evening: Evening) -> bool:
    return member.is_owner or (member.plays and evening.planner_id == member.pk)


@transaction.atomic
def plan(
    member: Member, weekly: bool = False, time_zone: str = "", later_weeks: bool = False, **details: Any
) -> Evening:
    """`later_weeks` changes nothing here, since a new series' weeks are all alike."""
    access.require(member, Role.PLAYER)
    access.require_person(member)
    lock_campaign(member.campaign_id)
    evening = Evening(campaign=member.campaign, planner=member)
    _require_room_for(evening)
    _save(evening, details)
    if weekly:
        repeating.repeat_from(evening, time_zone or _zone_of(member))
        repeating.follow_change(evening)
    Attendance.objects.create(evening=evening, member=member, coming=Coming.YES)
    _announce(evening, member)
    return evening_of(member, evening.pk)


@transaction.atomic
def change(
    member: Member,
    evening_id: UUID,
    weekly: bool | None = None,
    time_zone: str = "",
    later_weeks: bool = False,
    **details: Any,
) -> Evening:
    """A new time is a new question, so the others' answers are cleared. Calling one week off skips it."""
    lock_campaign(member.campaign_id)
    evening = evening_of(member, evening_id)
    if not may_change(member, evening):
        raise Forbidden("Only whoever planned this evening, or an owner, can change it.", "planners_only")
    time, rest = evening.starts_at, (evening.place, evening.called_off, evening.weekly)
    was_planned = evening.is_on or evening.weekly
    evening.revision += 1
    _save(evening, details)
    if weekly is False and evening.weekly:
        repeating.stop_after(evening)
    elif later_weeks if evening.weekly else weekly:
        repeating.repeat_from(evening, time_zone or evening.time_zone or _zone_of(member))
    repeating.follow_change(evening)
    if (evening.is_on or evening.weekly) and not was_planned:
        _require_room_for(evening)
    if evening.starts_at != time:
        Attendance.objects.filter(evening=evening).exclude(member=member).delete()
    if evening.starts_at != time or (evening.place, evening.called_off, evening.weekly) != rest:
        _announce(evening, member)
    return evening_of(member, evening_id)


@transaction.atomic
def answer(member: Member, evening_id: UUID, coming: str) -> Evening:
    evening = evening_of(member, evening_id)
    access.require_person(member)
    if coming not in Coming.values:
        raise Refusal("unknown_answer", "Answer yes, maybe or no.")
    if not evening.is_on:
        raise Refusal("evening_closed", "That evening is over, or has been called off.")
    Attendance.objects.update_or_create({"coming": coming}, evening=evening, member=member)
    return evening_of(member, evening_id)


def _zone_of(member: Member) -> str:
    return preferences_of(member.user).time_zone if member.user else ""


def _require_room_for(evening: Evening) -> None:
    """A weekly evening counts as one."""
    planned = upcoming(evening.campaign.evenings.filter(called_off=False))
    if len({each.series_id or each.pk for each in (*planned, evening)}) > MOST_PLANNED:
        raise Refusal("too_many_evenings", f"A campaign can have {MOST_PLANNED} evenings planned at most.")


def _save(evening: Evening, details: dict[str, Any]) -> None:
    now, start = timezone.now(), details.get("starts_at")
    if start and start != evening.starts_at and not now - timedelta(hours=1) < start < now + FURTHEST_AHEAD:
        raise ValidationError({"starts_at": "Choose a time from now to two years ahead."})
    for name, value in details.items():
        setattr(evening, name, value)
    evening.title, evening.place = one_line(evening.title), one_line(evening.place)
    evening.note = clean(evening.note)
    evening.save()


def _announce(evening: Evening, by: Member) -> None:
    """After a short delay, so that a mistake that is corrected at once causes only one notice."""
    now = timezone.now()
    for member in people(evening.campaign).exclude(pk=by.pk).select_related("user__preferences"):
        tell(member, Kind.EVENING, now, now + grace(), evening=evening)
