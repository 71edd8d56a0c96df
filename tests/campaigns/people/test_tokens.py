from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Token
from tests.support.cast import Api


def minted(api, **asked):
    reply = api.post("tokens/", {"name": "bot", **asked})
    assert reply.status_code == 201, reply.content
    client = Api(HTTP_AUTHORIZATION=f"Bearer {reply.json()['token']}")
    client.details = reply.json()
    return client


def in_days(days):
    return (timezone.now() + timedelta(days)).isoformat()


def test_a_secret_is_shown_once_and_stored_only_as_a_hash(ann):
    page = ann.site.post("/accounts/tokens/", {"name": "Overlay", "scopes": ["read"], "expires": 7})
    secret = page.context["secret"]
    assert secret in page.text
    assert "Never used" in page.text
    assert secret not in str(list(Token.objects.values()))

    assert Api(HTTP_AUTHORIZATION=f"Bearer {secret}").get("me/").status_code == 200
    later = ann.site.get("/accounts/tokens/").text
    assert "Last used" in later
    assert secret not in later + ann.api.get("tokens/").text


def test_a_token_makes_none_wider_or_longer_lived_than_itself(ann):
    parent = minted(ann.api, scopes=["read", "manage"], expires=in_days(2))
    for wider in ({"scopes": ["play"]}, {"expires": in_days(3)}):
        assert parent.post("tokens/", {"name": "x", **wider}).json()["code"] == "wider_token"
    child = minted(parent, expires=None).details
    assert (child["scopes"], child["expires"]) == (["read", "manage"], parent.details["expires"])
    assert minted(ann.api, scopes=["read", "play"]).post("tokens/", {"name": "x"}).status_code == 403


@pytest.mark.parametrize("narrowing", [{"scopes": ["read", "manage"]}, {"expires": in_days(9)}])
def test_a_narrow_token_cannot_turn_itself_into_a_login(ann, narrowing):
    ann.user.is_guest = True
    ann.user.save()
    narrow = minted(ann.api, **narrowing)
    replies = [narrow.post(f"me/{path}/") for path in ("device-link", "upgrade", "password", "delete")]
    replies.append(narrow.patch("me/", {"email": "thief@example.org"}))
    assert {reply.json()["code"] for reply in replies} == {"narrow_token"}


def test_a_token_bound_to_a_campaign_reaches_nothing_of_the_account(ann, campaign):
    ann.api.post("campaigns/", {"name": "Other"})
    bound = minted(ann.api, campaign=campaign.pk)
    assert [each["name"] for each in bound.get("campaigns/").json()["results"]] == [campaign.name]
    assert bound.get("me/").json()["email"] is None
    replies = [
        bound.get("tokens/"),
        bound.post("tokens/", {"name": "x"}),
        bound.delete(f"tokens/{minted(ann.api).details['id']}/"),
        bound.post("campaigns/", {"name": "x"}),
        bound.patch("me/", {"name": "x"}),
        bound.post("invites/any/accept/"),
    ]
    assert {reply.json()["code"] for reply in replies} == {"bound_token"}


def test_a_token_cannot_be_bound_to_a_strangers_campaign(olga, campaign):
    assert olga.api.post("tokens/", {"name": "x", "campaign": campaign.pk}).status_code == 404


def test_a_reading_token_cannot_read_invite_codes(ann, campaign):
    assert minted(ann.api, scopes=["read"]).get(f"campaigns/{campaign.pk}/invites/").status_code == 403


def test_even_the_narrowest_token_can_revoke_itself(ann, campaign):
    narrow = minted(ann.api, scopes=["read"], campaign=campaign.pk)
    assert narrow.delete(f"tokens/{narrow.details['id']}/").status_code == 204
    assert narrow.get("me/").status_code == 401


def test_an_expired_token_is_refused_and_goes_when_the_next_is_made(ann):
    brief = minted(ann.api, expires=in_days(1))
    Token.objects.filter(name="bot").update(expiry=timezone.now())
    assert brief.get("me/").status_code == 401
    assert ann.api.post("tokens/", {"name": "x", "expires": in_days(-1)}).status_code == 400
    minted(ann.api)
    assert not Token.objects.filter(public_id=brief.details["id"]).exists()


@pytest.mark.parametrize("header", ["Bearer \xff\xfe", "Bearer a\0b", "Bearer", "Bearer a b"])
def test_a_mangled_token_is_refused(db, header):
    assert Api(HTTP_AUTHORIZATION=header).get("me/").status_code == 401
