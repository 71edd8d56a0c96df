from datetime import UTC, date, time
from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from campaigns.post.models import Series

# Berlin's clocks go forward on 31 March 2041.
FRIDAYS = {
    "starts_at": "2041-03-22T19:30+01:00",
    "weekly": True,
    "time_zone": "Europe/Berlin",
    "place": "Bo’s",
}


@pytest.fixture
def path(campaign, at):
    at("2041-03-18 12:00")
    return f"campaigns/{campaign.pk}/evenings/"


@pytest.fixture
def weeks(path, bo):
    return lambda: bo.api.get(path).json()["results"]


@pytest.fixture
def change(path, weeks, bo):
    return lambda week, **given: bo.api.patch(f"{path}{weeks()[week]['id']}/", given).json()


def starts(weeks):
    return [each["starts_at"][5:16] for each in weeks if not each["called_off"]]


@pytest.mark.parametrize(
    ("first_day", "hour", "expected"),
    [
        (date(2041, 10, 20), time(19, 30), ["17:30", "18:30", "18:30"]),
        (date(2041, 3, 24), time(2, 30), ["01:30", "01:30", "00:30"]),
        (date(2041, 10, 20), time(2, 30), ["00:30", "00:30", "01:30"]),
    ],
)
def test_a_series_keeps_to_its_own_clocks_even_at_an_hour_that_they_skip_or_repeat(first_day, hour, expected):
    series = Series(first_day=first_day, time=hour, time_zone="Europe/Berlin")
    assert [f"{series.usual(week)['starts_at']:%H:%M}" for week in range(3)] == expected


def test_a_calendar_has_the_same_weeks_as_the_site(path, weeks, change, bo):
    first = bo.api.post(path, FRIDAYS).json()
    change(1, called_off=True)
    change(3, starts_at="2041-04-13T12:00Z")
    assert starts(weeks())[:4] == ["03-22T18:30", "04-05T17:30", "04-13T12:00", "04-19T17:30"]

    calendar = Calendar.from_ical(bo.api.get(f"{path}{weeks()[2]['id']}/calendar/").content)
    rule, moved = calendar.events
    assert {rule["uid"], moved["uid"]} == {first["id"]} and not calendar.get_missing_tzids()
    repeats = islice(rrulestr(rule["rrule"].to_ical().decode(), dtstart=rule.start), len(weeks()))
    skipped, other = rule.exdates, {moved.RECURRENCE_ID: moved.start}
    shown = [other.get(each, each).astimezone(UTC) for each in repeats if each not in skipped]
    assert [f"{each:%m-%dT%H:%M}" for each in shown] == starts(weeks())


def test_later_weeks_follow_a_change_but_keep_their_own(path, weeks, change, bo, cy):
    bo.api.post(path, FRIDAYS)
    change(2, called_off=True)
    change(3, place="The pub")
    cy.api.put(f"{path}{weeks()[4]['id']}/attendance/", {"coming": "yes"})
    change(1, starts_at="2041-03-28T20:00+01:00", place="Cy’s", later_weeks=True)
    assert starts(weeks())[:4] == ["03-22T18:30", "03-28T19:00", "04-11T18:00", "04-18T18:00"]
    assert [each["place"] for each in weeks()[:5]] == ["Bo’s", "Cy’s", "Cy’s", "The pub", "Cy’s"]
    assert weeks()[4]["attendance"] == []

    assert not change(3, weekly=False)["weekly"]
    assert len(starts(weeks())) == 3
    assert b"COUNT=4" in bo.api.get(f"{path}{weeks()[0]['id']}/calendar/").content
    change(3, weekly=True)
    assert len(starts(weeks())) == 7


def test_the_group_is_asked_each_week_except_a_skipped_one(mailed, path, weeks, ann, bo, at, clock):
    bo.api.post(path, FRIDAYS)
    clock(70)
    bo.site.post(f"/{path}{weeks()[1]['id']}/", {"do": "off"})
    assert bo.site.get(f"/{path}").text.count("Put back") == 1
    ann.api.put(f"{path}{weeks()[3]['id']}/attendance/", {"coming": "no"})
    heard = []
    for day in ("03-20", "03-27", "04-03", "04-10"):
        at(f"2041-{day} 19:00")
        clock(0)
        heard.append(mailed.subjects()[2:])
    assert mailed.subjects()[:2] == ["Next evening", "Called off"]
    assert heard == [["Coming up"]] * 2 + [["Coming up"] * 2] * 2
    assert "12 April, 17:30 UTC, Bo’s. Are you coming? It is the same every week." in mailed.text()
    assert len(weeks()) == 11


def test_after_a_long_silence_it_goes_on_from_this_week(path, weeks, bo, at, clock):
    bo.api.post(path, FRIDAYS)
    at("2041-12-01 12:00")
    clock(0)
    assert starts(weeks())[7:9] == ["05-10T17:30", "12-06T18:30"]


def test_it_needs_a_zone_and_counts_once_against_the_limit(path, weeks, bo, monkeypatch):
    monkeypatch.setattr("campaigns.post.services.evenings.MOST_PLANNED", 2)
    for zone in ("", "Mordor/Gate"):
        assert "time_zone" in bo.api.post(path, FRIDAYS | {"time_zone": zone}).json()["errors"]
    assert weeks() == []
    form = {"day": "2041-03-22", "starts_at": "19:30", "time_zone": "Asia/Tokyo", "hours": 3, "weekly": "on"}
    bo.site.post(f"/{path}", form)
    assert bo.api.post(path, FRIDAYS | {"time_zone": ""}).json()["time_zone"] == "Asia/Tokyo"
    assert bo.api.post(path, FRIDAYS).json()["code"] == "too_many_evenings"
