import re
from base64 import b64encode
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns.grants.models import DeviceRequest
from campaigns.models import Campaign, Token
from campaigns.people.services import accounts, membership
from tests.support.cast import Api

GRANT = "urn:ietf:params:oauth:grant-type:device_code"
FORM = "application/x-www-form-urlencoded"
OAUTH_TEXT = re.compile(r"[\x20\x21\x23-\x5b\x5d-\x7e]+")


@pytest.fixture(autouse=True)
def limits(settings, db):
    settings.WICKED_RATE_LIMITS = True
    cache.clear()


def send(path, **fields):
    return Api().post(f"oauth/{path}/", urlencode(fields), content_type=FORM)


def start(**fields):
    reply = send("device", **{"client_id": "lantern"} | fields)
    assert reply.status_code == 200, reply.content
    return reply.json()


def poll(asked, **fields):
    usual = {"grant_type": GRANT, "client_id": "lantern", "device_code": asked["device_code"]}
    return send("token", **usual | fields)


def error_of(reply):
    assert (reply.status_code, reply["Content-Type"]) == (400, "application/json")
    assert OAUTH_TEXT.fullmatch(reply.json()["error_description"])
    return reply.json()["error"]


def answer(person, asked, **terms):
    return person.api.post(f"oauth/requests/{asked['user_code']}/", {"approve": True} | terms)


def pass_seconds(seconds):
    gone = timedelta(seconds=seconds)
    DeviceRequest.objects.update(polled_at=F("polled_at") - gone, expires=F("expires") - gone)


def test_a_bot_gets_a_token_once_a_player_approves_on_the_page(bo, campaign):
    asked = start(client_name="Lantern Bot", campaign=campaign.pk, scope="", unknown="ignored")
    assert re.fullmatch("[BCDFGHJKLMNPQRSTVWXZ]{4}-[BCDFGHJKLMNPQRSTVWXZ]{4}", asked["user_code"])
    assert (asked["expires_in"], asked["interval"]) == (900, 5)
    page = bo.site.get(asked["verification_uri_complete"]).text
    assert all(each in page for each in ["Lantern Bot", asked["user_code"], campaign.name, "Play, and write"])
    assert "Manage campaigns" not in page
    assert error_of(poll(asked)) == "authorization_pending"
    bo.site.post(asked["verification_uri_complete"], {"do": "approve", "scopes": ["read"], "expires": 7})

    reply = poll(asked)
    got = reply.json()
    assert (reply["Cache-Control"], reply["Pragma"]) == ("no-store", "no-cache")
    assert (got["token_type"], got["scope"], got["campaign"]) == ("Bearer", "read", str(campaign.pk))
    assert got["expires_in"] == pytest.approx(7 * 86400, abs=600)
    assert Api(HTTP_AUTHORIZATION=f"Bearer {got['access_token']}").get("me/").json()["username"] == "bo"
    assert Token.objects.get(public_id=got["id"]).name == "Lantern Bot"
    assert error_of(poll(asked)) == "invalid_grant"


def test_a_scope_may_be_repeated_but_a_long_list_of_others_is_refused_by_its_length(bo):
    asked = Api().post("oauth/device/", {"client_id": "lantern"}).json()
    assert "no more than 100" in answer(bo, asked, scopes=list(range(101))).json()["detail"]
    assert answer(bo, asked, scopes=["read"] * 200).status_code == 204


def test_json_does_as_well_as_a_form(bo):
    asked = Api().post("oauth/device/", {"client_id": "lantern", "scope": "manage read"}).json()
    assert bo.api.get(f"oauth/requests/{asked['user_code']}/").json()["scopes"] == ["read", "manage"]
    assert answer(bo, asked).status_code == 204
    body = {"grant_type": GRANT, "client_id": "lantern", "device_code": asked["device_code"]}
    got = Api().post("oauth/token/", body).json()
    assert got["scope"] == "read manage"
    assert "expires_in" not in got


def test_a_guest_can_approve_with_a_code_typed_any_old_way():
    asked, site, guest = start(), Client(), accounts.make_guest("Gus")
    site.force_login(guest)
    typed = urlencode({"user_code": f" {asked['user_code'].lower().replace('-', ' – ')} "})
    site.post(f"{asked['verification_uri']}?{typed}", {"do": "approve", "scopes": ["read", "play"]})
    assert Token.objects.get(public_id=poll(asked).json()["id"]).user == guest


def test_each_early_poll_adds_five_seconds_for_good():
    asked, heard = start(), []
    for seconds in [0, 5, 0, 8, 15, 15, 10]:
        pass_seconds(seconds)
        heard.append(error_of(poll(asked)) == "slow_down")
    assert heard == [False, False, True, True, False, False, True]
    assert DeviceRequest.objects.get().interval == 20


def test_a_denial_is_final(bo, cy):
    asked = start()
    bo.site.post(asked["verification_uri_complete"], {"do": "deny"})
    assert answer(cy, asked).status_code == 404
    assert error_of(poll(asked)) == "access_denied"


def test_codes_expire_approved_or_not_and_are_swept_a_day_later(bo):
    waiting, approved = start(), start()
    answer(bo, approved)
    pass_seconds(900)
    assert answer(bo, waiting).status_code == 404
    assert [error_of(poll(each)) for each in (waiting, approved)] == ["expired_token"] * 2
    pass_seconds(86401)
    start()
    assert DeviceRequest.objects.count() == 1


