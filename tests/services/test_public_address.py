"""One public URL, with the proxy files of deploy/ in front."""

import json
import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from playwright.sync_api import expect

from tests.support.client import PASSWORD, Account, Socket, web_client
from tests.support.processes import free_port, wait_for
from tests.support.proxies import Caddy, Nginx


@pytest.fixture
def inbox():
    class Inbox(list):
        port = free_port()

        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default).get_body().get_content())
            return "250 OK"

    inbox = Inbox()
    controller = Controller(inbox, "127.0.0.1", inbox.port, server_hostname="localhost", ready_timeout=60)
    controller.start()
    yield inbox
    controller.stop()


def behind(proxy, servers, public_url=None, **variables):
    server = servers("--public-url", public_url or proxy.url, **variables)
    proxy.upstream = server.port
    servers.run(proxy)
    return server


@pytest.mark.parametrize("kind", [Nginx, pytest.param(Caddy, marks=pytest.mark.long)])
def test_behind_tls_on_an_odd_port_login_sockets_invites_and_mail_links_work(
    kind, tmp_path, servers, pages, inbox
):
    proxy = kind(tmp_path)
    logging = {"WICKED_LOG_LEVEL": "info", "WICKED_LOG_FORMAT": "json"}
    server = behind(proxy, servers, WICKED_MAIL_URL=f"smtp://127.0.0.1:{inbox.port}", **logging)
    [first_link] = re.findall(rf"{proxy.url}/administrator/\S+", server.log)
    page = pages(proxy, first_link, ignore_https_errors=True)
    page.locator("[name=username]").fill("ann")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    with page.expect_navigation():
        field.press("Enter")
    assert all(cookie["secure"] for cookie in page.context.cookies() if cookie["name"] == "sessionid")

    with web_client(f"{proxy.url}/api/v1/") as http:
        token = http.post("tokens/", json={"username": "ann", "password": PASSWORD, "name": "t"}).json()[
            "token"
        ]
        assert http.post("accounts/", json={"username": "olga", "password": PASSWORD}).status_code == 403
    ann = Account(proxy.url, "ann", token)
    campaign = ann.post("campaigns/", name="The Tuesday Cave")["id"]
    invite = ann.post(f"campaigns/{campaign}/invites/")
    assert invite["url"] == f"{proxy.url}/join/{invite['code']}/"
    bo = Account.sign_up(proxy.url, "bo", invite["code"])
    bo.post(f"invites/{invite['code']}/accept/")
    seats = [{"user": "ann"}, {"user": "bo"}]
    session = ann.post(f"campaigns/{campaign}/sessions/", game="pebbles", pace="live", seats=seats)["id"]
    assert bo.get("me/turns/")["results"][0]["url"].startswith(f"{proxy.url}/")

    with page.expect_websocket() as opened:
        page.goto(f"/sessions/{session}/")
    assert opened.value.url.startswith(proxy.url.replace("https", "wss"))
    expect(page.get_by_text("Hide a number").first).to_be_visible()
    bo.answer(session, "boast", {"text": "Heard through the proxy"})
    expect(page.get_by_text("Heard through the proxy").first).to_be_attached()
    assert bo.http.post("campaigns/", content=b" " * 2_000_000).json()["code"] == "too_large"

    bo.patch("me/", email="bo@example.org", password=PASSWORD)
    with web_client(proxy.url) as http:
        http.post("/api/v1/accounts/password-reset/", json={"email": "bo@example.org"}).raise_for_status()
        [link] = re.findall(r"https?://\S+/key/\S+", wait_for(lambda: inbox, "the mail")[0])
        assert link.startswith(f"{proxy.url}/")
        assert 'type="password"' in http.get(link, follow_redirects=True).text
        assert http.get(invite["url"]).status_code == 200
        assert http.get(f"{invite['url']}mistyped/").status_code == 404
        assert http.post(invite["url"]).status_code == 403
    with Socket(proxy.url, session, f"token={token}") as socket:
        socket.send({"type": "auth", "token": bo.token})
        socket.next("update")

    # The administrator's link is printed for the operator before the log begins.
    log = "\n".join(line for line in server.log.splitlines() if first_link not in line)
    secrets = [PASSWORD, token, bo.token, invite["code"], first_link.split("/")[-2], link.split("/")[-2]]
    assert [secret for secret in secrets if secret in log] == []
    lines = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert {"method": "GET", "route": "/join/<str:code>/", "status": 200} in [
        {name: line.get(name) for name in ("method", "route", "status")} for line in lines
    ]


@pytest.mark.long
def test_a_public_url_with_the_wrong_port_is_explained_at_the_login_form(tmp_path, servers, pages):
    proxy = Nginx(tmp_path)
    behind(proxy, servers, "https://localhost")
    page = pages(proxy, "/accounts/login/", ignore_https_errors=True)
    page.locator("[name=login]").fill("ann")
    page.locator("[type=password]").fill(PASSWORD)
    page.locator("[type=password]").press("Enter")
    expect(
        page.get_by_text(f"You came by {proxy.url}, but this site lives at https://localhost.")
    ).to_be_visible()
