import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, assert_accessible, assert_fits_a_phone, screenshot
from tests.support.fights import blow_or_any
from tests.support.processes import wait_for

expect.set_options(timeout=PATIENCE_MS)


def caught_up(page, snapshot):
    expect(page.locator(".fight")).to_have_attribute(
        "data-question", str(snapshot["view"]["scene"]["prompt"])
    )


def pick(page, card):
    page.locator(f'.fight-hand [data-card="{card}"]').first.click()


def take_a_turn(page, snapshot):
    """Attack if possible, else pass if possible, else stay put. All by tapping."""
    offers = {offer["type"]: offer for offer in snapshot["offers"]}
    uses = [use for use in snapshot["view"]["hands"][0]["uses"] if use["aims"]]
    blows = [use for use in uses if use["type"] == "attack"]
    if blows and snapshot["view"]["scene"]["step"] == "choose":
        pick(page, blows[0]["card"])
        expect(page.locator(".fight-spot .spot-chance")).to_have_text(re.compile(r"\d+%"))
        screenshot(page, "aiming")
        page.locator(".fight-spot.mark").click()
    elif "pass" in offers:
        page.locator('button[data-offer="pass"]').click()
    else:
        move = next(use for use in uses if use["effect"] is None)
        pick(page, move["card"])
        page.get_by_role("button", name="Stay put").click()


def test_a_duel_is_fought_to_the_end_by_taps(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    seats = [{"user": person.username, "deck": "Cave Rat"} for person in group.people]
    session = group.start("combat", seats=seats, melee=8)
    bo.answer(session, "prepare", {"card": "Gnaw"})
    page = pages(ann, f"/sessions/{session}/", phone=True, reduced_motion="reduce")
    pick(page, "Gnaw")
    page.get_by_role("button", name="Start with Gnaw").click()
    snapshot = wait_for(lambda: (now := ann.snapshot(session))["view"]["scene"]["round"] and now, "round 1")
    while snapshot["status"] == "playing":
        seq = snapshot["seq"]
        if 0 in snapshot["waiting_for"]:
            caught_up(page, snapshot)
            take_a_turn(page, snapshot)
        else:
            bo.answer(session, *blow_or_any(bo.snapshot(session)))
        snapshot = wait_for(lambda seq=seq: (now := ann.snapshot(session))["seq"] > seq and now, "the move")
    expect(page.get_by_role("heading", name=re.compile("wins?"))).to_be_visible()
    expect(page.get_by_role("list", name="How it went")).to_contain_text(re.compile("put out.*with Gnaw"))
    expect(page.locator(".fight-token")).to_have_count(1)
    screenshot(page, "won")


def test_a_move_is_made_by_keyboard_and_orders_are_kept(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    session = group.start("combat", ambush="A")
    ann.answer(session, "prepare", {"card": "Shield Block"})
    page = pages(ann, f"/sessions/{session}/", reduced_motion="reduce")
    page.locator('.fight-hand [data-card="Shield Block"]').first.press("Enter")
    page.locator('.fight-spot[tabindex="0"]').focus()
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    assert_accessible(page)
    assert_fits_a_phone(page)
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name=re.compile(r"of Team A on F\d"))).to_be_visible()

    page.get_by_role("button", name="Orders").click()
    page.get_by_label("Answer for me").check()
    page.get_by_label("Dodge blows").uncheck()
    path = f"sessions/{session}/seats/0/private/"
    wait_for(lambda: not ann.get(path)["policy"]["dodge"], "the policy to be saved")
    assert ann.get(path)["use_policy"]
    assert not bo.get(f"sessions/{session}/seats/1/private/")["use_policy"]


def test_a_slide_is_aimed_on_the_map_and_one_tap_passes_a_round_for_several_characters(server, pages):
    group = server.group("ann")
    ann = group.owner
    seats = [
        {"user": ann.username, "name": name, "team": team, "deck": "Rogue"}
        for name, team in [("Al", 0), ("Bea", 1), ("Col", 1)]
    ]
    session = group.start("combat", seats=seats, ambush="A", close=8)
    ann.answer(session, "prepare", {"card": "Gust"})
    page = pages(ann, f"/sessions/{session}/", reduced_motion="reduce")
    pick(page, "Gust")
    page.locator(".fight-arena").get_by_role("button", name="Slide Bea…").click()
    page.get_by_role("button", name="Slide Bea west").click()

    page.get_by_role("button", name="Pass this round").click()
    page.get_by_role("button", name="Reveal nothing").click()
    expect(page.get_by_role("img", name="Bea of Team B on E4")).to_be_visible()
    paths = [f"sessions/{session}/seats/{seat}/private/" for seat in (1, 2)]
    wait_for(lambda: all(ann.get(path)["pass_round"] == 1 for path in paths), "both orders to be saved")


@pytest.mark.long
def test_whoever_is_beaten_to_the_stack_is_told_that_their_card_was_not_played(server, pages):
    group = server.group("ann", "bo", "cy", "di")
    ann, bo, cy, di = group.people
    seats = [{"user": each.username, "deck": "Fighter", "team": int(each is di)} for each in group.people]
    session = group.start("combat", seats=seats, ambush="A", melee=8)
    for person, card in [(ann, "Power Attack"), (bo, "Clobber"), (cy, "Clobber")]:
        person.answer(session, "prepare", {"card": card})
    page = pages(cy, f"/sessions/{session}/", reduced_motion="reduce")
    expect(page.get_by_text("the first card played takes your team’s turn")).to_be_visible()
    ann.answer(session, "play", {"play": "Power Attack/1/@3"})
    expect(page.get_by_text("Also waiting for")).to_be_visible()
    pick(page, "Clobber")
    page.locator('.fight-controls [data-play="Clobber/1/@3"]').click()
    expect(page.locator(".fight-hand")).to_contain_text("readied")
    bo.answer(session, "play", {"play": "Clobber/1/@3"})
    di.answer(session, "pass")
    expect(page.get_by_text(f"{bo.username} got in first, so your Clobber was not played.")).to_be_visible()
