import pytest

from tests.support.tables import run_due

NIGHTS = {"time_zone": "Asia/Tokyo", "quiet_from": "22:00", "quiet_until": "08:00"}


def test_a_deadline_is_set_outside_the_players_own_quiet_hours(anns_turn, ann, bo, at):
    ann.api.patch("me/preferences/", NIGHTS)
    table = anns_turn(clock=7200)
    assert table.snapshot(bo)["deadline"] == "2041-03-05T01:00:00Z"
    at("2041-03-05 00:59")
    assert table.snapshot(bo)["waiting_for"] == [0]
    at("2041-03-05 01:01")
    assert table.snapshot(bo)["deadline"].startswith("2041-03-05T03:01")


def test_a_live_clock_knows_no_quiet_hours(anns_turn, ann):
    ann.api.patch("me/preferences/", NIGHTS)
    assert anns_turn("live", clock=7200).snapshot(ann)["deadline"].startswith("2041-03-04T14:00")


def test_going_away_moves_a_running_deadline_and_friends_see_the_dates(anns_turn, ann, bo):
    table, days = anns_turn(), {"first_day": "2041-03-04", "last_day": "2041-03-10"}
    assert (
        ann.site.post("/accounts/time-off/", {"do": "away", "time_zone": "Asia/Tokyo", **days}).status_code
        == 302
    )
    run_due()
    assert table.snapshot(bo)["deadline"] == "2041-03-11T09:00:00Z"
    campaign = f"campaigns/{ann.member.campaign_id}/"
    seen = bo.api.get(f"{campaign}absences/").json()["results"]
    assert seen == [{"id": seen[0]["id"], "member": 1, "name": "Ann", "away_now": True, **days}]
    assert "Away until 10 Mar" in bo.site.get(f"/{campaign}").text
    [absence] = ann.api.get("me/absences/").json()["results"]
    assert ann.api.delete(f"me/absences/{absence['id']}/").status_code == 204
    assert bo.api.get(f"{campaign}absences/").json()["results"] == []


def test_absences_come_a_page_at_a_time_by_each_friends_own_calendar(ann, bo, cy, olga, at):
    at("2041-03-04 12:00")
    bo.api.patch("me/preferences/", {"time_zone": "Asia/Tokyo"})
    for person, day in [(ann, "09"), (cy, "05"), (bo, "05"), (bo, "04"), (ann, "04"), (olga, "06")]:
        person.api.post("me/absences/", {"first_day": f"2041-03-{day}", "last_day": f"2041-03-{day}"})
    at("2041-03-04 20:00")
    pages, path = [], f"campaigns/{ann.member.campaign_id}/absences/?limit=2"
    while path:
        page = ann.api.get(path).json()
        pages.append({(each["name"], each["first_day"][-2:], each["away_now"]) for each in page["results"]})
        path = page["next"]
    assert [len(each) for each in pages] == [2, 2]
    expected = {("Ann", "04", True), ("Bo", "05", True), ("Cy", "05", False), ("Ann", "09", False)}
    assert pages[0] | pages[1] == expected


def test_the_browsers_zone_is_taken_only_until_one_is_chosen(ann):
    for zone in ("Mars/Olympus", "Asia/Tokyo", "Europe/Lisbon"):
        ann.site.post("/accounts/notices/", {"do": "mail_on", "time_zone": zone})
    assert ann.api.get("me/preferences/").json()["time_zone"] == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"time_zone": "../UTC"}, "time_zone"),
        ({"quiet_from": "22:00"}, "quiet_until"),
        ({"quiet_from": "08:00", "quiet_until": "08:00:30"}, "quiet_until"),
        ({"quiet_from": "25:00", "quiet_until": "08:00"}, "quiet_from"),
    ],
)
def test_bad_preferences_are_refused_by_field(ann, change, field):
    assert list(ann.api.patch("me/preferences/", change).json()["errors"]) == [field]
    assert ann.api.get("me/preferences/").json()["quiet_from"] is None


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("2041-03-09", "2041-03-08"),
        ("2041-03-01", "2041-03-03"),
        ("2041-03-04", "2041-06-02"),
        ("0001-01-01", "2041-03-05"),
        ("9999-12-31", "9999-12-31"),
    ],
)
def test_bad_away_dates_are_refused_and_stay_in_the_form(ann, at, first, last):
    at("2041-03-04 12:00")
    days = {"first_day": first, "last_day": last}
    assert ann.api.post("me/absences/", days).status_code == 400
    page = ann.site.post("/accounts/time-off/", {"do": "away", **days}).text
    assert 'class="error"' in page and f'value="{last}"' in page
