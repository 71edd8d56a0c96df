"""kill -9 on each side of every commit from a child's last move to its parent's next."""

import httpx
import pytest

from tests.support.client import command_for
from tests.support.processes import wait_for

pytestmark = pytest.mark.long

SETTINGS = {"WICKED_SETTINGS": "tests.services.dying_site"}
STEPS = ["took", "table.scored", "table.child_ended", "table.child_opened"]
POINTS = [f"{kind} {moment}" for kind in STEPS for moment in ("before", "after")]


def send(server, person, session, kind, **args):
    """As a client does: again with the same key, if the server went away."""
    command = command_for(person.offer(session, kind), args)
    try:
        person.post(f"sessions/{session}/commands/", command)
    except httpx.TransportError:
        server.kill()
        server.start()
        person.post(f"sessions/{session}/commands/", command)


def play_a_leg(server, group, parent, point, revive):
    ann, bo = group.people
    child = ann.snapshot(parent)["child"]
    for person in (ann, bo):
        person.answer(child, "choose", {"count": 3})
    (order := server.data_dir / "die").write_text(point)
    send(server, bo, child, "take", count=3)
    if point.split()[0] in STEPS[1:3]:
        wait_for(lambda: not order.exists(), point)
        revive()
    send(server, ann, parent, "go")
    assert not order.exists(), f"nothing died at {point}"


def check(server, group, parent, legs):
    snapshot = group.owner.snapshot(parent)
    assert [(each["number"], each["winners"]) for each in snapshot["view"]["ended"]] == [
        (number, [1]) for number in range(1, legs + 1)
    ]
    types = [event["type"] for event in group.owner.every(f"sessions/{parent}/events/")]
    assert types[2:] == ["table.child_opened", "table.child_ended"] * legs + ["table.child_opened"]
    assert server.sql("SELECT count(*) FROM campaigns_gamesession") == [(legs + 2,)]
    assert server.sql("SELECT count(*) FROM campaigns_result") == [(legs,)]


def relay_at(server):
    group = server.group("ann", "bo")
    parent = group.start("relay", legs=9)
    group.owner.answer(parent, "go")
    return group, parent


def test_the_outcome_arrives_once_wherever_the_embedded_server_dies(servers):
    server = servers(**SETTINGS)
    group, parent = relay_at(server)

    def revive():
        server.process.wait(60)
        server.kill()
        server.start()

    for point in POINTS:
        play_a_leg(server, group, parent, point, revive)
    check(server, group, parent, len(POINTS))


def test_the_outcome_arrives_once_wherever_a_worker_dies(database_url, redis, servers):
    server = servers(DATABASE_URL=database_url, REDIS_URL=redis.url, **SETTINGS)
    servers.worker(server)
    group, parent = relay_at(server)
    # Celery replaces a child process that dies, and the work comes back when its lease runs out.
    for point in POINTS[2:6]:
        play_a_leg(server, group, parent, point, lambda: None)
    check(server, group, parent, 4)
