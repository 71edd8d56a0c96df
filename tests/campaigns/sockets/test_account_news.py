"""What `/ws/v1/me/` tells besides turns, and why a socket says that it closed."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from campaigns.access import Actor
from campaigns.kernel import Refusal
from campaigns.people.services import tokens
from campaigns.sockets.auth import AccessCheck, authenticate_socket
from tests.support.client import Account
from tests.support.processes import PATIENCE


def listen(account, query=""):
    address = f"{account.url.replace('http', 'ws', 1)}/ws/v1/me/{query}"
    return connect(address, additional_headers={"Authorization": f"Bearer {account.token}"}, proxy=None)


def heard(socket, kind):
    while (frame := json.loads(socket.recv(PATIENCE)))["type"] != kind:
        assert frame["type"] in ("heartbeat", "turns", "your_turn")
    return frame


def closing(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_it_tells_of_a_lobby_a_request_for_consent_and_a_result_if_asked_to(server):
    ann, bo = (group := server.group("ann", "bo")).people
    with listen(bo, "?with=tables,consents") as socket, listen(bo) as released:
        session = group.lobby("pebbles")

        def table():
            told = heard(socket, "table")["table"]
            assert told["session"] == session
            return told["status"], told["seats"], told["scored"]

        assert table() == ("lobby", [], False)
        bo.answer(session, "table.sit")
        assert table() == ("lobby", [0], False)
        ann.answer(session, "table.sit")
        ann.answer(session, "table.start")
        assert table() == ("playing", [0], False)
        for person in (ann, bo):
            person.answer(session, "choose")
        bo.answer(session, "take", {"count": 1})
        ann.answer(session, "grab")
        ann.answer(session, "table.undo")
        asked = heard(socket, "consent")["request"]
        bo.post(
            f"sessions/{asked['session']}/commands/", offer=asked["offer"], args={"agree": True}, key="yes"
        )
        ann.post(f"sessions/{session}/end/")
        while not (told := heard(socket, "table")["table"])["scored"]:
            pass
        assert told["winners"] == bo.snapshot(session)["result"]["winners"]

        mistake = group.lobby("pebbles")
        assert heard(socket, "table")["table"]["session"] == mistake
        assert ann.http.delete(f"sessions/{mistake}/").status_code == 204
        assert heard(socket, "table_gone")["session"] == mistake

        last = group.start("pebbles")
        while heard(released, "your_turn")["turn"]["session"] != last:
            pass


def test_a_closing_socket_says_whether_its_token_or_its_place_has_gone(server):
    ann, bo = (group := server.group("ann", "bo")).people
    session, here = group.start("pebbles"), f"campaigns/{group.campaign}"
    made = ann.post(f"{here}/bots/", name="Clanker")
    bot = Account(ann.url, made["username"], made["token"])
    with bot.socket(session) as bots, bo.socket(session) as bos:
        bots.next("update"), bos.next("update")
        ann.post(f"{here}/bots/{made['number']}/token/")
        ann.delete(f"{here}/members/{bo.username}/")
        assert (closing(bots.raw), closing(bos.raw)) == ((4403, "token_revoked"), (4403, "not_found"))
    with listen(bot) as socket:
        assert closing(socket) == (4403, "token_revoked")


def test_a_token_that_has_run_out_is_told_from_a_revoked_one(ann, jump):
    _, secret = tokens.mint(Actor(ann.user), "brief", expires=timezone.now() + timedelta(hours=1))
    auth = authenticate_socket(secret, None)
    jump(7200)
    assert AccessCheck([auth]).why_not(auth) == "token_expired"
    with pytest.raises(Refusal) as refused:
        authenticate_socket(secret, None)
    assert refused.value.code == "token_expired"
