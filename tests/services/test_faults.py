"""Faults under load. After each: every acknowledged command is there exactly once, every client has
converged, and every deadline and score has fired once. `Crowd.audit` checks all that."""

import os
import random
import resource
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.services.crowd import Crowd
from tests.support.client import command_for, web_client
from tests.support.processes import wait_for
from tests.support.server import DATABASE

pytestmark = pytest.mark.long


def health(server):
    with web_client(server.url) as http:
        reply = http.get("/healthz")
    assert (reply.status_code, reply.json()["status"]) in [(200, "ok"), (503, "down")]
    return reply.json()


def kill_again_and_again(server, crowd, times):
    rng = random.Random(1)
    for _ in range(times):
        crowd.wait_for_moves(rng.randint(1, 8))
        time.sleep(rng.random() / 20)
        server.kill()
        server.start()


@pytest.mark.timeout(1200)
def test_fifty_kills_of_the_embedded_server_lose_nothing(own_server):
    with Crowd(own_server, pause=0.01, silent_piles=(4, 10, 20, 40, 400)) as crowd:
        kill_again_and_again(own_server, crowd, 50)
        crowd.audit()
    assert own_server.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in own_server.log


def test_kills_of_one_web_process_of_two_lose_nothing(scaled_server, worker, servers):
    other = servers.beside(scaled_server)
    with Crowd(scaled_server, other, pause=0.03) as crowd:
        kill_again_and_again(other, crowd, 8)
        crowd.audit()
    assert "Traceback" not in scaled_server.log + other.log + worker.log


def test_a_worker_killed_in_the_middle_of_scoring_leaves_the_score_to_the_next(scaled_server, worker):
    server = scaled_server
    with Crowd(server, silent_piles=(400,)) as crowd:
        [session] = crowd.silent
        crowd.wait_for_deadlines()
        # Standings are the last thing that scoring writes, so it stops here with all the rest written.
        with psycopg.connect(server.variables["DATABASE_URL"]) as obstacle:
            obstacle.execute("LOCK TABLE campaigns_standing")
            crowd.owner.post(f"sessions/{session}/end/")
            stuck = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'campaigns_standing'::regclass"
            [(backend,)] = wait_for(lambda: server.sql(stuck), "scoring to be under way")
            written = f"SELECT 1 FROM pg_locks WHERE pid = {backend} AND mode = 'RowExclusiveLock'"
            assert server.sql(f"{written} AND relation = 'campaigns_result'::regclass")
            worker.kill()
        crowd.wait_for_moves()
        assert crowd.owner.snapshot(session)["result"] is None
        assert server.sql("SELECT * FROM campaigns_result") == []
        wait_for(lambda: health(server)["worker"] == "down", "the worker to be missed")
        worker.start()
        crowd.audit()
        assert health(server)["status"] == "ok"


def test_play_goes_on_while_redis_is_down_and_everyone_catches_up(scaled_server, worker, redis, servers):
    other = servers.beside(scaled_server)
    with Crowd(scaled_server, other) as crowd:
        for _ in range(2):
            redis.kill()
            assert health(other)["redis"] == "down"
            crowd.wait_for_moves(5)
            redis.start()
            wait_for(lambda: health(other)["worker"] == "ok", "the worker to come back")
            crowd.wait_for_moves_by_everyone_at_the_first_table()
        crowd.audit()
        assert crowd.total(lambda client: client.put_off) == 0
        assert {client.connections for client in crowd.clients} == {1}


def test_sockets_outlast_a_minute_of_silence_and_then_a_restart_of_redis(scaled_server, redis, servers):
    other = servers.beside(scaled_server)
    group = scaled_server.group("ann", "bo", "cy")
    ann, bo, cy = group.people
    session = group.start("pebbles")
    with ann.at(other.url).socket(session) as socket:
        seq = socket.next("update")["snapshot"]["seq"]
        end = time.monotonic() + 60
        while time.monotonic() < end:
            assert socket.read() == {"type": "heartbeat", "seq": seq}
        assert "Lost the link" not in other.log
        bo.answer(session, "choose")
        # It comes by Redis, and not because a heartbeat found the gap.
        assert socket.read()["type"] == "update"
        redis.kill()
        cy.answer(session, "choose")
        redis.start()
        assert socket.until(lambda snapshot: snapshot["seq"] == seq + 2)["waiting_for"] == [0]


