"""An expedition of five is one screen, whatever it asks, and each question is answered by taps."""

import re
from collections.abc import Callable
from typing import NamedTuple, get_args

import pytest
from playwright.sync_api import expect

from decks.expedition.rules.state import ChoiceKind, Phase
from tests.browser.table.parts import button, prompt
from tests.support.browser import assert_accessible
from tests.support.one_screen import LAPTOP, PHONE, assert_one_screen_at_both_sizes, open_panel
from tests.support.pictures import picture
from tests.support.processes import wait_for

pytestmark = pytest.mark.long

QUESTIONS = {*get_args(ChoiceKind), *get_args(Phase)} - {"choices", "fight", "over"}


def first_in(page, name):
    return page.get_by_role("list", name=name).get_by_role("button").first


def pick_a_card(page):
    first_in(page, "Cards on offer").tap()
    first_in(page, "In place of one of yours").tap()
    expect(prompt(page)).to_contain_text("You give up")


def pick_a_track(page):
    page.get_by_role("group", name="Tracks on offer").get_by_role("button").last.tap()


def swap_a_track(page):
    pick_a_track(page)
    page.get_by_role("group", name="Your tracks").get_by_role("button").first.tap()


def pick_an_improvement(page):
    first_in(page, "Tap a card to see it improved").tap()
    expect(page.locator(".trip-offer .play-card:not(.back)")).to_have_count(2)


class Answer(NamedTuple):
    first: Callable | None
    in_sight: str
    offer: str
    event: str
    moment: str = ""


OFFERED = ".trip-offer .play-card"
ANSWERS = {
    "fork": Answer(None, ".route-stop.next", "vote", "way_chosen"),
    "event": Answer(None, ".place-text", "vote", "way_chosen"),
    "obstacle": Answer(None, ".place-text", "attempt", "obstacle_tried", "against"),
    "card": Answer(pick_a_card, OFFERED, "take_card", "card_taken", "takes"),
    "track": Answer(swap_a_track, OFFERED, "take_track", "track_taken", "takes up"),
    "further_track": Answer(pick_a_track, OFFERED, "take_track", "track_taken", "takes up"),
    "improve": Answer(pick_an_improvement, OFFERED, "improve", "card_improved", "improves"),
    "camp": Answer(pick_an_improvement, OFFERED, "rest", "wounds_changed", "feels better"),
    "scar": Answer(lambda page: button(page, "Use the suggestion").tap(), "textarea", "scar", "scarred"),
}
WATCH_MOMENTS = """() => new MutationObserver(() => {
  window.moment ??= document.querySelector(".moment")?.textContent;
}).observe(document.querySelector(".table-body"), { childList: true })"""


def fits_and_is_answered(page, person, session, kind):
    answer, before = ANSWERS[kind], person.snapshot(session)["seq"]
    page.goto(f"/sessions/{session}/")
    expect(prompt(page)).to_have_attribute("data-awaited", "true")
    if answer.first:
        answer.first(page)

    def check(size):
        picture(page, f"expedition-{kind}-{size}")
        assert_accessible(page)

    assert_one_screen_at_both_sizes(page, also=[page.locator(f"{answer.in_sight}:visible")], check=check)
    page.evaluate(WATCH_MOMENTS)
    page.locator(f'button[data-offer="{answer.offer}"]').or_(button(page, "Bear it")).first.tap()
    made = wait_for(lambda: person.get(f"sessions/{session}/events/", after=before)["results"], "the answer")
    assert (made[0]["type"], made[0]["seat"]) == (answer.event, 0)
    if answer.moment:
        assert answer.moment in page.wait_for_function("() => window.moment").json_value()
    picture(page, f"expedition-{kind}-answered")


def test_every_question_of_an_expedition_fits_one_screen(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    hero = ann.post("characters/roll/", campaign=group.campaign)
    friends = [{"user": bo.username, "name": name} for name in ("Al", "Bea", "Col", "Di")]
    seats = [{"user": ann.username, "character": hero["id"]}, *friends]
    sessions = {kind: group.start("expedition", seats=seats, stops=8) for kind in ANSWERS}
    server.shell(f"from tests.support.expedition_stops import main; main({sessions})")
    bo.answer(sessions["fork"], "vote")
    page, met = pages(ann, phone=True, viewport=PHONE, reduced_motion="reduce"), set()
    for kind, session in sessions.items():
        view = ann.snapshot(session)["view"]
        met.add((view["heroes"][0]["choice"] or {"kind": view["phase"]})["kind"])
        fits_and_is_answered(page, ann, session, kind)
    assert met == QUESTIONS

    # The last question was the scar, after which the party is home.
    result = page.get_by_role("region", name="Result")
    expect(result.get_by_role("heading", name=re.compile("^Beaten at"))).to_be_visible()
    expect(result.get_by_role("list", name="The journey").get_by_role("listitem")).to_have_count(8)
    scar = ann.snapshot(session)["view"]["heroes"][0]["scar"]
    expect(result.get_by_role("list", name="What each brings home")).to_contain_text(scar)
    picture(page, "expedition-result-phone")
    open_panel(page, "Decks")
    gained = ann.snapshot(session)["view"]["heroes"][0]["gained"]
    expect(page.get_by_role("region", name="Decks")).to_contain_text(gained[0])
    picture(page, "expedition-decks-phone")
    page.set_viewport_size(LAPTOP)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)
    picture(page, "expedition-result-laptop")

    page.goto(f"/sessions/{sessions['card']}/replay/")
    page.get_by_role("slider", name="Step").press("End")
    expect(page.locator(".route-stop.taken")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)
    picture(page, "expedition-replay-laptop")
