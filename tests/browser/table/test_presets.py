"""The start form and the lobby: cards, faces, and the rules that the pages start with."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button, prompt
from tests.support.browser import looks_right
from tests.support.one_screen import PHONE, assert_one_screen, assert_one_screen_at_both_sizes

pytestmark = pytest.mark.long


def card(page, title):
    return page.get_by_role("radio", name=title)


def test_a_story_starts_together_on_my_character_and_the_printed_order_is_one_tap_away(server, pages):
    group = server.group("ann", "bo", "cy")
    ann = group.owner
    ranks = {"flabby": 1, "clumsy": 2, "yucky": 3, "silly": 4, "squeamish": 5}
    sheet = {"ranks": ranks, "character_class": "Werewolf", "own_drawback": "Hums"}
    for race in ("Gnobold", "Gnoblin"):
        ann.post("characters/", campaign=group.campaign, name=f"A {race}", race=race, **sheet)
    page = pages(ann, f"/campaigns/{group.campaign}/sessions/new/?game=story", viewport=PHONE, has_touch=True)
    expect(card(page, "Write together")).to_be_checked()
    expect(button(page, "Open the lobby")).to_be_in_viewport(ratio=1)
    looks_right(page, "new-story")
    button(page, "Open the lobby").tap()

    expect(card(page, "A Gnoblin")).to_be_checked()
    expect(prompt(page).locator("img.portrait")).to_have_count(2)
    session = page.url.split("/")[-2]
    assert ann.snapshot(session)["options"]["together"]
    assert_one_screen_at_both_sizes(page, also=[card(page, "Printed order")])
    looks_right(page, "lobby-sitting")
    button(page, "Sit down").tap()
    for friend in group.people[1:]:
        friend.answer(session, "table.sit", {})
    expect(button(page, "Start playing")).to_be_visible()
    portrait = ann.snapshot(session)["seats"][0]["character"]["portrait"]
    expect(page.locator(".place img").first).to_have_attribute("src", portrait)
    assert_one_screen(page, also=[card(page, "Printed order")])
    card(page, "Printed order").tap()
    expect(page.locator(".latest")).to_contain_text("options")
    assert not ann.snapshot(session)["options"]["together"]
    expect(card(page, "Printed order")).to_be_checked()
    looks_right(page, "lobby-seated")


def test_a_fight_starts_brisk_and_against_foes_until_the_campaign_says_otherwise(server, pages):
    group = server.group("ann")
    ann, form = group.owner, f"/campaigns/{group.campaign}/sessions/new/?game=combat"
    page = pages(ann, f"/campaigns/{group.campaign}/games/")
    switches = page.get_by_role("form", name="Deck combat")
    expect(card(switches, "Brisk")).to_be_checked()
    card(switches, "Nobody").check()
    button(switches, "Save").click()
    expect(switches.get_by_role("status")).to_have_text("Saved")
    path = f"campaigns/{group.campaign}/games/combat/options/"
    assert (ann.get(path)["ambush"], ann.get(path)["tempo"]) == ("nobody", "classic")

    page.goto(form)
    expect(card(page, "Brisk")).to_be_checked()
    expect(card(page, "The Rat Cellar")).to_be_checked()
    ann.http.put(path, json={"tempo": "classic"}).raise_for_status()
    page.reload()
    expect(card(page, "Classic")).to_be_checked()
    button(page, "Open the lobby").click()
    expect(button(page, "Sit down")).to_be_visible()
    expect(card(page, "The Rat Cellar")).to_be_checked()
    page.set_viewport_size(PHONE)
    page.reload()
    assert_one_screen(page, also=[card(page, "The Rat Cellar")])
    looks_right(page, "lobby-fight")
