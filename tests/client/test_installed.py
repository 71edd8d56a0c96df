"""The client's wheel, in an environment that holds nothing else, against real servers."""

import os
import re
import shlex
import subprocess
import sys
import venv
from multiprocessing.pool import ThreadPool

import pytest
from wicked_table_client import Client

from tests.support.processes import PATIENCE, Process
from tests.support.server import ROOT, wicked_table

pytestmark = pytest.mark.long

SOURCE = ROOT / "clients/python"
BOT, PRACTICE, *TOUR = re.findall(r"```python\n(.*?)```", (SOURCE / "README.md").read_text(), re.DOTALL)
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
WITH_RELAY = {"WICKED_SETTINGS": "tests.browser.table.relay_site"}
NOTING_BOT = BOT.replace(
    "    return at_random(snapshot)",
    """    move = at_random(snapshot)
    offer = next(each for each in snapshot["offers"] if each["id"] == move["offer"])
    if offer["type"] == "take":
        print("takes", snapshot["id"], min(move["args"]["count"], snapshot["view"]["pile"]), flush=True)
    return move""",
)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    subprocess.run([*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", folder, SOURCE], check=True)
    venv.create(folder / "env", symlinks=True)
    python, pins = folder / "env/bin/python", ["--constraint", ROOT / "requirements-dev.txt"]
    subprocess.run(
        [*PIP, "--python", python, "install", "--no-compile", *pins, *folder.glob("*.whl")], check=True
    )
    [packages] = folder.glob("env/lib/*/site-packages")
    assert (packages / "wicked_table_client/py.typed").exists()
    assert not (packages / "django").exists()
    return python


class Script(Process):
    def __init__(self, python, folder, code, **variables):
        super().__init__(folder / "script.log")
        self.command, self.variables = [python, "-I", "-c", code], variables

    def start(self):
        self.launch(self.command, cwd=self.log_path.parent, env=os.environ | self.variables)
        return self


def test_the_readmes_bot_plays_each_table_that_it_is_given_until_its_token_is_revoked(
    python, server, tmp_path
):
    assert len(BOT.splitlines()) <= 15
    group = server.group("ann")
    bot = Client(server.url, group.owner.token).campaigns.add_bot(group.campaign, "Goat")
    seats = [{"user": bot["username"]}, {"bot": "steady"}]
    with Script(python, tmp_path, BOT, WICKED_SITE=server.url, WICKED_TOKEN=bot["token"]) as script:
        for _ in range(2):
            session = group.start("pebbles", seats=seats, bot_delay=0)
            script.wait_until(lambda session=session: group.owner.snapshot(session)["result"])
        Client(server.url, bot["token"]).account.log_out()
        assert script.process.wait(PATIENCE) == 1
    assert "Refused" in script.log.splitlines()[-1]


def test_the_readmes_tour(python, server, tmp_path):
    ann = server.account()
    with Script(python, tmp_path, "\n".join(TOUR), WICKED_SITE=server.url) as script:
        script.wait_until_it_says("shows the code")
        ann.post(f"oauth/requests/{re.search(r'user_code=(.{9})', script.log)[1]}/", approve=True)
        assert script.process.wait(PATIENCE) == 0, script.log
    for said in ["Scores: {'winners'", "['The Well']", "400 malformed {'title'", "It is dry."]:
        assert said in script.log
    assert len(script.log.splitlines()) > 10
    assert [each["name"] for each in ann.every("tokens/")] == ["tests"]


def test_the_readmes_function_practises_in_the_simulator_and_a_seed_repeats(python, tmp_path):
    talkative = PRACTICE.replace("    for offer", "    print('Thinking')\n    for offer")
    program = shlex.join([str(python), "-I", "-c", talkative])
    flags = ["simulate", "board", "--games", 1, "--seats", 3, "--points-to-win", 1, "--program", program]
    first, second = (wicked_table(tmp_path / "data", *flags) for _ in range(2))
    assert (first.stdout, first.stderr.count("Thinking")) == (second.stdout, second.stderr.count("Thinking"))
    assert "Thinking" in first.stderr


def test_a_bot_and_a_watcher_survive_kill_9_with_no_move_or_event_lost_or_doubled(python, servers, tmp_path):
    server = servers(**WITH_RELAY)
    group = server.group("ann")
    client, seats = Client(server.url, group.owner.token), [{"user": group.owner.username}] * 2
    tables = [group.start("relay", seats=seats, legs=6), group.start("pebbles", seats=seats, pile=60)]
    variables = {"WICKED_SITE": server.url, "WICKED_TOKEN": group.owner.token}

    def watched(session):
        return [
            (each["snapshot"]["id"], event["id"])
            for each in client.sessions.watch(session)
            for event in each["events"]
        ]

    # Threads of this kind do not keep the tests from ending, should a stream never end.
    with ThreadPool(2) as pool, Script(python, tmp_path, NOTING_BOT, **variables) as bot:
        live = pool.map_async(watched, tables)
        for _ in range(2):
            bot.wait_until_it_says("takes", bot.log.count("takes") + 3)
            server.kill()
            server.start()
        seen = live.get(PATIENCE)
    assert bot.log.count("trying again") >= 2

    logs = {row["id"]: [*client.sessions.events(row["id"])] for row in client.sessions.list(group.campaign)}
    assert len(logs) == 8
    for session, log in logs.items():
        took = [str(event["data"]["count"]) for event in log if event["type"].endswith("took")]
        assert took == re.findall(rf"takes {session} (\d)", bot.log)
        assert [id for at, id in seen[0] + seen[1] if at == session] == [event["id"] for event in log]
    assert sorted(watched(tables[0])) == sorted(seen[0]), "A late watcher gets the children too."
