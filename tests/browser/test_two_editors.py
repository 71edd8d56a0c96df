"""Two people, or two devices, have one thing open. Neither overwrites the other unseen."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button
from tests.support.browser import looks_right

pytestmark = pytest.mark.long


@pytest.fixture
def group(server):
    return server.group("ann")


def clash(page, label):
    return page.get_by_role("group", name=f"Two versions of {label}")


def test_a_character_changed_on_two_devices(pages, group):
    ann = group.owner
    path = f"characters/{ann.post('characters/roll/', campaign=group.campaign)['id']}/"
    page = pages(ann, f"/{path}edit/")
    ann.patch(path, name="Grubb the Elder", about="Raised by bats.\nStill sleeps upside down.")
    page.get_by_label("Name", exact=True).fill("Grubb the Damp")
    button(page, "Save").click()
    expect(clash(page, "Name").locator("dd")).to_have_text(["Grubb the Elder", "Grubb the Damp"])
    looks_right(page, "clash-character")
    button(page, "Save").click()
    page.wait_for_url(f"**/{path}")
    assert ann.get(path)["name"] == "Grubb the Damp"
    assert ann.get(path)["about"].startswith("Raised by bats.")


def test_a_deck_keeps_the_tracks_and_notes_saved_meanwhile(pages, group):
    ann, here = group.owner, {"campaign": group.campaign}
    tracks = [each["id"] for each in ann.every("tracks/", **here) if not each["monsters_only"]]
    path = f"decks/{ann.post('decks/', **here, name='Mine', tracks=tracks[:1], draft=True)['id']}/"
    page = pages(ann, f"/campaigns/{group.campaign}/{path}")
    page.get_by_label("Name").fill("Renamed")

    card = ann.post("cards/", **here, name="Spark")["id"]
    fresh = ann.post("tracks/", **here, name="Sparks", cards=[{"card": card, "copies": 5}])["id"]
    ann.patch(path, tracks=[tracks[0], fresh], description="Hit first", draft=True)
    page.locator(".save-bar .primary").click()
    expect(page.get_by_role("heading", name="Sparks")).to_be_visible()
    assert [ann.get(path)[each] for each in ("name", "tracks", "description")] == [
        "Renamed",
        [tracks[0], fresh],
        "Hit first",
    ]

    page.get_by_label("Notes").fill("Run away")
    button(page, "Drop Sparks").click()
    ann.patch(path, tracks=tracks[1:3], description="Hit last", draft=True)
    page.locator(".save-bar .primary").click()
    expect(clash(page, "Notes").locator("dd")).to_have_text(["Hit last", "Run away"])
    looks_right(page, "clash-deck")
    page.reload()
    clash(page, "Tracks").get_by_role("button", name="Take theirs").click()
    page.locator(".save-bar .primary").click()
    expect(page.locator(".save-bar")).to_contain_text("Saved.")
    assert (ann.get(path)["tracks"], ann.get(path)["description"]) == (tracks[1:3], "Run away")


def test_a_setting_shows_only_the_entries_that_differ(pages, group):
    ann = group.owner
    origins = [{"name": "Any", "drawback": "Hums"}]
    fields = {"name": "Small", "inabilities": ["A", "B", "C"], "races": origins, "classes": origins}
    key = ann.post("settings/", campaign=group.campaign, **fields)["id"]
    page = pages(ann, f"/story-settings/{key}/edit/")
    page.get_by_role("button", name="Races").click()
    page.locator("summary", has_text="Any").click()
    page.get_by_label("Drawback").fill("Whistles")
    ann.patch(f"settings/{key}/", name="Large", races=[*origins, {"name": "Gnork", "drawback": "Drips"}])
    button(page, "Save").click()
    expect(clash(page, "Races").locator("dd")).to_contain_text(["Gnork", "Whistles"])
    looks_right(page, "clash-setting")
    button(page, "Save mine over theirs").click()
    page.wait_for_url(f"**/story-settings/{key}/")
    saved = ann.get(f"settings/{key}/")
    assert (saved["name"], [each["drawback"] for each in saved["races"]]) == ("Large", ["Whistles"])


def test_game_options_set_on_two_devices_are_both_kept(pages, group):
    ann, path = group.owner, f"campaigns/{group.campaign}/games/story/options/"
    page = pages(ann, f"/campaigns/{group.campaign}/games/")
    form = page.get_by_role("form", name="Yes, But...")
    form.get_by_role("checkbox", name="Summon an NPC").click()
    before = ann.get(path)
    theirs = [name for name, value in before.items() if isinstance(value, bool)][-1]
    assert ann.http.put(path, json={theirs: not before[theirs]}).status_code == 200
    form.get_by_role("button", name="Save").click()
    expect(form).to_contain_text("Saved")
    changed = {name for name, value in ann.get(path).items() if value != before[name]}
    assert theirs in changed
    assert len(changed) == 2


@pytest.mark.parametrize("scripts", [True, False])
def test_a_double_click_and_a_reload_make_one_token(pages, group, scripts):
    page = pages(group.owner, "/accounts/tokens/", java_script_enabled=scripts)
    page.get_by_label("What is it for?").fill("A bot")
    page.locator("main form .primary").dblclick()
    expect(page.locator("main")).to_contain_text("A bot")
    page.reload()
    assert [each["name"] for each in group.owner.every("tokens/")].count("A bot") == 1
