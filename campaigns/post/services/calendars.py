"""An evening, or the whole of a weekly one, as an iCalendar file."""

from collections.abc import Iterator
from datetime import UTC, timedelta
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from campaigns.people.services.links import absolute
from campaigns.post.models import Evening, Plan, Series
from campaigns.web.attachments import attachment

CLOCK_CHANGES_AHEAD = timedelta(days=3650)


def calendar_of(evening: Evening) -> bytes:
    # It is slow to import, and seldom needed.
    from icalendar import Calendar, Event

    calendar, series = Calendar(), evening.series
    calendar.add("prodid", "-//Wicked Table//Evenings//EN")
    calendar.add("version", "2.0")
    for properties in _weekly(series) if series else [_identity(evening) | _one(evening)]:
        event = Event()
        for name, value in properties.items():
            if value not in ("", []):
                event.add(name, value)
        calendar.add_component(event)
    if series:
        last_day = max(series.first_day, timezone.now().date()) + CLOCK_CHANGES_AHEAD
        calendar.add_missing_timezones(series.first_day - timedelta(days=1), last_day)
    return bytes(calendar.to_ical())


def _identity(plan: Plan) -> dict[str, Any]:
    return {"uid": str(plan.pk), "sequence": plan.revision, "dtstamp": plan.updated_at}


def _words(plan: Evening | Series) -> dict[str, Any]:
    return {"summary": f"{plan} · {plan.campaign}", "location": plan.place, "description": plan.note}


def _one(evening: Evening) -> dict[str, Any]:
    return _words(evening) | {
        "dtstart": evening.starts_at.astimezone(UTC),
        "dtend": evening.ends_at.astimezone(UTC),
        "url": absolute(evening.get_absolute_url()),
        "status": "CANCELLED" if evening.called_off else "CONFIRMED",
    }


def _weekly(series: Series) -> Iterator[dict[str, Any]]:
    """The rule without the skipped weeks, and then each week that differs from it."""
    weeks = [each for each in series.evenings.select_related("campaign") if not each.after_the_last]
    yield {
        **_identity(series),
        **_words(series),
        "dtstart": series.local_start(0),
        "duration": timedelta(minutes=series.minutes),
        "rrule": {"freq": "weekly"} | ({"count": series.weeks} if series.weeks else {}),
        "exdate": [series.local_start(each.week) for each in weeks if each.called_off],
        "url": absolute(reverse("evenings", args=[series.campaign_id])),
        "status": "CONFIRMED",
    }
    for each in weeks:
        differs = any(getattr(each, name) != usual for name, usual in series.usual(each.week).items())
        if differs and not each.called_off:
            yield _identity(series) | _one(each) | {"recurrence-id": series.local_start(each.week)}


def calendar_download(evening: Evening) -> HttpResponse:
    name = f"evening-{evening.starts_at:%Y-%m-%d}.ics"
    return attachment(calendar_of(evening), "text/calendar; charset=utf-8", name)
