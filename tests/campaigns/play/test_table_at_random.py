"""Everyone presses everything, the Table's own offers included, in every game."""

import json
import random

import pytest

from campaigns.models import GameSession
from campaigns.play.adapter import adapters
from campaigns.play.sessions import who_is
from campaigns.play.viewing import SnapshotCache, Viewer, Window
from tests.support.forms import fill
from tests.support.tables import Table, run_due

pytestmark = pytest.mark.long


@pytest.mark.parametrize("game", adapters())
def test_every_offer_is_accepted_and_no_id_comes_back(game, ann, bo, cy, di):
    rng = random.Random(game)
    people = [ann, bo, cy, di]
    table = Table.start(game, host=ann, lobby=True)
    seen = {person: (set(), set()) for person in people}
    statuses, snapshot_cache = set(), None
    for _ in range(90):
        run_due()
        person = rng.choice(people)
        snapshot = table.snapshot(person)
        # Sockets keep parts of a snapshot from step to step.
        window = Window(GameSession.objects.get(pk=table.id), snapshot_cache)
        shown = {each: window.latest(Viewer(who_is(each.member))) for each in people}
        assert json.loads(bytes(shown[person])) == snapshot
        snapshot_cache = (
            SnapshotCache(window.session, window.snapshot_cache)
            if rng.random() < 0.2
            else window.snapshot_cache
        )
        statuses.add(snapshot["status"])
        ids, (was_open, closed) = {offer["id"] for offer in snapshot["offers"]}, seen[person]
        assert len(ids) == len(snapshot["offers"]) and not ids & closed
        seen[person] = ids, closed | (was_open - ids)
        if snapshot["status"] == "playing":
            assert bool(snapshot["waiting_for"]) != bool(snapshot["child"])
        if offers := snapshot["offers"]:
            eager = {"table.start": 30, "table.resume": 30, "table.sit": 4}
            weights = [eager.get(offer["type"], 6 if offer["awaited"] else 1) for offer in offers]
            [offer] = rng.choices(offers, weights)
            table.do(person, offer, **fill(offer["schema"], rng))
    assert {"lobby", "playing"} <= statuses
