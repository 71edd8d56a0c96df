import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def group(server):
    return server.group("ann", "bo", "cy")


def look_at(page, name):
    screenshot(page, name)
    assert_fits_a_phone(page)


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").first.click()


def test_a_character_is_made_step_by_step_on_a_phone(group, pages):
    page = pages(group.people[1], f"/campaigns/{group.campaign}/cast/new/", phone=True)
    press(page, "Next")
    page.get_by_role("radio", name="Gnork").check()
    look_at(page, "creation-race")
    press(page, "Next")
    page.get_by_role("radio", name="Werewolf").check()
    page.keyboard.press("Enter")
    page.get_by_role("group", name="Flabby").get_by_role("radio", name="unbelievably").check()
    expect(page.get_by_role("group", name="Squeamish")).to_contain_text("not that Squeamish")
    look_at(page, "creation-ranks")
    assert_accessible(page)
    press(page, "Next")
    press(page, "Roll a name")
    expect(page.get_by_label("Name", exact=True)).not_to_be_empty()
    page.get_by_label("Their own Drawback").fill("Haggles upwards")
    look_at(page, "creation-name")
    press(page, "Join the cast")
    expect(page.get_by_role("complementary")).to_contain_text("unbelievably Flabby")
    expect(page.get_by_text("Haggles upwards")).to_be_visible()


def test_a_neighbours_character_is_rolled_in_two_taps(group, pages):
    page = pages(group.people[2], f"/campaigns/{group.campaign}/cast/")
    page.get_by_role("link", name="Make one for").click()
    # The button does nothing until the page's script has loaded.
    page.wait_for_url(lambda url: "/cast/new/" in url)
    press(page, "Roll one for them")
    press(page, "Join the cast")
    expect(page.get_by_text("and made by")).to_be_visible()


def test_a_copy_is_edited_refused_reloaded_mended_and_saved(group, pages):
    page = pages(group.owner, f"/campaigns/{group.campaign}/cast/settings/")
    press(page, "Take a copy of Evil Geniuses")
    page.get_by_role("link", name="Edit").click()
    press(page, "Roll two and combine")
    press(page, "Use it as the name")
    look_at(page, "editor-idea")
    press(page, "Inabilities")
    page.locator("summary", has_text="Smug").click()
    page.get_by_role("textbox", name="Name").fill("Gloating")
    look_at(page, "editor-inabilities")
    press(page, "Races")
    press(page, "Add a race")
    page.keyboard.type("Intern")
    page.reload()
    expect(page.get_by_text("Your unsaved changes")).to_be_visible()
    press(page, "Save")
    page.get_by_role("link", name="Races › Intern › drawback").click()
    look_at(page, "editor-refused")
    assert_accessible(page)
    page.keyboard.type("Is not paid")
    expect(page.get_by_text("Not saved yet")).to_be_hidden()
    press(page, "Save")
    expect(page.get_by_role("heading", name="Intern")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_contain_text("who are also")
    expect(page.locator(".card", has_text="Agent Dashing")).to_contain_text("monstrously Gloating")
