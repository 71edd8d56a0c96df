"""Evenings that repeat. The caller of each function but the task holds the campaign's lock."""

from datetime import timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from campaigns.declarations.archive import require
from campaigns.jobs.due import due_task
from campaigns.locks import lock_campaign
from campaigns.models import Campaign, Due
from campaigns.people.services.membership import people
from campaigns.post.models import Coming, Evening, Kind, Series
from campaigns.post.services.delivery import tell
from campaigns.post.services.preferences import time_zones

WEEKS_AHEAD = 8


def repeat_from(evening: Evening, zone: str) -> None:
    """Make the later weeks like this one. A week keeps whatever was changed for it alone."""
    if zone not in time_zones():
        raise ValidationError({"time_zone": "A weekly evening needs a time zone, such as Europe/Lisbon."})
    # It takes over the evening's id, by which calendars know it.
    series = evening.series or Series(
        pk=evening.pk, campaign=evening.campaign, planner=evening.planner, revision=evening.revision
    )
    later = Evening.objects.filter(series=series.pk, week__gt=evening.week)
    if series.weeks is not None:
        later.filter(week__gte=series.weeks).update(called_off=False, updated_at=timezone.now())
    before = {each: series.usual(each.week) for each in later}
    for name in ("title", "minutes", "place", "note"):
        setattr(series, name, getattr(evening, name))
    series.time_zone, series.weeks = zone, None
    start = evening.starts_at.astimezone(series.zone)
    series.first_day, series.time = start.date() - timedelta(weeks=evening.week), start.time()
    series.save()
    evening.series = series
    evening.save(update_fields=["series"])
    for each, usual in before.items():
        time = each.starts_at
        for name, value in series.usual(each.week).items():
            if getattr(each, name) == usual[name]:
                setattr(each, name, value)
        each.save()
        if each.starts_at != time:
            each.attendance.all().delete()


def stop_after(evening: Evening) -> None:
    """The later weeks are called off and not deleted, so that a program which has listed them hears of it."""
    assert evening.series
    evening.series.weeks = evening.week + 1
    evening.series.save()
    later = evening.series.evenings.filter(week__gt=evening.week)
    later.update(called_off=True, updated_at=timezone.now())


def follow_change(evening: Evening) -> None:
    """After any change to one of a series' weeks."""
    if (series := evening.series) is None:
        return
    if evening.after_the_last and not evening.called_off:
        series.weeks = evening.week + 1
    series.revision += 1
    series.save()
    _make_weeks(series)
    keep_weekly.plan(series.pk)


def _make_weeks(series: Series) -> None:
    if series.weeks is not None:
        return
    now = timezone.now()
    last = max(series.evenings.values_list("week", flat=True), default=-1)
    this_week = max(-1, (now.astimezone(series.zone).date() - series.first_day).days // 7)
    for week in range(max(last + 1, this_week), this_week + WEEKS_AHEAD + 1):
        if series.local_start(week) > now:
            series.evenings.create(
                campaign_id=series.campaign_id, planner_id=series.planner_id, week=week, **series.usual(week)
            )


@due_task("post.keep_weekly")
@transaction.atomic
def keep_weekly(due: Due) -> None:
    """Once a week, it makes one more evening and asks the group about the next."""
    rows = Series.objects.filter(pk=UUID(due.name), campaign__deleted_at=None)
    if (campaign_id := rows.values_list("campaign", flat=True).first()) is None:
        return
    lock_campaign(campaign_id)
    series, now = rows.get(), timezone.now()
    _make_weeks(series)
    for evening in series.evenings.filter(starts_at__gt=now):
        if evening.reminder_at > now:
            keep_weekly.plan(series.pk, evening.reminder_at)
            return
        # Whoever planned or changed it at shorter notice has told the others already.
        if not evening.called_off and evening.updated_at < evening.reminder_at:
            _remind(evening)


def _remind(evening: Evening) -> None:
    absent = evening.attendance.filter(coming=Coming.NO).values("member")
    for member in people(evening.campaign).exclude(pk__in=absent).select_related("user__preferences"):
        tell(member, Kind.EVENING, evening.reminder_at, evening=evening)


def vet_series(series: Series) -> None:
    require(series.time_zone in time_zones(), "this server does not know its time zone")
    require(
        1971 <= series.first_day.year < 2200 and not series.time.tzinfo, "its first evening is impossible"
    )


def plan_after_import(campaign: Campaign) -> None:
    for pk in Series.objects.filter(campaign=campaign).values_list("pk", flat=True):
        keep_weekly.plan(pk)