def test_the_approval_page_can_be_reloaded_even_after_the_app_has_its_token(bo, cy):
    asked = start(client_name="Lantern Bot")
    page, yes = asked["verification_uri_complete"], {"do": "approve", "scopes": ["read"]}
    assert bo.site.post(page, yes).status_code == 302
    assert poll(asked).status_code == 200
    for again in [bo.site.post(page, yes), *(bo.site.get(page) for _ in range(6))]:
        assert again.status_code == 200
        assert "Lantern Bot</bdi>” has your blessing" in again.text
    assert bo.site.get(start()["verification_uri_complete"]).status_code == 200
    assert cy.site.get(page).status_code == 404


def test_neither_code_is_stored():
    asked = start()
    stored = repr(DeviceRequest.objects.values().get())
    assert asked["device_code"] not in stored
    assert asked["user_code"][:4] not in stored


def test_a_user_code_that_is_taken_is_drawn_again(monkeypatch):
    drawn = iter(["BBBB-BBBB", "BBBB-BBBB", "CCCC-CCCC"])
    monkeypatch.setattr("authlib.oauth2.rfc8628.endpoint.create_string_user_code", drawn.__next__)
    assert [start()["user_code"] for _ in range(2)] == ["BBBB-BBBB", "CCCC-CCCC"]


def test_bad_requests_get_the_errors_that_oauth_names(bo):
    asked = start()
    answer(bo, asked)
    assert error_of(poll(asked, client_id="another")) == "invalid_grant"
    assert error_of(poll(asked, device_code="\0é")) == "invalid_grant"
    assert error_of(poll(asked, device_code="")) == "invalid_request"
    assert error_of(poll(asked, grant_type="password")) == "unsupported_grant_type"
    assert error_of(poll(asked, client_id="")) == "invalid_request"
    assert error_of(poll(asked, grant_type='"é')) == "unsupported_grant_type"
    for scope in ["read admin", " "]:
        assert error_of(send("device", client_id="x", scope=scope)) == "invalid_scope"
    for body, kind in [
        ("", FORM),
        ("client_id=a&client_id=b", FORM),
        ("client_id=%00", FORM),
        ("client_id=+", FORM),
        (f"client_id={'x' * 101}", FORM),
        ("client_id=a&campaign=7", FORM),
        (b"client_id=\xff", FORM),
        ("client_id=a", "text/plain"),
        ('{"client_id": 7}', "application/json"),
        ('["client_id"]', "application/json"),
        ('{"client_id', "application/json"),
    ]:
        assert error_of(Api().post("oauth/device/", body, content_type=kind)) == "invalid_request", body
    assert poll(asked).status_code == 200


def test_a_player_grants_no_more_than_was_asked_and_only_their_own_campaigns(bo, olga, campaign):
    asked = start(campaign=campaign.pk)
    other = Campaign.objects.create(name="Elsewhere")
    assert "scopes" in answer(bo, asked, scopes=["manage"]).json()["errors"]
    assert "campaign" in answer(bo, asked, campaign=other.pk).json()["errors"]
    assert answer(olga, asked).status_code == 404
    page = olga.site.get(asked["verification_uri_complete"]).text
    assert "not in" in page
    assert campaign.name not in page
    assert answer(bo, asked).status_code == 204
    membership.depart(bo.member)
    assert error_of(poll(asked)) == "access_denied"


def test_a_narrow_token_cannot_widen_itself_by_approving(bo):
    token, secret = Token.objects.create(user=bo.user, name="brief")
    token.expiry = timezone.now() + timedelta(hours=1)
    token.save()
    bo.token = secret
    assert answer(bo, start()).json()["code"] == "narrow_token"


def test_five_wrong_codes_lock_an_account_out_on_page_and_api_alike(bo, cy):
    asked = start()
    right = asked["verification_uri_complete"]
    for _ in range(5):
        assert bo.site.get(right).status_code == 200
        wrong = bo.site.get("/connect/?user_code=AAAA-AAAA")
        assert (wrong.status_code, "AAAA-AAAA" in wrong.text) == (404, True)
    for reply in (bo.site.get(right), answer(bo, asked)):
        assert (reply.status_code, 0 < int(reply["Retry-After"]) <= 900) == (429, True)
    assert cy.site.get(right).status_code == 200


def test_more_accounts_do_not_buy_one_address_more_guesses(ann, bo, cy, di, sam, olga):
    guesses = [each.api.get("oauth/requests/A/") for each in (ann, bo, cy, di, sam) for _ in range(5)]
    assert {each.status_code for each in guesses} == {404}
    assert olga.api.get("oauth/requests/A/").status_code == 429


def test_one_address_starts_thirty_flows_a_minute():
    replies = [send("device", client_id="x") for _ in range(31)]
    assert [each.status_code for each in replies] == [200] * 30 + [429]
    assert (replies[-1].json()["error"], replies[-1].json()["code"]) == ("slow_down", "rate_limited")


@pytest.mark.parametrize("secret", ["", "made up"])
def test_the_client_may_be_named_by_http_basic_and_any_secret_is_ignored(bo, secret):
    api = Api(HTTP_AUTHORIZATION=f"Basic {b64encode(f'lantern:{secret}'.encode()).decode()}")
    asked = api.post("oauth/device/", "", content_type=FORM).json()
    assert error_of(poll(asked, client_secret=secret)) == "authorization_pending"
    answer(bo, asked)
    assert (
        api.post("oauth/token/", {"grant_type": GRANT, "device_code": asked["device_code"]}).status_code
        == 200
    )


def test_a_token_is_revoked_by_its_secret_alone_and_an_unknown_one_gets_the_same_reply(bo, cy):
    for token in [bo.token, bo.token, "\0é"]:
        assert send("revoke", token=token, token_type_hint="refresh_token").status_code == 200
    assert [each.api.get("me/").status_code for each in (bo, cy)] == [401, 200]
    assert error_of(send("revoke")) == "invalid_request"
