import io
import json
import zipfile

import httpx
import pytest
from wicked_table_client import Client, Event, Offer, Refused, Snapshot, Turn, Unreachable, at_random

from campaigns.models import Campaign, Token
from tests.support.contract import COPY


def lose_first_reply_to_each_write(link):
    seen = []

    def lose(request):
        sent = (request.method, request.url, request.content)
        if request.method != "GET" and sent not in seen:
            seen.append(sent)
            raise httpx.ReadTimeout("lost")

    link.after = lose


def open_pebbles(client, campaign):
    return client.sessions.open(str(campaign.pk), "pebbles", seats=[{"user": "bo"}] * 2)["id"]


def test_a_write_whose_reply_is_lost_counts_once(link, bo, campaign):
    client = link.client(bo.token)
    lose_first_reply_to_each_write(link)
    made = client.campaigns.make(name="Twice")
    assert str(Campaign.objects.get(name="Twice").pk) == made["id"]
    client.campaigns.delete(made["id"])
    session = open_pebbles(client, campaign)
    offer = at_random(before := client.sessions.get(session))["offer"]
    assert client.sessions.answer(session, offer, {"count": 2})["seq"] == before["seq"] + 1
    assert len(link.pauses) == 4


def test_a_move_that_is_overtaken_is_dropped_and_one_against_the_rules_is_raised(link, bo, cy, campaign):
    sessions = (client := link.client(bo.token)).sessions
    session = open_pebbles(client, campaign)

    def too_slow(snapshot):
        sessions.answer(session, **at_random(snapshot))
        return at_random(snapshot)

    assert sessions.move(session, too_slow)
    with pytest.raises(Refused, match="out_of_range"):
        sessions.move(session, lambda snapshot: at_random(snapshot) | {"args": {"count": 99}})
    assert not link.client(cy.token).sessions.move(session, at_random)


def test_a_bot_whose_token_cannot_play_is_told_so(link, bo, campaign, caplog):
    session = open_pebbles(link.client(bo.token), campaign)
    Token.objects.update(scopes=["read"])
    assert not link.client(bo.token).sessions.move(session, at_random)
    assert "Has the token `play`?" in caplog.text


def test_it_waits_as_long_as_it_is_told_but_no_longer_than_its_patience(link, bo):
    busy = [httpx.Response(502, text="Bad gateway"), httpx.Response(429, headers={"Retry-After": "7"})]
    link.before = lambda request: busy and busy.pop()
    assert link.client(bo.token).account.get()["username"] == "bo"
    assert (link.pauses[0], len(link.pauses)) == (7, 2)
    busy.append(
        httpx.Response(429, headers={"Retry-After": "900"}, json={"code": "rate_limited", "detail": "Wait."})
    )
    with pytest.raises(Refused, match=r"^Wait\. \(429 rate_limited\)$"):
        link.client(bo.token).account.get()
    assert len(link.pauses) == 2


def test_a_site_that_stays_away_is_unreachable(link):
    def refuse(request):
        raise httpx.ConnectError("Connection refused")

    link.before = refuse
    with pytest.raises(Unreachable, match=r"http://localhost.*Connection refused"):
        link.client(patience=30).account.get()
    assert 20 < sum(link.pauses) <= 30


def test_errors_say_what_is_wrong(link, bo):
    with pytest.raises(Refused) as raised:
        link.client(bo.token).campaigns.make(name="")
    assert (raised.value.status, raised.value.code, [*raised.value.errors]) == (400, "malformed", ["name"])
    with pytest.raises(Refused, match="404 not_found"):
        link.client(bo.token).characters.delete(404)
    for reply, said in [
        (httpx.Response(200, text="<html>"), "did not answer as"),
        (httpx.Response(301, headers={"Location": "https://table.example/"}), "redirects to https://table"),
    ]:
        link.before = lambda request, reply=reply: reply
        with pytest.raises(Refused, match=said):
            link.client().account.get()
    with pytest.raises(ValueError, match="must start with http"):
        Client("table.example")


def test_pages_are_fetched_as_they_are_reached_and_from_the_address_that_was_given(link, bo, campaign):
    link.before = lambda request: request.headers.update({"Host": "127.0.0.1"})
    members = link.client(bo.token).api.list(f"campaigns/{campaign.pk}/members/?former=true", limit=2)
    assert (next(members)["username"], len(link.requests)) == ("ann", 1)
    assert [each["username"] for each in members] == ["bo", "cy", "di", "sam"]
    assert [(each.url.host, each.url.params["former"]) for each in link.requests] == [
        ("localhost", "true")
    ] * 3


@pytest.mark.parametrize("approve", [True, False])
def test_login_polls_slows_down_and_ends_with_the_players_answer(link, bo, campaign, approve):
    shown = []

    def answer_in_the_end(request):
        if len(link.pauses) == 3:
            bo.api.post(f"oauth/requests/{shown[0]}/", {"approve": approve})

    def login():
        return Client.login(
            "http://localhost", "Lantern", campaign=str(campaign.pk), show=lambda _, code: shown.append(code)
        )

    link.before = answer_in_the_end
    if approve:
        assert [each["name"] for each in login().campaigns.list()] == [campaign.name]
    else:
        with pytest.raises(Refused, match="access_denied"):
            login()
    assert link.pauses == [5, 5, 10]


def test_each_short_method_reaches_its_route(link, ann, olga, campaign):
    owner, guest, cave = link.client(ann.token), link.client(olga.token), str(campaign.pk)
    guest.campaigns.join(owner.campaigns.invite(cave)["code"])
    assert "olga" in [each["username"] for each in guest.campaigns.members(cave)]
    assert owner.campaigns.change(cave, name="Damp")["name"] == guest.campaigns.get(cave)["name"] == "Damp"
    session = owner.sessions.open(cave, "pebbles", seats=[{"user": "olga"}] * 2)["id"]
    assert [each["session"] for each in guest.account.turns()] == [session]
    assert guest.sessions.say(session, "Hello")["words"] == "Hello"
    assert owner.sessions.end(session)["status"] == "finished"
    owner.resource("house-rules").make(campaign=cave, words="No zeppelin", seconds=600)
    assert len([*guest.campaigns.search(cave, "zeppelin")]) == 1
    assert owner.api.put(f"campaigns/{cave}/mention/", discord_id="123456789012345678", live=True)["live"]
    archive = owner.campaigns.export(cave)
    assert zipfile.ZipFile(io.BytesIO(archive)).testzip() is None
    owner.api.upload("campaigns/import/", archive)
    assert [each["name"] for each in owner.campaigns.list()] == ["Damp"] * 2


@pytest.mark.parametrize(
    ("shape", "name"), [(Snapshot, "Snapshot"), (Offer, "OpenOffer"), (Event, "SessionEvent"), (Turn, "Turn")]
)
def test_the_typed_shapes_are_those_of_the_openapi_file(shape, name):
    schema = json.loads(COPY.read_bytes())["components"]["schemas"][name]
    assert (set(shape.__annotations__), shape.__required_keys__) == (
        set(schema["properties"]),
        set(schema["required"]),
    )
