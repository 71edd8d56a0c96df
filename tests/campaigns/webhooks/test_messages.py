import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from campaigns.broadcast import Advanced
from campaigns.models import Campaign, GameSession
from campaigns.webhooks.models import Webhook
from campaigns.webhooks.services import backlog
from tests.support.expeditions import Outing
from tests.support.tables import Table

MOMENT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z|<t:\d+:R>")
POKE = {"name": "Poke", "speed": 3, "effects": [{"type": "attack", "priority": "slow", "reach": "ranged"}]}


def events_in(messages):
    return [each["data"]["event"] for each in messages if "event" in each["data"]]


def test_a_whole_game_arrives_signed_in_order_and_as_a_spectator_reads_it(
    ann, bo, sam, add, postman, receiver
):
    secret = add()["secret"]
    table = Table.start("pebbles", ann, bo)
    for person in (ann, bo):
        table.do(person, "choose", count=1)
    table.do(bo, "boast", text='Mine are “rounder”, "truly" \\ 🪨')
    table.play()
    postman.everything()
    messages = [Verifier(secret).verify(each.body, dict(each.headers)) for each in receiver.received]
    assert events_in(messages) == table.events(sam)
    assert len(table.events(ann)) > len(table.events(sam))
    assert len({each.headers["webhook-id"] for each in receiver.received}) == len(messages)
    assert messages[-1]["type"] == "table.scored"
    assert messages[-1]["data"]["session"]["url"].endswith(f"/sessions/{table.id}/")
    waits = [each["data"]["wait"] for each in messages if each["type"] == "session.waiting"]
    assert [[seat["user"] for seat in wait["seats"]] for wait in waits[:3]] == [
        ["ann", "bo"],
        ["ann"],
        ["bo"],
    ]
    assert postman.everything() == []


def test_a_new_webhook_starts_from_now_and_hears_only_its_own_campaign(ann, bo, olga, add, postman):
    table = Table.start("pebbles", ann, bo)
    for person in (ann, bo):
        table.do(person, "choose", count=1)
    add(events=["boasted", "table.*"])
    other = olga.api.post("campaigns/", {"name": "Elsewhere"}).json()["id"]
    olga.member = Campaign.objects.get(pk=other).members.get()
    Table.start("pebbles", host=olga, lobby=True)
    table.do(bo, "boast", text="Hello")
    assert [each["type"] for each in postman.everything()] == ["boasted"]


def test_types_and_games_filter(ann, bo, add, postman):
    add(events=["table.st*", "session.waiting"], games=["pebbles"])
    Table.start("combat", ann, bo)
    Table.start("pebbles", ann, bo)
    assert [(each["type"], each["data"]["session"]["game"]) for each in postman.everything()] == [
        ("table.started", "pebbles"),
        ("session.waiting", "pebbles"),
    ]


def test_following_a_game_includes_the_sessions_that_are_played_within_it(ann, add, postman):
    add(events=["session.waiting"], games=["expedition"])
    Table.start("combat", ann, "steady")
    trip = Outing.start("expedition", ann)
    trip.to_a_fight()
    sessions = [each["data"]["session"] for each in postman.everything()]
    assert {(each["game"], each["parent"]) for each in sessions} == {
        ("expedition", None),
        ("combat", trip.id),
    }


def test_two_fights_that_differ_in_one_hand_send_the_same(ann, bo, cy, campaign, add, postman, receiver):
    def make(path, **fields):
        return ann.api.post(path, {"campaign": campaign.pk, **fields}).json()["id"]

    track = make("tracks/", name="Pokes", cards=[{"card": make("cards/", **POKE), "copies": 5}])
    make("decks/", name="Pokes", tracks=[track], monster=True)
    seats = [("ann", "Pokes", 0), ("bo", "Fighter", 1), ("cy", "Pokes", 1)]
    seats = [dict(zip(["user", "deck", "team"], seat, strict=True)) for seat in seats]
    add("/signed")
    add("/discord", format="discord")
    heard = {}
    while len(heard) < 2:
        receiver.received.clear()
        table = Table.start("combat", *seats, host=ann, ambush="A")
        blocks = "Shield Block" in table.snapshot(bo)["view"]["hands"][0]["face_down"]
        if blocks in heard:
            GameSession.objects.filter(pk=table.id).delete()
            continue
        table.do(ann, "play", play="Poke/1/@1")
        answer, args = ("play", {"play": "Shield Block/1/@1"}) if blocks else ("pass", {})
        table.do(bo, answer, **args)
        postman.everything()
        in_turn = sorted(receiver.received, key=lambda each: each.path)
        heard[blocks] = [MOMENT.sub("", each.body.decode().replace(table.id, "")) for each in in_turn]
        GameSession.objects.filter(pk=table.id).delete()
    assert heard[True] == heard[False]
    assert all("Poke" in "".join(part) for part in (heard[True][:1], heard[True][1:]))


def test_a_line_hidden_before_it_gets_through_goes_out_hidden(ann, bo, add, postman, receiver):
    add(events=["boasted"])
    table = Table.start("pebbles", ann, bo)
    for person in (ann, bo):
        table.do(person, "choose", count=1)
    table.do(bo, "boast", text="Something unkind")
    receiver.answer = lambda request: request.reply(503)
    [refused] = postman.round()
    [text] = json.loads(refused.body)["data"]["event"]["texts"]
    assert ann.api.patch(f"{table.path}texts/{text['number']}/", {"hidden": True}).status_code == 200
    receiver.answer = lambda request: request.reply(200)
    [message] = postman.everything()
    assert "unkind" not in json.dumps(message)


def test_after_a_rotation_both_secrets_sign_for_a_day(ann, add, postman, receiver):
    hook = add()
    old, new = hook["secret"], ann.api.post(f"webhooks/{hook['id']}/rotate/").json()["secret"]

    def verifies(secret):
        ann.api.post(f"webhooks/{hook['id']}/test/")
        request = receiver.received[-1]
        return Verifier(secret).verify(request.body, dict(request.headers))["type"] == "webhook.test"

    assert old != new
    assert verifies(old) and verifies(new)
    Webhook.objects.update(old_secret_until=hook["created_at"])
    assert verifies(new)
    with pytest.raises(WebhookVerificationError):
        verifies(old)


def test_a_move_makes_no_query_about_webhooks(ann, bo, add):
    add()
    table = Table.start("pebbles", ann, bo)
    with CaptureQueriesContext(connection) as queries:
        table.do(ann, "choose", count=1)
    assert len(queries) > 0
    assert not any("webhook" in each["sql"] for each in queries)


def test_the_backlog_watcher_rests_until_a_notice_and_makes_up_for_a_lost_one(
    ann, bo, campaign, add, monkeypatch, django_assert_num_queries
):
    clock, scheduled = [1000], []
    monkeypatch.setattr(backlog, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    told, deaf = backlog.BacklogWatcher(scheduled.append), backlog.BacklogWatcher(scheduled.append)
    told.on_sweep()
    deaf.on_sweep()
    hook = add()
    table = Table.start("pebbles", ann, bo)
    clock[0] += 1
    with django_assert_num_queries(0):
        told.on_sweep()
    told.on_messages([Advanced(table.id, campaign.pk, 1, True)])
    told.on_sweep()
    deaf.on_sweep()
    assert scheduled == [[hook["id"]]]
    clock[0] += backlog.SECONDS_BETWEEN_ROUNDS
    deaf.on_sweep()
    assert scheduled == [[hook["id"]]] * 2
