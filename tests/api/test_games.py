"""What real games send, against the file."""

import json
import random

import pytest
from websockets.sync.client import connect

from tests.support.contract import closed_document, document, faults, named, resolved
from tests.support.forms import fill
from tests.support.menus import menu_faults
from tests.support.processes import PATIENCE
from tests.support.tables import Table, run_due

pytestmark = pytest.mark.long

GAMES = ["story", "board", "combat", "expedition"]


def union(name, index):
    return document()["components"]["schemas"][name][index]


def check_both_forms(value, name):
    assert faults(value, named(name)) == []
    assert faults(value, named(name), file=closed_document) == []


def check_snapshot(snapshot):
    check_both_forms(snapshot, "Snapshot")
    # The union ends in a member that takes anything, so the game's own member is asked too.
    if snapshot["view"] is not None:
        assert faults(snapshot["view"], union("GameView", "x-by-game")[snapshot["game"]]) == []


def check_event(event):
    assert faults(event["data"], union("EventData", "x-by-type")[event["type"]]) == []
    check_both_forms(event, "SessionEvent")


def check_offer(game, offer, rng):
    by_type = union("CommandArgs", "x-by-offer-type")
    typed = by_type["table" if offer["type"].startswith("table.") else game][offer["type"]]
    args = fill(offer["schema"], rng, optional=0.5)
    assert faults(args, typed, exact=not offer["type"].startswith("table.")) == [], offer["type"]
    assert set(resolved(typed).get("required", ())) <= set(offer["schema"]["properties"])
    assert list(menu_faults(offer)) == []
    exact = closed_document()["components"]["schemas"][f"{game.title()}ArgsByOffer"]["properties"][
        offer["type"]
    ]
    fields = offer["schema"]["properties"]
    assert set(fields) <= set(resolved(exact, closed_document())["properties"])
    if args.get("aloud"):
        args = {name: value for name, value in args.items() if not fields[name].get("x-aloud")}
    assert faults(args, exact, file=closed_document) == []


def play_checking(table, people, steps, seed):
    rng = random.Random(seed)
    for _ in range(steps):
        run_due()
        waiting = (snapshot := table.snapshot(people[0]))["waiting_for"]
        if not waiting:
            break
        person = table.people[snapshot["seats"][waiting[0]]["user"]]
        check_snapshot(snapshot := table.snapshot(person))
        for offer in snapshot["offers"]:
            check_offer(snapshot["game"], offer, rng)
        free = [
            each for each in snapshot["offers"] if each["type"][:6] != "table." and each["type"] != "concede"
        ]
        offer = rng.choice([each for each in free if each["awaited"] or rng.random() < 0.2])
        table.do(person, offer, **fill(offer["schema"], rng))
    table.end(people[0])
    check_snapshot(table.play(seed=seed))
    for person in people:
        for event in table.events(person):
            check_event(event)


@pytest.mark.parametrize("steps", [25, pytest.param(400, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", GAMES)
def test_snapshots_offers_and_events_of_random_play_are_as_described(game, steps, ann, bo, cy, settings):
    settings.WICKED_RATE_LIMITS = False
    play_checking(Table.start(game, ann, bo, cy), [ann, bo, cy], steps, seed=steps)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("story", dict.fromkeys(["tribal_warfare", "level_down", "hardcore_pvp", "real_dice"], True)),
        ("combat", {"tempo": "brisk", "encounter": "The Rat Cellar", "monsters": "@cy"}),
    ],
)
def test_so_are_those_of_the_optional_rules(game, options, ann, bo, cy, settings):
    settings.WICKED_RATE_LIMITS = False
    play_checking(Table.start(game, ann, bo, cy, **options), [ann, bo, cy], 60, seed=0)


def test_so_are_those_of_a_story_written_together_with_an_interlude(ann, bo, cy):
    table = Table.start("story", ann, bo, cy, together=True, interludes=True)

    def checked_until(wanted):
        def there(snapshot):
            check_snapshot(snapshot)
            for offer in snapshot["offers"]:
                check_offer("story", offer, random.Random(0))
            return wanted(snapshot["view"])

        table.play(there)

    checked_until(lambda view: view["turns"] and view["may_declare"])
    table.do(ann, "interlude", game="combat", stakes="The hat")
    check_offer("story", table.offer(bo, "agree"), random.Random(0))
    check_snapshot(waiting := table.do(bo, "agree", agree=True))
    child = Table(waiting["child"], [ann, bo, cy])
    check_snapshot(child.play())
    checked_until(lambda view: view["may_declare"])
    for event in table.events(ann):
        check_event(event)


@pytest.mark.parametrize("game", GAMES)
def test_a_lobby_is_as_described(game, ann):
    table = Table.start(game, host=ann, lobby=True)
    check_snapshot(snapshot := table.do(ann, "table.sit"))
    for offer in snapshot["offers"]:
        check_offer(game, offer, random.Random(0))
    games = ann.api.get(f"campaigns/{snapshot['campaign']}/games/").json()["results"]
    check_both_forms(summary := next(each for each in games if each["name"] == game), "GameSummary")
    documented = closed_document()["components"]["schemas"][f"{game.title()}GameOptions"]
    assert summary["options_schema"]["properties"].keys() == documented["properties"].keys()


def test_an_event_of_a_new_type_fits_and_a_broken_one_of_a_known_type_does_not():
    assert faults({"type": "goat_appeared", "horns": 2}, named("EventData")) == []
    assert faults({"type": next(iter(union("EventData", "x-by-type"))), "seat": {}}, named("EventData")) != []


@pytest.mark.parametrize("game", GAMES)
def test_the_frames_of_a_real_socket_are_as_described(game, server):
    group = server.group("ann", "bo", "cy")
    session = group.start(game)
    seen = set()
    with group.owner.socket(session, "with=chat,presence") as socket:
        socket.until(lambda snapshot: True)
        socket.send({"type": "typing"})
        socket.send({"type": "command", "offer": "gone", "args": {}, "key": "a"})
        group.owner.post(f"sessions/{session}/chat/", words="Hello")
        group.play(session, until=lambda snapshot: snapshot["seq"] > 5 or snapshot["child"])
        pause = group.owner.offer(session, "table.pause")
        socket.send({"type": "command", "offer": pause["id"], "args": {}, "key": "b"})
        while not seen >= {"update", "ack", "refused", "chat", "presence"}:
            frame = socket.read()
            assert not (frame["type"] == "heartbeat" and "heartbeat" in seen), f"only {seen} came"
            seen.add(frame["type"])
            assert faults(frame, union("ServerFrame", "x-by-type")[frame["type"]]) == []
            check_both_forms(frame, "ServerFrame")
            if frame["type"] == "update":
                check_snapshot(frame["snapshot"])


def test_so_are_those_of_the_accounts_socket(server):
    ann = (group := server.group("ann")).owner
    address = f"{ann.url.replace('http', 'ws', 1)}/ws/v1/me/?with=tables"
    with connect(address, additional_headers={"Authorization": f"Bearer {ann.token}"}, proxy=None) as socket:
        seen = set()
        while not seen >= {"turns", "your_turn", "table"}:
            check_both_forms(frame := json.loads(socket.recv(PATIENCE)), "ServerFrame")
            if not seen:
                group.start("board", seats=[{"user": ann.username}] * 3)
            assert not (frame["type"] == "heartbeat" and "heartbeat" in seen), f"only {seen} came"
            seen.add(frame["type"])