def test_a_crash_and_a_restart_of_postgresql_lose_nothing(scaled_server, worker, postgres, servers):
    other = servers.beside(scaled_server)
    with Crowd(scaled_server, other, pause=0.03) as crowd:
        for end in (postgres.crash, postgres.stop):
            before = crowd.total(lambda client: client.put_off)
            end()
            assert health(other)["database"] == "down"
            wait_for(
                lambda n=before: crowd.total(lambda client: client.put_off) > n, "a command to be put off"
            )
            postgres.start()
            crowd.wait_for_moves_by_everyone_at_the_first_table()
        crowd.audit()
        assert health(other)["status"] == "ok"


def commands_put_off(crowd, table):
    """Boasts until the database has no room for one by REST, nor for one by socket, and returns those two."""
    wait_for(lambda: crowd.total(lambda client: client.put_off) > 5, "the crowd's commands to be put off")
    ann, bo, _ = crowd.group.people

    def by_rest():
        command = command_for(ann.offer(table, "boast"))
        return ann.http.post(f"sessions/{table}/commands/", json=command).status_code == 503 and command

    def by_socket():
        socket.send({"type": "command", **(command := command_for(bo.offer(table, "boast")))})
        return socket.next("ack", "refused").get("problem", {}).get("code") == "unavailable" and command

    with bo.socket(table) as socket:
        return [(ann, wait_for(by_rest, "a 503")), (bo, wait_for(by_socket, "a refusal"))]


def assert_they_go_through_now(crowd, table, put_off):
    seq = crowd.owner.snapshot(table)["seq"]
    replies = [who.post(f"sessions/{table}/commands/", command) for who, command in put_off]
    assert [reply["seq"] for reply in replies] == [seq + 1, seq + 2]


def test_a_full_sqlite_database_puts_commands_off_and_acknowledges_none_that_it_lost(own_server):
    """The cap is on the size of this one process's files, so commits fail as on a full disk."""
    pid, no_cap = own_server.process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)
    with Crowd(own_server, pause=0.03) as crowd:
        table = crowd.group.start("pebbles")
        own_server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        cap = os.path.getsize(own_server.data_dir / DATABASE) + 100_000
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (cap, no_cap[1]))
        put_off = commands_put_off(crowd, table)
        assert crowd.owner.snapshot(crowd.sessions[0])["status"] == "playing"
        resource.prlimit(pid, resource.RLIMIT_FSIZE, no_cap)
        assert_they_go_through_now(crowd, table, put_off)
        crowd.audit()
    assert own_server.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_full_postgresql_database_puts_commands_off_too(scaled_server, worker):
    """PostgreSQL has no quota, so past a size a trigger raises its `disk_full` at the commit."""
    with Crowd(scaled_server, pause=0.03) as crowd:
        table = crowd.group.start("pebbles")
        [(cap,)] = scaled_server.sql("SELECT pg_relation_size('campaigns_step') + 16384")
        scaled_server.sql(f"""
            CREATE FUNCTION quota() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF pg_relation_size('campaigns_step') > {cap} THEN RAISE disk_full; END IF; RETURN NULL;
            END $$;
            CREATE CONSTRAINT TRIGGER quota AFTER INSERT ON campaigns_step
                INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION quota()""")
        put_off = commands_put_off(crowd, table)
        scaled_server.sql(
            "CREATE OR REPLACE FUNCTION quota() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'"
        )
        assert_they_go_through_now(crowd, table, put_off)
        crowd.audit()


def test_writers_the_sweeper_and_backups_share_one_sqlite_file(own_server):
    with Crowd(own_server, games=["pebbles"] * 4 + ["story", "board"], pause=0.01) as crowd:
        with ThreadPoolExecutor(2) as pool:
            made = list(pool.map(lambda _: own_server.run("backup").stdout, range(4)))
        assert len(set(made)) == 4
        crowd.audit()
        assert crowd.total(lambda client: client.put_off) == 0
    assert "locked" not in own_server.log
    assert "Traceback" not in own_server.log
