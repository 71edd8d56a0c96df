from datetime import timedelta
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.db.models import F

from campaigns.grants.models import AuthorizationCode
from campaigns.grants.services.asking import OAuthError
from campaigns.grants.services.destinations import destination_of
from campaigns.models import Token
from campaigns.people.services import membership
from tests.support.cast import Api

# The pair in RFC 7636's own example.
VERIFIER, CHALLENGE = (
    "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk",
    "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM",
)
APP = {"client_id": "lantern", "redirect_uri": "https://lantern.example/back?tab=2"}
ASKED = APP | {
    "response_type": "code",
    "code_challenge": CHALLENGE,
    "code_challenge_method": "S256",
    "state": "é &",
}
YES = {"do": "approve", "scopes": ["read"]}
HOME, PUBLIC = "http://192.168.1.20:8000", "https://table.example"


def link(**changes):
    return f"/connect/authorize/?{urlencode(ASKED | changes)}"


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def code_from(person, **changes):
    return query_of(person.site.post(link(**changes), YES)["Location"])["code"]


def trade(code, **changes):
    body = APP | {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
    return Api().post("oauth/token/", body | changes).json()


def test_an_app_gets_a_token_on_the_players_terms_from_a_site_on_plain_http(bo, campaign):
    address = link(client_name="The Table Itself" + "!" * 84, campaign=campaign.pk)
    page = bo.site.get(address)
    assert "Let lantern.example act as" in page.text
    usual, own = (
        set(each["Content-Security-Policy"].split("; ")) for each in (bo.site.get("/connect/"), page)
    )
    assert usual ^ own == {"form-action 'self'"}

    back = bo.site.post(address, YES | {"expires": 7})
    assert (back.status_code, back["Location"].startswith(APP["redirect_uri"])) == (303, True)
    sent = query_of(back["Location"])
    assert (sent["state"], sent["iss"]) == ("é &", "http://testserver")
    assert sent["code"] not in repr(AuthorizationCode.objects.values().get())

    got = trade(sent["code"])
    assert (got["scope"], got["campaign"]) == ("read", str(campaign.pk))
    assert got["expires_in"] == pytest.approx(7 * 86400, abs=600)
    assert Api(HTTP_AUTHORIZATION=f"Bearer {got['access_token']}").get("me/").json()["username"] == "bo"
    assert Token.objects.get(public_id=got["id"]).name.endswith("!! (lantern.example)")


def test_a_code_needs_its_own_verifier_client_and_address_and_a_second_use_revokes_its_token(bo):
    code = code_from(bo)
    for wrong in [
        {"code_verifier": CHALLENGE},
        {"client_id": "other"},
        {"redirect_uri": "https://lantern.example/"},
    ]:
        assert trade(code, **wrong)["error"] == "invalid_grant"
    assert trade(code, code_verifier="")["error"] == "invalid_request"
    token = Token.objects.filter(public_id=trade(code)["id"])
    assert trade(code, code_verifier=CHALLENGE)["error"] == "invalid_grant"
    assert token.exists()
    assert trade(code)["error"] == "invalid_grant"
    assert not token.exists()


def test_a_code_lapses_after_five_minutes_or_when_the_player_leaves(bo, campaign):
    old = code_from(bo)
    AuthorizationCode.objects.update(expires=F("expires") - timedelta(minutes=5))
    assert trade(old)["error"] == "invalid_grant"
    bound = code_from(bo, campaign=campaign.pk)
    assert AuthorizationCode.objects.count() == 1
    membership.depart(bo.member)
    assert trade(bound)["error"] == "access_denied"


def test_only_a_yes_redirects_and_a_no_or_a_fault_offers_a_link_back(bo):
    for changes, error in [
        ({}, "access_denied"),
        ({"code_challenge": ""}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": ""}, "invalid_request"),
        ({"scope": "admin"}, "invalid_scope"),
        ({"response_type": "token"}, "unsupported_response_type"),
    ]:
        page = bo.site.post(link(**changes), YES if changes else {"do": "deny"})
        assert (page.status_code, "Location" in page) == (400 if changes else 200, False)
        back = page.context["way_back"].url
        assert f'href="{back}"' in unescape(page.text)
        assert (query_of(back)["error"], query_of(back)["state"]) == (error, "é &")
    for address in [link(redirect_uri="javascript:alert(1)"), link(client_id=""), f"{link()}&redirect_uri=x"]:
        page = bo.site.post(address, YES)
        assert (page.status_code, page.context["way_back"]) == (400, None)
    assert not AuthorizationCode.objects.exists()


def test_the_api_can_answer_too_but_not_with_a_narrow_token(bo):
    native = {"redirect_uri": "com.example.lantern:/back"}
    body = {"query": urlencode(ASKED | native), "approve": True, "scopes": ["play"]}
    back = bo.api.post("oauth/authorizations/", body).json()["redirect_to"]
    assert back.startswith("com.example.lantern:/back?code=")
    assert trade(query_of(back)["code"], **native)["scope"] == "play"
    assert "error=access_denied" in bo.api.post("oauth/authorizations/", body | {"approve": False}).text
    Token.objects.update(scopes=["manage"])
    assert bo.api.post("oauth/authorizations/", body).json()["code"] == "narrow_token"


def test_discovery_may_be_read_from_any_origin_and_names_the_public_address(settings):
    settings.WICKED_PUBLIC_URL = PUBLIC
    reply = Api().get("/.well-known/oauth-authorization-server", HTTP_ORIGIN="https://lantern.example")
    assert reply["Access-Control-Allow-Origin"] == "*"
    assert (reply.json()["issuer"], reply.json()["token_endpoint"]) == (
        PUBLIC,
        f"{PUBLIC}/api/v1/oauth/token/",
    )


@pytest.mark.parametrize(
    ("address", "site", "told"),
    [
        ("HTTPS://Lantern.Example:8443/a@b", PUBLIC, ("https", "lantern.example:8443")),
        ("https://localhost.lantern.example", PUBLIC, ("https", "localhost.lantern.example")),
        ("https://xn--tble-0na.example/", PUBLIC, ("https", "xn--tble-0na.example")),
        ("http://127.0.0.1:9000/back", PUBLIC, ("loopback", "127.0.0.1:9000")),
        ("http://[::1]:9000?x", PUBLIC, ("loopback", "[::1]:9000")),
        ("http://192.168.1.20:3000/", HOME, ("http", "192.168.1.20:3000")),
        ("com.example.lantern://table.example/", PUBLIC, ("native", "com.example.lantern")),
    ],
)
def test_the_player_is_told_the_place_that_a_browser_would_go_to(address, site, told):
    assert destination_of(address, site) == told


@pytest.mark.parametrize(
    "address",
    [
        "https://table.example@lantern.example/",
        "https://lantern.example\\@table.example/",
        "https://lantern.example\t.table.example/",
        "https://lantern.example%2f.table.example/",
        "https://tаble.example/",
        "https:///lantern.example",
        "https:lantern.example",
        "//lantern.example",
        "https://lantern.example/#back",
        "https://lantern.example/\n",
        "https://lantern.example:99999/",
        "https://[:]/",
        "https://lantern.example/" + "x" * 2000,
        "http://lantern.example/",
        "https://TABLE.example:443/anything",
        "javascript://lantern.example/%0aalert(1)",
        "file:///etc/",
    ],
)
def test_an_address_that_could_mislead_is_refused(address):
    with pytest.raises(OAuthError, match="redirect_uri must"):
        destination_of(address, PUBLIC)
