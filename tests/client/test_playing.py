"""Whole games, on a real server."""

import pytest
from wicked_table_client import Client, Refused, at_random

from tests.support.processes import wait_for

pytestmark = pytest.mark.long


@pytest.fixture
def group(server):
    return server.group("ann")


@pytest.fixture
def client(server, group):
    with Client(server.url, group.owner.token) as client:
        yield client


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("story", 3, {}),
        ("board", 3, {}),
        ("combat", 2, {"rounds": 1}),
        ("expedition", 1, {}),
    ],
)
def test_moves_at_random_play_each_game_to_its_score(client, group, game, seats, options):
    session = group.start(game, seats=[{"user": group.owner.username}] * seats, bot_delay=0, **options)

    ended = []

    def choose(snapshot):
        # A story goes on until the table calls it a night, and a race at random for thousands of moves.
        if game in ("story", "board") and snapshot["seq"] >= 30 and not ended:
            ended.append(session)
            client.sessions.end(session)
        return at_random(snapshot)

    last = client.sessions.play(session, choose)
    assert (last["id"], last["result"].get("called_off", False)) == (session, False)


def test_a_refused_move_holds_up_only_its_own_table(client, group, caplog):
    seats = [{"user": group.owner.username}] * 2
    stuck, going = (group.start("pebbles", seats=seats) for _ in range(2))
    asked = []

    def choose(snapshot):
        asked.append(snapshot["id"])
        if snapshot["id"] == going and snapshot["view"]["pile"] <= 3:
            raise KeyboardInterrupt
        return at_random(snapshot) | ({"args": {"count": 99}} if snapshot["id"] == stuck else {})

    with pytest.raises(KeyboardInterrupt):
        client.play(choose)
    assert asked.count(stuck) <= asked.count(going)
    assert f"Passing over session {stuck}" in caplog.text


def test_a_watcher_that_is_far_behind_gets_every_event(server, client, group):
    seats = [{"user": group.owner.username}, *[{"bot": "steady"}] * 5]
    session = group.start("pebbles", seats=seats, pile=1000, bot_delay=0)
    while client.sessions.get(session)["seq"] < 220:
        wait_for(lambda: client.sessions.move(session, at_random))
    update = next(client.sessions.watch(session))
    log = [each["id"] for each in client.sessions.events(session) if each["seq"] <= update["snapshot"]["seq"]]
    assert [each["id"] for each in update["events"]] == log
    assert len(log) > 200
    with pytest.raises(Refused, match="403 not_found"):
        next(Client(server.url, server.account("olga").token).sessions.watch(session))
