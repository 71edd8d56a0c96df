import socket
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.services.crowd import Crowd
from tests.support.client import Socket

pytestmark = pytest.mark.long
PING_AND_PATIENCE = 40


def deaf_socket(server, account, session):
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.connect(("127.0.0.1", server.port))
    headers = {"Authorization": f"Bearer {account.token}"}
    # With no room in its queue, the library takes no bytes from the link until someone reads.
    return Socket(server.url, session, "", headers, sock=link, max_queue=0, ping_interval=None)


def assert_cut_off(deaf):
    with pytest.raises(ConnectionClosed) as closed:
        deaf.next("the end")
    assert closed.value.rcvd.code == 4408


def test_a_client_that_never_reads_is_cut_off_holds_up_nobody_and_can_catch_up(own_server):
    """One sits at a busy table, until too much waits for it; the other at a quiet one, and misses a ping."""
    with Crowd(own_server, pause=0.5) as crowd:
        ann = crowd.owner
        busy, quiet = crowd.group.start("pebbles"), crowd.group.start("pebbles")
        with deaf_socket(own_server, ann, busy) as flooded, deaf_socket(own_server, ann, quiet) as idle:
            began = time.monotonic()
            with ann.socket(busy) as talker:
                talker.next("update")
                for _ in range(250):
                    offer = next(each for each in talker.snapshot["offers"] if each["type"] == "boast")
                    seq = talker.answer(offer, {"text": "🐐" * 4000})["seq"]
                    talker.until(lambda snapshot, seq=seq: snapshot["seq"] == seq)
            assert_cut_off(flooded)
            assert flooded.snapshot["seq"] < seq
            with ann.socket(busy, f"after={flooded.snapshot['seq']}") as again:
                assert again.next("update")["snapshot"] == talker.snapshot
            time.sleep(max(0, began + PING_AND_PATIENCE + 10 - time.monotonic()))
            assert_cut_off(idle)
        crowd.audit()
    assert "Traceback" not in own_server.log
