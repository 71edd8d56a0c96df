import pytest
from playwright.sync_api import expect

from tests.support.browser import looks_right, screenshot
from tests.support.client import Account

pytestmark = pytest.mark.long


def test_an_owner_adds_a_bot_sees_it_at_a_table_and_replaces_its_token(server, pages):
    ann = (group := server.group("ann", "bo")).owner
    page = pages(ann, f"/campaigns/{group.campaign}/members/")
    page.get_by_label("The bot’s name").fill("Clanker")
    page.get_by_role("button", name="Add the bot").click()
    bot = Account(server.url, None, page.get_by_label("The bot’s token").input_value())
    looks_right(page, "bot-token")
    seats = [{"user": ann.username}, {"user": bot.get("me/")["username"]}, {"bot": "steady"}]
    page.goto(f"/sessions/{group.start('board', seats=seats)}/")
    expect(page.get_by_role("listitem").filter(has_text="Clanker").get_by_title("A bot")).to_be_visible()
    screenshot(page, "bot-seat", full_page=False)

    page.goto(f"/campaigns/{group.campaign}/members/")
    page.get_by_text("Manage Clanker").click()
    looks_right(page, "bot-members")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Make a new token").click()
    expect(page.get_by_role("heading", name="A token for Clanker")).to_be_visible()
    assert bot.http.get("me/").status_code == 401
