"""Clients that are given nothing but a real site's address."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from authlib.integrations.requests_client import OAuth2Session, OAuthError
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata, get_well_known_url
from authlib.oauth2.rfc8628 import DEVICE_CODE_GRANT_TYPE
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot
from tests.support.client import web_client
from tests.support.server import ROOT, wicked_table

pytestmark = pytest.mark.long


@pytest.fixture
def app():
    with OAuth2Session(
        "lantern", redirect_uri="com.example.lantern:/back", code_challenge_method="S256"
    ) as app:
        app.trust_env = False
        yield app


@pytest.fixture
def site(server, app):
    found = app.get(get_well_known_url(server.url, external=True), withhold_token=True).json()
    AuthorizationServerMetadata(found).validate()
    assert found["issuer"] == server.url
    return found


def assert_is_let_in_until_it_revokes(app, site, player):
    me = f"{site['issuer']}/api/v1/me/"
    assert app.get(me).json()["username"] == player.username
    assert app.revoke_token(site["revocation_endpoint"], app.token["access_token"]).status_code == 200
    assert app.get(me).status_code == 401


def test_authlib_logs_in_by_the_device_flow(server, app, site):
    ann, endpoint = server.account(), site["device_authorization_endpoint"]
    asked = app.post(endpoint, auth=("lantern", "")).json()
    poll = partial(
        app.fetch_token,
        site["token_endpoint"],
        grant_type=DEVICE_CODE_GRANT_TYPE,
        device_code=asked["device_code"],
    )
    with pytest.raises(OAuthError, match="authorization_pending"):
        poll()
    ann.post(f"oauth/requests/{asked['user_code']}/", approve=True)
    poll()
    assert_is_let_in_until_it_revokes(app, site, ann)


def test_authlib_logs_in_as_a_native_app_by_authorization_code(server, app, site):
    ann, verifier = server.account(), "v" * 43
    link, state = app.create_authorization_url(site["authorization_endpoint"], code_verifier=verifier)
    with web_client(server.url, cookies=(cookies := ann.cookies())) as browser:
        assert "an app on this device" in browser.get(link).text
        yes = {"do": "approve", "scopes": "read", "csrfmiddlewaretoken": cookies["csrftoken"]}
        back = browser.post(link, data=yes).headers["Location"]
    app.fetch_token(site["token_endpoint"], authorization_response=back, state=state, code_verifier=verifier)
    assert_is_let_in_until_it_revokes(app, site, ann)


@pytest.fixture
def elsewhere():
    files = partial(SimpleHTTPRequestHandler, directory=ROOT / "examples")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"localhost:{host.server_port}"
        host.shutdown()


def test_a_page_on_another_origin_gets_back_to_its_app_after_a_no_and_after_a_yes(server, pages, elsewhere):
    ann, page = server.account(), pages(server)

    def ask():
        page.get_by_label("Your site").fill(server.url)
        page.get_by_role("button", name="Log in").click()

    page.goto(f"http://{elsewhere}/login.html")
    ask()
    page.locator("[name=login]").fill(ann.username)
    page.locator("[name=password]").fill(ann.password)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Access goes to")).to_contain_text(elsewhere)
    assert_accessible(page)
    assert_fits_a_phone(page)
    screenshot(page, "authorize")
    page.get_by_role("button", name="No", exact=True).click()
    page.get_by_role("heading", name="You said no").wait_for()
    screenshot(page, "said-no")
    page.get_by_role("link", name=f"go back to {elsewhere}").click()
    page.get_by_text("The player said no").wait_for()

    ask()
    page.get_by_role("button", name="Yes").click()
    page.get_by_text(f"Hello, {ann.username}.").wait_for()
    assert f"Lantern ({elsewhere})" in [each["name"] for each in ann.every("tokens/")]
    page.get_by_role("button", name="Log out").click()
    page.get_by_text("Logged out.").wait_for()
    assert [each["name"] for each in ann.every("tokens/")] == ["tests"]


def test_starting_the_site_does_not_import_authlib(tmp_path):
    code = "import sys, config.asgi, config.urls; print([each for each in sys.modules if 'authlib' in each])"
    assert wicked_table(tmp_path / "data", "manage", "shell", "-v0", "-c", code).stdout.strip() == "[]"
