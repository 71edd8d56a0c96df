"""Two sites on one host. Like a browser, one client sends the same cookies to both ports."""

import re

import pytest

from tests.support.client import Socket, web_client
from tests.support.fixtures import Servers


@pytest.fixture(scope="module")
def other_site(tmp_path_factory, migrated_database):
    with Servers(tmp_path_factory, migrated_database) as servers:
        yield servers()


@pytest.fixture
def http():
    with web_client("") as http:
        yield http


def form_token(page):
    return {"csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]}


def log_in(http, account):
    url = f"{account.url}/accounts/login/"
    form = {"login": account.username, "password": account.password} | form_token(http.get(url))
    assert http.post(url, data=form).status_code == 302


def log_out(http, account, token=None):
    url = f"{account.url}/accounts/logout/"
    assert http.post(url, data=token or form_token(http.get(url))).status_code == 302


def logged_in(http, *accounts):
    return [http.get(f"{each.url}/api/v1/me/").json().get("username") == each.username for each in accounts]


def test_logging_in_and_out_of_one_site_leaves_the_other_alone(server, other_site, http):
    ann, bo = server.account("ann"), other_site.account("bo")
    log_in(http, ann)
    assert logged_in(http, bo, ann) == [False, True]
    log_in(http, bo)
    assert logged_in(http, ann, bo) == [True, True]
    log_out(http, bo)
    assert logged_in(http, ann, bo) == [True, False]
    log_in(http, bo)
    log_out(http, ann)
    assert logged_in(http, ann, bo) == [False, True]


def test_a_login_from_the_last_release_lives_on_beside_another_site(server, other_site, http):
    ann, bo = server.account("ann"), other_site.account("bo")
    http.cookies.set("sessionid", ann.cookies()["sessionid"], domain="127.0.0.1")
    assert logged_in(http, bo, ann) == [False, True]
    log_in(http, bo)
    assert logged_in(http, ann, bo) == [True, True]
    log_out(http, ann)
    assert logged_in(http, ann, bo) == [False, True]


def test_an_open_form_still_works_after_a_login_on_the_other_site(server, other_site, http):
    ann, bo = server.account("ann"), other_site.account("bo")
    log_in(http, ann)
    token = form_token(http.get(f"{ann.url}/accounts/logout/"))
    log_in(http, bo)
    log_out(http, ann, token)


def test_scripts_and_sockets_work_on_the_site_that_does_not_hold_the_plain_cookies(server, other_site, http):
    group = other_site.group("bo", "cy")
    log_in(http, server.account("ann"))
    log_in(http, group.owner)

    def add_campaign(headers):
        return http.post(
            f"{other_site.url}/api/v1/campaigns/", json={"name": "Two"}, headers=headers
        ).status_code

    assert add_campaign({"X-CSRFToken": http.cookies["csrftoken"]}) == 201
    assert [add_campaign({"X-CSRFToken": "a" * 32}), add_campaign({})] == [403, 403]
    cookies = "; ".join(map("=".join, http.cookies.items()))
    with Socket(other_site.url, group.start("pebbles"), headers={"Cookie": cookies}) as socket:
        assert socket.next("update")["snapshot"]["offers"]


def test_a_message_waits_for_its_own_site(server, other_site, http):
    ann = server.account("ann")
    log_in(http, ann)
    profile = f"{server.url}/accounts/"
    assert http.post(profile, data={"name": "Annie"} | form_token(http.get(profile))).status_code == 302
    assert "Saved." not in http.get(f"{other_site.url}/accounts/login/").text
    assert "Saved." in http.get(profile).text
    assert "Saved." not in http.get(profile).text
