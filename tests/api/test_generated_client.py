"""A client that openapi-python-client writes from the served file."""

import importlib
import random
import subprocess
import sys
import uuid

import pytest

from tests.support.forms import fill
from tests.support.processes import wait_for
from tests.support.server import ROOT

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def generated(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "schema.json").write_bytes(server.account().http.get("schema/").content)
    (folder / "config.yaml").write_text((ROOT / "examples/generator.yaml").read_text() + "post_hooks: []")
    command = (
        "generate --path schema.json --config config.yaml --meta none --output-path wicked --fail-on-warning"
    )
    done = subprocess.run(
        [sys.executable, "-m", "openapi_python_client", *command.split()],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[:6000]
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"wicked.{name}")


@pytest.mark.parametrize("game", ["story", "board", "combat"])
def test_it_plays_a_session_to_its_result(game, generated, server):
    models, ann, rng = generated("models"), server.account(), random.Random(0)
    client = generated("client").AuthenticatedClient(server.url, ann.token, httpx_args={"trust_env": False})

    def call(operation, *path, **more):
        reply = generated(f"api.{operation}").sync(*path, client=client, **more)
        assert not isinstance(reply, models.Problem), reply
        return reply

    def answer(offer):
        args = models.OtherCommandArgs.from_dict(fill(offer.schema.to_dict(), rng))
        body = models.CommandBody(offer=offer.id, key=uuid.uuid4().hex, args=args)
        return call("sessions.send_command", snapshot.id, body=body)

    def ready():
        now = call("sessions.get_session", snapshot.id)
        return now if now.result or any(offer.awaited for offer in now.offers) else None

    campaign = ann.post("campaigns/", name="Generated")["id"]
    seats = [models.SeatRequest(user=ann.username)] * (2 if game == "combat" else 3)
    snapshot = call("sessions.open_session", campaign, body=models.NewSession(game=game, seats=seats))
    for step in range(1000):
        if (snapshot := wait_for(ready, "an offer or a result")).result:
            break
        assert not isinstance(snapshot.view, dict | models.OtherGameView)
        if step == 30:
            call("sessions.end_session", snapshot.id)
        else:
            answer(rng.choice([offer for offer in snapshot.offers if offer.awaited]))
    assert len(snapshot.result.scores) == len(snapshot.seats)
    events = call("sessions.list_events", snapshot.id).results
    assert {type(each.data) for each in events}.isdisjoint({dict, models.OtherEventData})
    assert all(each.data.to_dict()["type"] == each.type_ for each in events)

    newer = models.SessionEvent.from_dict(events[0].to_dict() | {"data": {"type": "goat"}, "mood": "calm"})
    assert isinstance(newer.data, models.OtherEventData)
