"""Changing preferences and away dates, and showing friends who is away."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Case, DateField, OuterRef, Q, QuerySet, When
from django.utils import timezone

from campaigns.kernel.refusal import Refusal, Unseen
from campaigns.models import Campaign, User
from campaigns.people.services.membership import present
from campaigns.play.timers import reconsider_deadlines
from campaigns.post.models import Absence, Preferences
from campaigns.post.services import delivery, waits
from campaigns.post.services.hours import DAY
from campaigns.post.services.preferences import locked_preferences, preferences_of, time_zones

LONGEST_ABSENCE = timedelta(days=90)
FURTHEST_AHEAD = timedelta(days=730)
MOST_ABSENCES = 20


@transaction.atomic
def change_preferences(user: User, **changes: Any) -> Preferences:
    mine = locked_preferences(user)
    for name, value in changes.items():
        setattr(mine, name, value)
    _check(mine)
    mine.save()
    if changes.keys() & {"time_zone", "quiet_from", "quiet_until"}:
        _reconsider(user)
        delivery.reconsider_held(user)
    if mine.live:
        waits.watch_live.plan("all")
    return mine


def adopt_zone(user: User, zone: str | None) -> None:
    """Pages show times in the browser's zone, so it becomes theirs unless they have chosen one."""
    if zone and not preferences_of(user).time_zone and zone in time_zones():
        change_preferences(user, time_zone=zone)


def _check(mine: Preferences) -> None:
    if mine.time_zone and mine.time_zone not in time_zones():
        raise ValidationError({"time_zone": "Give a time zone by its name, such as Europe/Lisbon."})
    if (mine.quiet_from is None) != (mine.quiet_until is None):
        missing = "quiet_from" if mine.quiet_from is None else "quiet_until"
        raise ValidationError({missing: "Quiet hours need both a start and an end."})
    if mine.quiet_from is None or mine.quiet_until is None:
        return
    mine.quiet_from, mine.quiet_until = (
        each.replace(second=0, microsecond=0) for each in (mine.quiet_from, mine.quiet_until)
    )
    if mine.quiet_from == mine.quiet_until:
        raise ValidationError({"quiet_until": "Quiet hours cannot last all day. Give away dates instead."})


def today_of(user: User) -> date:
    return timezone.localdate(timezone.now(), preferences_of(user).zone)


def absences_of(user: User) -> QuerySet[Absence]:
    return Absence.objects.filter(user=user, last_day__gte=today_of(user))


@transaction.atomic
def go_away(user: User, first_day: date, last_day: date) -> Absence:
    locked_preferences(user)
    today = today_of(user)
    if last_day < max(first_day, today):
        raise ValidationError({"last_day": "The last day cannot come before the first, or be past."})
    if last_day - first_day >= LONGEST_ABSENCE:
        most = f"An absence may last {LONGEST_ABSENCE.days} days at most. For longer, hand over your seats."
        raise ValidationError({"last_day": most})
    if first_day - today > FURTHEST_AHEAD:
        raise ValidationError({"first_day": "An absence may start two years ahead at most."})
    # An absence that ended yesterday is kept, because it still defers today's deadlines.
    Absence.objects.filter(user=user, last_day__lt=today - DAY).delete()
    absence, _ = Absence.objects.get_or_create(user=user, first_day=first_day, last_day=last_day)
    if absences_of(user).count() > MOST_ABSENCES:
        raise Refusal("too_many_absences", f"You can plan {MOST_ABSENCES} absences at most.")
    _reconsider(user)
    return absence


def come_back(user: User, absence_id: int) -> None:
    """Deadlines that have been put off stay where they are."""
    if not Absence.objects.filter(user=user, pk=absence_id).delete()[0]:
        raise Unseen


def _reconsider(user: User) -> None:
    for member_id in user.memberships.filter(active=True).values_list("pk", flat=True):
        reconsider_deadlines(member_id)


def absences_in(campaign: Campaign) -> QuerySet[Absence]:
    """Who is away now or will be, the soonest first, by their own calendars.

    Each row also has its member's `number` and `name`, and `away_now`.
    """
    members = present(campaign)
    users_on: dict[date, list[int]] = defaultdict(list)
    for user in User.objects.filter(memberships__in=members).select_related("preferences"):
        users_on[today_of(user)].append(user.pk)
    today = Case(
        *(When(user__in=users, then=day) for day, users in users_on.items()), output_field=DateField()
    )
    theirs = members.filter(user=OuterRef("user"))
    rows: QuerySet[Absence] = Absence.objects.filter(user__in=members.values("user"), last_day__gte=today)
    return rows.order_by("first_day", "pk").annotate(
        number=theirs.values("number"), name=theirs.values("name"), away_now=Q(first_day__lte=today)
    )
