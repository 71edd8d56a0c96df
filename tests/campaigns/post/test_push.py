import base64
import json

import pytest
from py_vapid import Vapid02

from campaigns import outbound
from tests.campaigns.post.browsers import Browser


@pytest.fixture
def browser(ann, push_service):
    browser = Browser()
    browser.subscription = {
        "endpoint": f"{push_service.url}/ann",
        "expirationTime": None,
        "keys": browser.keys,
    }
    for _ in range(2):
        assert ann.api.post("me/devices/", browser.subscription).status_code == 201
    return browser


def devices(person):
    return person.api.get("me/devices/").json()["results"]


def test_a_push_is_signed_by_the_server_and_opens_with_the_browsers_key(
    browser, push_service, anns_turn, ann, clock
):
    table = anns_turn()
    clock(70)
    [push] = push_service.received
    message = browser.read(push)
    assert message["title"] == "Your turn: Pebbles in The Tuesday Cave"
    assert message["url"].endswith(f"/sessions/{table.id}/") and b"Pebbles" not in push.body
    signature = push.headers["Authorization"]
    assert Vapid02.verify(signature)
    assert signature.endswith(f",k={ann.api.get('push-key/').json()['public_key']}")
    assert json.loads(base64.urlsafe_b64decode(signature.split(".")[1] + "=="))["aud"] == push_service.url
    assert (push.headers["Content-Encoding"], push.headers["TTL"]) == ("aes128gcm", "86400")


def test_a_dead_subscription_is_dropped(browser, push_service, anns_turn, ann, clock):
    push_service.answer = lambda request: request.reply(410)
    anns_turn()
    clock(70)
    assert devices(ann) == []


def test_a_busy_push_service_is_tried_again(browser, push_service, anns_turn, clock):
    statuses = [503, 201]
    push_service.answer = lambda request: request.reply(statuses.pop(0))
    anns_turn()
    with pytest.raises(outbound.Unreachable):
        clock(70)
    clock(600)
    clock(600)
    assert len(push_service.received) == 2


def test_an_address_is_checked_on_subscribing_and_again_on_sending(browser, push_service, ann, settings):
    settings.WICKED_OUTBOUND_ALLOW = []
    assert ann.api.post("me/devices/", browser.subscription).json()["code"] == "private_address"
    assert ann.api.post(f"me/devices/{devices(ann)[0]['id']}/try/").json()["code"] == "private_address"
    assert push_service.received == []


def test_a_shared_browser_gets_the_notices_of_whoever_asked_last(browser, push_service, ann, bo):
    device = bo.api.post("me/devices/", browser.subscription).json()
    assert (devices(ann), devices(bo)) == ([], [device])
    assert bo.api.post(f"me/devices/{device['id']}/try/").status_code == 204
    assert browser.read(push_service.received[0])["title"] == "It works"


def test_a_bad_subscription_is_refused(browser, push_service, ann):
    plain = {"endpoint": push_service.url.replace("https", "http")}
    assert ann.api.post("me/devices/", browser.subscription | plain).json()["code"] == "bad_address"
    for bad in ({"auth": "short"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "é"}):
        reply = ann.api.post("me/devices/", browser.subscription | {"keys": browser.keys | bad})
        assert list(reply.json()["errors"]) == ["keys"]
