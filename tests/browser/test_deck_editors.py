"""A group makes a card, a track and an encounter of its own."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button, log
from tests.support.browser import looks_right
from tests.support.one_screen import open_panel

pytestmark = pytest.mark.long


@pytest.fixture
def group(server):
    return server.group("ann")


def open_page(pages, group, path):
    return pages(group.owner, f"/campaigns/{group.campaign}/{path}")


def bar_says(page, words):
    expect(page.locator(".save-bar")).to_contain_text(words)


def ours(group, kind):
    [row] = group.owner.get(f"{kind}/", campaign=group.campaign, builtin=False)["results"]
    return row


def test_a_card_is_made_and_then_changed(pages, group):
    page = open_page(pages, group, "cards/new/")
    button(page, "Attack").click()
    expect(page.get_by_label("Reach").get_by_role("option")).to_have_text(["Melee", "Close", "Ranged"])
    page.get_by_label("Reach").select_option(label="Ranged")
    page.get_by_label("Inflicts").select_option(label="Stagger")
    button(page, "More: Stagger").click()
    expect(page.locator(".showcase")).to_contain_text("Attack +0, 1 damage, stagger 2.")
    button(page, "Save").click()
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("clobber")
    bar_says(page, "There is already a card called “Clobber”.")
    page.get_by_label("Name").fill("Fire & <b>Ice</b>")
    button(page, "Save").click()
    bar_says(page, "Saved.")
    looks_right(page, "card-editor")

    page.reload()
    page.get_by_label("Inflicts").select_option(label="Stun")
    button(page, "Soak damage").click()
    button(page, "Save").click()
    bar_says(page, "Saved.")
    card = ours(group, "cards")
    assert (card["name"], card["text"]) == (
        "Fire & <b>Ice</b>",
        ["Action, ranged: Attack +0, 1 damage, stuns.", "Reaction: Take 1 less damage."],
    )


def test_a_card_goes_into_a_track_and_the_track_into_a_deck(pages, group):
    card = group.owner.post("cards/", campaign=group.campaign, name="Spark", effects=[{"type": "attack"}])
    page = open_page(pages, group, f"cards/{card['id']}/")
    button(page, "Put it in a track").click()
    bar_says(page, "A track is 5 cards; this has 1.")
    page.get_by_role("searchbox").last.fill("dash")
    for _ in range(4):
        page.locator(".card-choice .play-card").click()
    button(page, "More: Copies of Spark").click()
    page.reload()
    bar_says(page, "this has 6.")
    button(page, "Less: Copies of Dash").click()
    page.get_by_label("Name", exact=True).fill("Storm")
    button(page, "Save").click()
    bar_says(page, "Saved.")
    looks_right(page, "track-editor")
    assert [(each["name"], each["copies"]) for each in ours(group, "tracks")["cards"]] == [
        ("Spark", 2),
        ("Dash", 3),
    ]

    button(page, "Build a deck with it").click()
    expect(button(page, "Remove Storm")).to_be_visible()
    bar_says(page, "Add 2 tracks.")


def test_an_encounter_is_painted_and_then_fought(pages, group):
    page = open_page(pages, group, "encounters/new/")

    def square(name):
        return page.get_by_role("gridcell", name=f"{name}:")

    page.get_by_label("Name").fill("The Larder")
    page.get_by_label("What the party sees").fill("Something hisses behind the hams.")
    square("E7").scroll_into_view_if_needed()
    square("E1").hover()
    page.mouse.down()
    for row in range(2, 8):
        square(f"E{row}").hover()
    page.mouse.up()
    bar_says(page, "Nobody can walk from B3 to H3.")
    button(page, "Floor").click()
    square("E3").press("ArrowDown")
    page.keyboard.press("Enter")
    page.get_by_label("Which").select_option(label="Pit Viper")
    square("G2").click()
    square("G6").click()
    button(page, "Undo").click()
    button(page, "Add an obstacle").click()
    page.get_by_label("Obstacle", exact=True).fill("A stuck hatch ")
    button(page, "Save").click()
    bar_says(page, "Saved.")
    looks_right(page, "encounter-editor")
    encounter = ours(group, "encounters")
    assert "".join(row[4] for row in encounter["rows"]) == "###.###"
    assert [(foe["name"], foe["x"], foe["y"]) for foe in encounter["foes"]] == [("Pit Viper", 6, 1)]

    button(page, "Open a lobby for it").click()
    button(page, "Sit down").click()
    button(page, "Start playing").click()
    page.locator(".fight").wait_for()
    open_panel(page, "Log")
    expect(log(page)).to_contain_text("Something hisses behind the hams.")
    expect(log(page)).to_contain_text("An obstacle: A stuck hatch.")
    expect(page.get_by_role("img", name="Pit Viper of Team B on G2")).to_be_visible()
