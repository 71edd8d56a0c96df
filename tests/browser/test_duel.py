"""From the builder to the result. One player taps a phone, and the other has only a keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button
from tests.support.browser import looks_right
from tests.support.processes import wait_for

pytestmark = pytest.mark.long

MOST_TABS = 40


def tap(control):
    control.tap()


def tab_to_and_press(control):
    expect(control).to_be_visible()
    for _ in range(MOST_TABS):
        if control.evaluate("(it) => it === document.activeElement"):
            return control.page.keyboard.press("Enter")
        behind = control.evaluate("(it) => it.compareDocumentPosition(document.activeElement) === 4")
        control.page.keyboard.press("Shift+Tab" if behind else "Tab")
    raise AssertionError(f"Tab never reaches {control}")


def play(page, press, use):
    press(page.locator(f'.fight-hand [data-card="{use["card"]}"]').first)
    if (ways := page.locator(".fight-uses")).count() and button(ways, use["title"]).count():
        press(button(ways, use["title"]).first)
    aim = use["aims"][-1]
    if "to" in aim and press is tab_to_and_press:
        page.locator('.fight-hand [aria-pressed="true"]').press("ArrowRight")
        expect(page.locator(".fight-spot:focus")).to_have_count(1)
        page.keyboard.press("Enter")
    else:
        press(page.locator(f'[data-play="{aim["value"]}"]').first)


def answer(page, press, snapshot):
    """Use a card's effect if one can be used, else pass if that is allowed, else move."""
    offers = {offer["type"]: offer["schema"].get("properties") for offer in snapshot["offers"]}
    uses = snapshot["view"]["hands"][0]["uses"]
    effects = [use for use in uses if use["aims"] and use["type"] not in ("move", "slide")]
    if shown := {"prepare", "reveal"} & offers.keys():
        [kind] = shown
        press(page.locator(f'.fight-hand [data-card="{offers[kind]["card"]["oneOf"][0]["const"]}"]').first)
        press(page.locator(f'button[data-offer="{kind}"]'))
    elif "stagger" in offers:
        press(page.locator('.fight-stagger button[aria-pressed="false"]').first)
        press(page.locator('button[data-offer="stagger"]'))
    elif "pass" in offers and not effects:
        press(page.locator('button[data-offer="pass"]'))
    else:
        play(page, press, (effects or [use for use in uses if use["effect"] is None])[0])


def test_a_deck_is_built_and_fights_a_duel_from_the_lobby_to_the_result(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    desk = pages(ann, f"/campaigns/{group.campaign}/decks/new/", reduced_motion="reduce")
    for name in ("Take Brawn", "Take Grit", "Take Radiance", "Save", "Fight with it"):
        tab_to_and_press(button(desk, name))
    expect(desk.locator(".place").first).to_contain_text("Deck: Brawn + Grit + Radiance")
    session = re.search(r"/sessions/([^/]+)/", desk.url)[1]
    ann.answer(session, "table.options", {"encounter": "none", "tempo": "classic"})
    ann.answer(session, "table.options", {"luck": 1, "melee": 8, "close": 8, "rounds": 4})
    phone = pages(bo, f"/sessions/{session}/", phone=True, reduced_motion="reduce")
    tap(phone.get_by_role("link", name="Build a deck"))
    for name in ("Take Shield", "Take Strike", "Take Ward", "Save", "Fight with it"):
        tap(button(phone, name))
    expect(desk.locator(".place").last).to_contain_text("Deck: Shield + Strike + Ward")
    tab_to_and_press(button(desk, "Start playing"))
    expect(desk.get_by_role("region", name="How a fight goes")).to_be_visible()
    looks_right(desk, "duel-start")

    players = [(ann, desk, tab_to_and_press), (bo, phone, tap)]
    while (now := ann.snapshot(session))["status"] == "playing":
        person, page, press = players[now["waiting_for"][0]]
        expect(page.locator("#table")).to_have_attribute("data-seq", str(now["seq"]))
        answer(page, press, person.snapshot(session))
        wait_for(lambda now=now: ann.snapshot(session)["seq"] > now["seq"], "the move")
    for page in (desk, phone):
        expect(page.get_by_role("heading", name=re.compile("wins"))).to_be_visible()
    looks_right(desk, "duel-result")
