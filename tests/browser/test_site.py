import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot


def look_at(page, name, schemes=("light",)):
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        screenshot(page, f"{name}-{scheme}")
        assert_accessible(page)
    assert_fits_a_phone(page)


def test_a_newcomer_starts_a_campaign_and_a_friend_joins_by_its_link(server, pages):
    host = pages(server, "/", permissions=["clipboard-read", "clipboard-write"])
    look_at(host, "landing")
    host.get_by_role("link", name="Start a campaign").click()
    host.get_by_label("Username").fill("lamplighter")
    host.get_by_label("Password").fill("a long way down")
    host.keyboard.press("Enter")
    host.get_by_label("Campaign name").fill("R&D / #87? <b>Пещера</b>")
    host.keyboard.press("Enter")
    host.get_by_role("button", name="Copy").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    screenshot(host, "new-campaign")

    friend = pages(server, host.evaluate("() => navigator.clipboard.readText()"), phone=True)
    expect(friend.get_by_role("heading", level=1)).to_have_text("R&D / #87? <b>Пещера</b>")
    screenshot(friend, "join")
    friend.get_by_label("What do your friends call you?").fill("W" * 100)
    friend.keyboard.press("Enter")
    expect(friend.get_by_role("heading", name="Keep your seat")).to_be_visible()
    assert_fits_a_phone(friend)

    host.get_by_role("link", name="Party").click()
    host.get_by_role("link", name="Members").click()
    host.get_by_text("Manage").press("Enter")
    look_at(host, "members", ["dark"])
    host.once("dialog", lambda dialog: dialog.accept())
    host.get_by_role("button", name="Remove").click()
    expect(host.get_by_role("status")).to_contain_text("is out of the campaign")
    assert friend.reload().status == 404


def test_times_are_in_the_readers_zone_and_a_chosen_theme_is_kept(server, pages):
    ann = server.group("ann").owner
    ann.post("tokens/", name="Overlay", expires="2099-12-31T23:30:00Z")
    page = pages(ann, "/accounts/tokens/", timezone_id="Asia/Tokyo", locale="en-GB", color_scheme="light")
    expect(page.get_by_text("expires 1 Jan 2100")).to_be_visible()
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.long
def test_the_admin_wears_the_sites_colours_and_is_accessible(server, pages):
    group = server.group("ann")
    group.start("story", seats=[{"user": group.owner.username}] * 3)
    name = group.owner.username
    server.sql(f"UPDATE campaigns_user SET is_staff = true, is_superuser = true WHERE username = '{name}'")
    page = pages(group.owner)
    for name, path in {"index": "", "list": "characters/character/", "add": "decks/card/add/"}.items():
        page.goto(f"/admin/{path}")
        look_at(page, f"admin-{name}", ["light", "dark"])
    expect(page.locator("body")).to_have_css("background-color", "rgb(35, 27, 21)")


@pytest.mark.long
def test_every_page_of_the_site_is_accessible_in_both_schemes_and_fits_a_phone(server, pages):
    group = server.group("ann", "bo", "cy", "di")
    group.join("sam", "spectator")
    group.play(group.start("pebbles"), until=lambda snapshot: snapshot["result"])
    group.start("pebbles", pace="post")
    group.start("story", pace="post")
    group.lobby("story")
    invite = group.owner.post(f"campaigns/{group.campaign}/invites/", uses=5)["url"]
    front = f"/campaigns/{group.campaign}/"
    inside = {"home": "/", "front": front, "members": f"{front}members/", "settings": f"{front}settings/"}
    inside |= {"new": "/campaigns/new/", "profile": "/accounts/", "tokens": "/accounts/tokens/"}
    inside |= {"password": "/accounts/password/change/", "delete": "/accounts/delete/"}
    outside = {"landing": "/", "rules": "/rules/", "join": invite, "missing": "/nowhere/"}
    outside |= {
        "login": "/accounts/login/",
        "signup": "/accounts/signup/",
        "reset": "/accounts/password/reset/",
    }
    for who, paths in ((group.owner, inside), (server, outside)):
        page = pages(who)
        for name, path in paths.items():
            page.goto(path)
            look_at(page, name, ["light", "dark"])


def test_the_site_can_be_put_on_a_home_screen(server, pages):
    page = pages(server, "/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["scope"] == f"{server.url}/"
    assert found["manifest"]["display"] == "kStandalone"
    types = [page.request.get(icon["url"]).headers["content-type"] for icon in found["manifest"]["icons"]]
    assert types == ["image/png"] * 2
