from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from campaigns.kernel import limits
from campaigns.post.models import Evening, Preferences
from campaigns.post.services.evenings import LONGEST, SHORTEST
from campaigns.post.services.preferences import time_zones
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph


def _zone(**options: Any) -> forms.ChoiceField:
    """`data-zone` has the page offer the browser's own."""
    return forms.ChoiceField(
        label="Time zone",
        choices=lambda: [
            ("", "Not chosen (UTC)"),
            *((each, each.replace("_", " ")) for each in time_zones()),
        ],
        widget=forms.Select({"data-zone": True}),
        required=False,
        **options,
    )


def _hour(label: str) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class QuietForm(EditForm, forms.Form):
    time_zone = _zone()
    quiet_from = _hour("Quiet from")
    quiet_until = _hour("Until")


class AbsenceForm(forms.Form):
    first_day = _day("First day away")
    last_day = _day("Last day away")


class NoticesForm(EditForm, forms.Form):
    def __init__(self, data: Any, mine: Preferences) -> None:
        super().__init__(data)
        for name in ("turns", "reminders", "nudges", "evenings", "votes", "live"):
            label = str(getattr(Preferences, name).field.help_text).rstrip(".")
            self.fields[name] = forms.BooleanField(label=label, required=False, initial=getattr(mine, name))


class EveningForm(EditForm, forms.Form):
    day = _day("Day")
    starts_at = forms.TimeField(label="Time", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = _zone(help_text="Everyone sees the time in their own.")
    weekly = forms.BooleanField(label="Every week", required=False)
    hours = forms.FloatField(
        label="How many hours", min_value=SHORTEST / 60, max_value=LONGEST // 60, initial=3
    )
    title = forms.CharField(label="What", max_length=limits.NAME, required=False)
    place = forms.CharField(label="Where", max_length=200, required=False)
    note = Paragraph(label="Note", required=False)
    later_weeks = forms.BooleanField(label="Make the later weeks like this one", required=False)

    def __init__(self, data: Any, mine: Preferences, evening: Evening | None = None) -> None:
        initial: dict[str, Any] = {"time_zone": mine.time_zone, "starts_at": "19:30"}
        if evening:
            zone = evening.series.zone if evening.series else mine.zone
            start = evening.starts_at.astimezone(zone)
            # The zone must be named, or the page would put the browser's beside a time given in UTC.
            initial = {"time_zone": zone.key, "day": start.date(), "starts_at": start.time()}
            initial |= {name: getattr(evening, name) for name in ("title", "place", "note", "weekly")}
            initial["hours"] = f"{evening.minutes / 60:g}"
        super().__init__(data, initial=initial)
        if not (evening and evening.weekly):
            del self.fields["later_weeks"]

    def details(self) -> dict[str, Any]:
        given = self.cleaned_data
        zone = given["time_zone"] or "UTC"
        wall = datetime.combine(given["day"], given["starts_at"], ZoneInfo(zone))
        if wall.timestamp() > wall.replace(fold=1).timestamp():
            raise forms.ValidationError({"starts_at": "The clocks skip that time on that day."})
        rest = {
            name: given[name] for name in given.keys() & {"title", "place", "note", "weekly", "later_weeks"}
        }
        return {"starts_at": wall, "time_zone": zone, "minutes": round(given["hours"] * 60), **rest}
