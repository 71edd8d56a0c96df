"""The long poll, and the one socket for a whole account."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import PATIENCE, wait_for


def test_a_long_poll_returns_with_the_first_event_that_i_may_see(server):
    ann, bo = (group := server.group("ann", "bo")).people
    session = group.start("pebbles")
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(ann.get, f"sessions/{session}/events/", after=1, wait=50)
        bo.answer(session, "choose")
        assert ann.get(f"sessions/{session}/events/", after=1, wait=1) == {"results": [], "next": None}
        assert not poll.done()
        bo.answer(session, "boast", {"text": "Wake up"})
        assert [event["type"] for event in poll.result()["results"]] == ["boasted"]


def test_a_long_poll_refuses_at_once_what_a_plain_one_would(server):
    group = server.group("ann", "bo")
    events = f"sessions/{group.start('pebbles')}/events/?after=1"
    assert server.account("olga").http.get(f"{events}&wait=50").status_code == 404
    assert "60 seconds" in group.owner.http.get(f"{events}&wait=61").json()["detail"]


def test_waiting_polls_hold_no_threads(server):
    group = server.group("ann", "bo")
    session = group.start("pebbles")
    status = f"/proc/{server.process.pid}/status"

    def threads():
        with open(status) as lines:
            return next(int(line.split()[1]) for line in lines if line.startswith("Threads:"))

    before = threads()
    with ThreadPoolExecutor(40) as pool:
        polls = [
            pool.submit(group.owner.get, f"sessions/{session}/events/", after=1, wait=50) for _ in range(40)
        ]
        group.owner.get(f"sessions/{session}/events/", after=1, wait=2)
        wait_for(lambda: threads() < before + 10, "the polls to let go of their threads")
        assert not any(poll.done() for poll in polls)
        group.owner.answer(session, "boast")
        assert all(poll.result()["results"] for poll in polls)


def test_an_unchanged_snapshot_is_a_304(server):
    ann = (group := server.group("ann", "bo")).owner
    session = group.start("pebbles")
    known = {"If-None-Match": ann.http.get(f"sessions/{session}/").headers["ETag"]}
    assert ann.http.get(f"sessions/{session}/", headers=known).status_code == 304
    ann.answer(session, "choose")
    assert ann.http.get(f"sessions/{session}/", headers=known).status_code == 200


def test_an_accounts_socket_announces_each_turn_once_until_its_token_is_revoked(server):
    ann, bo = (group := server.group("ann", "bo")).people
    token = bo.post("tokens/", username=bo.username, password=bo.password, name="phone")
    site = f"localhost:{server.port}"
    with connect(f"ws://{site}/ws/v1/me/", proxy=None) as socket:

        def read():
            while (frame := json.loads(socket.recv(PATIENCE)))["type"] == "heartbeat":
                pass
            return frame

        socket.send(json.dumps({"type": "auth", "token": token["token"]}))
        assert read() == {"type": "turns", "turns": []}
        session = group.start("pebbles")
        assert [turn["session"] for turn in read()["turns"]] == [session]
        assert read()["turn"]["url"] == f"http://{site}/sessions/{session}/"
        ann.answer(session, "boast")
        bo.answer(session, "choose")
        assert read() == {"type": "turns", "turns": []}
        bo.delete(f"tokens/{token['id']}/")
        with pytest.raises(ConnectionClosed) as closed:
            read()
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4403, "token_revoked")


@pytest.mark.long
def test_a_server_that_stops_answers_its_long_polls_and_does_not_wait_for_them(own_server):
    ann = (group := own_server.group("ann", "bo")).owner
    events = f"sessions/{group.start('pebbles')}/events/"
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(ann.get, events, after=1, wait=50)
        ann.get(events, after=1, wait=1)
        own_server.stop()
        assert poll.result() == {"results": [], "next": None}
    assert "ERROR" not in own_server.log
