"""The hosting page's tunnel. Caddy plays its far end, which has the certificate and rewrites `Host`."""

import pytest
from playwright.sync_api import expect

from tests.support.client import PASSWORD
from tests.support.proxies import Caddy
from tests.support.qr_codes import read_qr_code


@pytest.mark.long
def test_friends_log_in_join_talk_and_play_through_a_tunnel(tmp_path, servers, pages):
    far_end = Caddy(tmp_path, "header_up Host {upstream_hostport}")
    server = servers("--public-url", far_end.url, WICKED_SIGNUP="open")
    far_end.upstream = server.port
    servers.run(far_end)
    group = server.group("ann", "bo")
    front = f"/campaigns/{group.campaign}/"

    ann = pages(far_end, front, ignore_https_errors=True)
    ann.locator("[name=login]").fill(group.owner.username)
    ann.locator("[type=password]").fill(PASSWORD)
    ann.keyboard.press("Enter")
    invite = read_qr_code(ann.locator(".qr-code img").get_attribute("src"))
    assert invite.startswith(f"{far_end.url}/join/")

    friend = pages(far_end, invite, phone=True, ignore_https_errors=True)
    friend.get_by_label("What do your friends call you?").fill("Gus")
    with friend.expect_navigation():
        friend.keyboard.press("Enter")
    for page in (ann, friend):
        page.goto(f"{front}chat/")
    expect(ann.get_by_text("Nobody has said anything")).to_be_visible()
    friend.get_by_label("Chat message").fill("Is this the cave?")
    friend.keyboard.press("Enter")
    expect(ann.get_by_role("log")).to_contain_text("Is this the cave?")

    session = group.start("pebbles")
    with ann.expect_websocket() as opened:
        ann.goto(f"/sessions/{session}/")
    assert opened.value.url.startswith(far_end.url.replace("https", "wss"))
    expect(ann.get_by_text("Hide a number").first).to_be_visible()
    with opened.value.expect_event("framereceived", lambda frame: "Through the tunnel" in frame):
        group.people[1].answer(session, "boast", {"text": "Through the tunnel"})
