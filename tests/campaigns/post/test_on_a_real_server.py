"""With the real sweeper and the real time."""

import time
from datetime import datetime
from uuid import UUID

import pytest

from tests.support.processes import wait_for

SHORT = 3


def defaults(person, session):
    return [each for each in person.every(f"sessions/{session}/events/") if each["type"] == "table.defaulted"]


@pytest.mark.long
def test_a_restart_keeps_one_deadline_and_a_pause_and_settles_what_fell_due_once(own_server):
    group = own_server.group("ann", "bo")
    ann = group.owner
    running, paused, falling = (group.start("pebbles", "post", clock=3600) for _ in range(3))
    ann.answer(paused, "table.pause")
    before = [ann.snapshot(each) for each in (running, paused)]
    ann.answer(falling, "choose")
    hurried = ann.answer(falling, "table.pace", {"pace": "post", "clock": SHORT})
    deadline = hurried["deadline"]
    own_server.kill()
    [(steps,)] = own_server.sql(f"SELECT seq FROM campaigns_gamesession WHERE id = '{UUID(falling).hex}'")
    assert steps == hurried["seq"]
    wait_for(lambda: time.time() > datetime.fromisoformat(deadline).timestamp(), "the deadline to pass")
    own_server.start()
    wait_for(lambda: defaults(ann, falling), "the default")
    # Its short clock runs on, so Ann's turn may have run out as well by now.
    assert [each["seat"] for each in defaults(ann, falling)][:2] in ([1], [1, 0])
    assert [ann.snapshot(each) for each in (running, paused)] == before
    assert (before[0]["deadline"] is None, before[1]["status"]) == (False, "paused")


def test_a_forgotten_tab_does_not_keep_the_one_mail_from_coming(servers, postbox):
    server = servers(WICKED_MAIL_URL=f"smtp://127.0.0.1:{postbox.port}", WICKED_NOTICE_GRACE=1)
    group = server.group("ann", "bo")
    ann = group.owner
    ann.patch("me/", email="ann@example.org", password=ann.password)
    ann.post("me/confirm-address/")
    assert ann.http.post(postbox.link("/confirm/")).status_code == 200
    session = group.lobby("pebbles", "post")
    for person in group.people:
        person.answer(session, "table.sit")
    with ann.socket(session) as tab:
        ann.answer(session, "table.start")
        tab.until(lambda snapshot: 0 in snapshot["waiting_for"])
        wait_for(lambda: len(postbox.letters) > 1, "the notice")
    assert postbox.subjects() == ["Confirm your address", "Your turn"]
    assert postbox.link("/sessions/") == f"{server.url}/sessions/{session}/"
