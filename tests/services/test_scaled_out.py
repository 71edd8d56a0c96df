"""PostgreSQL, Redis, a real Celery worker and more than one web process."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from tests.support.client import command_for, web_client
from tests.support.fixtures import Servers
from tests.support.processes import wait_for
from tests.support.services import Redis


@pytest.fixture(scope="module")
def pair(postgres, migrated_postgres, migrated_database, tmp_path_factory):
    """Two web processes of one site."""
    with Servers(tmp_path_factory, migrated_database) as servers:
        redis = servers.run(Redis(tmp_path_factory.mktemp("redis")))
        first = servers(DATABASE_URL=postgres.new_database(migrated_postgres), REDIS_URL=redis.url)
        yield first, servers.beside(first)


def test_a_story_is_played_on_one_process_watched_on_another_and_scored_by_a_worker(pair, servers):
    first, second = pair
    group = first.group()
    session = group.start("story")

    def scenes():
        return group.owner.every("scenes/", campaign=group.campaign)

    with group.people[1].at(second.url).socket(session) as socket:
        group.play(session, until=lambda snapshot: snapshot["seq"] > 30 and scenes())
        group.owner.post(f"sessions/{session}/end/")
        group.play(session, until=lambda snapshot: snapshot["status"] == "finished")
        assert socket.until(lambda snapshot: snapshot["status"] == "finished")["result"] is None
        with web_client(first.url) as http:
            wait_for(lambda: http.get("/healthz").json()["worker"] == "down", "the score to be handed out")
            worker = servers.worker(first)
            result = socket.until(lambda snapshot: snapshot["result"])["result"]
            wait_for(lambda: http.get("/healthz").json()["worker"] == "ok", "the worker to be seen")
    logged = group.people[1].every(f"sessions/{session}/events/", after=0)
    assert [each["id"] for each in socket.events] == [each["id"] for each in logged]
    assert len(result["scores"]) == 4
    assert {result["scores"][seat] for seat in result["winners"]} == {max(result["scores"])}
    assert [row["played"] for row in group.owner.every("standings/", campaign=group.campaign)] == [1] * 4
    process = worker.process
    worker.stop()
    assert process.returncode == 0
    assert "Traceback" not in worker.log + first.log + second.log


def test_six_votes_at_once_through_two_processes_are_all_counted_and_tallied_once(pair):
    group = pair[0].group("ann", "bo", "cy", "di", "ed", "flo")
    session = group.start("board", "post")
    voters = [person.at(pair[n % 2].url) for n, person in enumerate(group.people)]
    caller = group.people[group.owner.snapshot(session)["waiting_for"][0]]
    caller.answer(session, "call_clear")
    with ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        sockets = [stack.enter_context(voter.socket(session)) for voter in voters]
        offers = [voter.offer(session, "vote") for voter in voters]
        together = Barrier(6)

        def vote(seat):
            together.wait(60)
            return sockets[seat].answer(offers[seat], {"vote": "yea" if seat < 3 else "nay"})

        acks = list(pool.map(vote, range(6)))
        assert [ack["type"] for ack in acks] == ["ack"] * 6
        assert len({ack["seq"] for ack in acks}) == 6
        last = max(ack["seq"] for ack in acks)
        for socket in sockets:
            socket.until(lambda snapshot: snapshot["seq"] == last)
    events = group.owner.every(f"sessions/{session}/events/", after=0)
    assert sorted(each["seat"] for each in events if each["type"] == "board_ballot_cast") == [*range(6)]
    [tally] = [each["data"]["tally"] for each in events if each["type"] == "board_vote_closed"]
    assert (tally["yea"], tally["nay"]) == ([0, 1, 2], [3, 4, 5])
    assert tally["die"] in range(1, 7)
    for socket in sockets:
        assert [each["data"]["tally"] for each in socket.events if "tally" in each["data"]] == [tally]


def test_one_command_sent_to_both_processes_at_once_has_one_effect(pair):
    group = pair[0].group("ann", "bo")
    session = group.start("pebbles")
    ways = [group.owner.at(server.url) for server in pair * 3]
    before = group.owner.snapshot(session)["seq"]
    command = command_for(group.owner.offer(session, "boast"))
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda way: way.post(f"sessions/{session}/commands/", command), ways))
    assert {reply["seq"] for reply in replies} == {before + 1}


@pytest.mark.long
def test_one_command_line_runs_several_web_processes_and_stops_them_all(database_url, redis, servers):
    logging = {"WICKED_LOG_LEVEL": "info", "WICKED_LOG_FORMAT": "json"}
    server = servers("--processes", 2, DATABASE_URL=database_url, REDIS_URL=redis.url, **logging)

    def answering():
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: web_client(server.url).get("/healthz").raise_for_status(), range(8)))
        lines = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
        return {line["pid"] for line in lines if line.get("route") == "/healthz"}

    wait_for(lambda: len(answering()) == 2, "both processes to answer")
    process = server.process
    server.stop()
    assert process.returncode == 0
    assert "Traceback" not in server.log
