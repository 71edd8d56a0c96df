"""The examples, the tutorial and the try-it page, against a real server."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot
from tests.support.processes import PATIENCE, program, wait_for
from tests.support.server import ROOT

pytestmark = pytest.mark.long

ENVIRONMENT = {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}", "PYTHONUTF8": "1"}
QUICK = {"story": {}, "board": {"points_to_win": 1}, "combat": {"rounds": 1}}
RELEASED_PLAYER = ROOT / "tests/compat/format-1-b72abc2/player.py"
PICTURED = {"story": "waiting for", "board": "(-6,0) . . . . . X X X . . . 1 1", "combat": "   A B C D"}


@contextmanager
def example(name, *arguments, token=None):
    with subprocess.Popen(
        [sys.executable, "-I", "-S", ROOT / "examples" / name, *arguments],
        env=ENVIRONMENT | ({"WICKED_TOKEN": token} if token else {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        alarm = threading.Timer(3 * PATIENCE, process.kill)
        alarm.start()
        try:
            yield process
        finally:
            alarm.cancel()
            process.kill()


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


def test_the_tutorial_makes_a_first_move_in_five_requests(server):
    program("curl")
    commands = re.search(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    after = 'curl -sS "$API/sessions/$SESSION/events/" -H "$AUTH"'
    done = subprocess.run(
        [program("bash"), "-eo", "pipefail", "-c", commands + after],
        env=ENVIRONMENT | {"SITE": server.url},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(re.findall(r"(?m)(^|\$\()post ", commands)) == 5
    assert "Moved. The session is at step 2." in done.stdout
    assert re.search('"seq":2,"type":"[^"]*mov[^"]*"', done.stdout)


@pytest.mark.parametrize("game", QUICK)
def test_the_player_plays_to_a_result(game, server):
    group = server.group("ann", "bo")
    ann, bo = group.people
    seats = [{"user": each.username} for each in (ann, bo, ann)][: 2 if game == "combat" else 3]
    session = group.start(game, seats=seats, **QUICK[game])
    with (
        example("player.py", server.url, session, token=ann.token) as first,
        example("player.py", server.url, session, token=bo.token) as second,
    ):
        wait_for(lambda: (now := ann.snapshot(session))["seq"] > 25 or now["result"], "some play")
        ann.http.post(f"sessions/{session}/end/")
        said = [each.communicate()[0] for each in (first, second)]
    assert (first.returncode, second.returncode) == (0, 0), said
    assert all(len(each.splitlines()) > 1 and "Winners: " in each for each in said), said
    assert ann.snapshot(session)["result"]


def test_the_player_follows_children_and_the_released_one_plays_a_child(server):
    group = server.group("ann")
    ann = group.owner
    expedition = group.start("expedition", stops=6, bot_delay=0)
    child = ann.answer(expedition, "vote")["child"]
    with example(RELEASED_PLAYER, server.url, child, token=ann.token) as released:
        assert "Winners: " in released.communicate()[0]
    assert ann.snapshot(child)["result"]

    expedition = group.start("expedition", stops=6, bot_delay=0)
    with example("player.py", server.url, expedition, token=ann.token) as player:
        said = player.communicate()[0]
    assert player.returncode == 0 and said.count("Winners: ") == 1, said
    fights = [
        each for each in ann.every(f"campaigns/{group.campaign}/sessions/") if each["parent"] == expedition
    ]
    assert fights and {each["status"] for each in fights} == {"finished"}
    assert ann.snapshot(expedition)["result"]


def test_the_terminal_follows_a_child_and_comes_back(server):
    group = server.group("ann")
    ann = group.owner
    expedition = group.start("expedition", bot_delay=0)
    child = ann.answer(expedition, "vote")["child"]
    with example("terminal.py", server.url, expedition, token=ann.token) as process:
        typist = Typist(process)
        assert PICTURED["combat"] in typist.read()
        ann.post(f"sessions/{child}/end/")
        ann.offer(expedition, "vote")
        assert "Choose the way" in typist.type(""), typist.screen
        typist.type("quit")
        assert process.wait(PATIENCE) == 0, typist.screen


def test_the_player_stops_at_a_closed_lobby_and_explains_a_wrong_call(server):
    group = server.group("ann")
    group.owner.post(f"sessions/{(lobby := group.lobby('board'))}/end/")
    for token, said in ((group.owner.token, "closed without a result"), (None, "WICKED_TOKEN=...")):
        with example("player.py", server.url, lobby, token=token) as player:
            assert said in player.communicate()[0]


def test_the_player_looks_again_after_a_409_and_repeats_itself_after_a_429(server):
    group = server.group("ann")
    ann, commands = group.owner, []
    session = group.start("pebbles", seats=[{"user": ann.username}] * 2)

    class Obstacle(BaseHTTPRequestHandler):
        def do_GET(self, body=None):
            headers = {"Content-Type": "application/json"}
            if body and len(commands) <= 2:
                status, content = (409, 429)[len(commands) - 1], b"{}"
            else:
                reply = ann.http.request(self.command, server.url + self.path, content=body, headers=headers)
                status, content = reply.status_code, reply.content
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *args):
            pass

        def do_POST(self):
            commands.append(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_GET(commands[-1])

    with serving(Obstacle) as url, example("player.py", url, session, token="unused") as player:
        assert "Winners: " in player.communicate()[0]
    assert commands[0] != commands[1] == commands[2]


class Typist:
    """Reads the terminal client's screen up to each prompt, and types as someone in a hurry would."""

    def __init__(self, process):
        self.process, self.screen = process, ""

    def read(self, until="> "):
        shown = ""
        while not shown.endswith(until) and (character := self.process.stdout.read(1)):
            shown += character
        self.screen += shown
        return shown

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.read()

    def hurry(self, shown, moves):
        """Takes the first of everything, and skips what it may."""
        while shown.endswith("> ") and (moves := moves - shown.endswith("\n> ")) >= 0:
            if shown.endswith("\n> ") and "* 1." not in shown:
                time.sleep(0.05)
                shown = self.type("")
            else:
                least = re.search(r"\[(-?\d+) to -?\d+\]> $", shown)
                shown = self.type("" if "to skip)" in shown.splitlines()[-1] else least[1] if least else "1")
        return shown


@pytest.mark.parametrize("game", QUICK)
def test_a_person_plays_in_the_terminal(game, server):
    group = server.group("ann")
    ann = group.owner
    session = group.start(game, seats=[{"user": ann.username}] * (2 if game == "combat" else 3))
    with example("terminal.py", server.url, token=ann.token) as process:
        typist = Typist(process)
        assert "The Tuesday Cave" in typist.read()
        assert "from 1 to 1" in typist.type("7")
        assert PICTURED[game] in typist.type("1")
        assert typist.type("view").count("\n") > 8
        assert "! " in typist.type("say")
        assert typist.hurry(typist.type("say Hello"), moves=10).endswith("\n> "), typist.screen
        typist.type("quit")
        assert process.wait(PATIENCE) == 0, typist.screen
    assert ann.snapshot(session)["seq"] >= 8, typist.screen
    assert f"| {ann.every(f'sessions/{session}/events/')[-1]['text']}" in typist.screen
    assert ann.get(f"sessions/{session}/chat/")["results"][0]["words"] == "Hello"


def test_the_terminal_logs_in_by_a_link_and_plays_to_the_end(server):
    group = server.group("ann")
    session = group.start("pebbles", seats=[{"user": group.owner.username}] * 2)
    with example("terminal.py", server.url, session) as process:
        typist = Typist(process)
        code = re.search(r"the code (\S+)\.", typist.read(until="\n"))[1]
        group.owner.post(f"oauth/requests/{code}/", approve=True)
        assert "Winners: " in typist.hurry(typist.read(), moves=500), typist.screen


def test_the_overlay_follows_a_table_from_another_origin(server, pages):
    group = server.group("ann", "bo", "cy")
    session = group.start("story")
    token = group.owner.post("tokens/", name="overlay", scopes=["read"])["token"]
    with serving(partial(SimpleHTTPRequestHandler, directory=ROOT / "examples")) as url:
        page = pages(server, f"{url}/overlay.html#site={server.url}&session={session}&token={token}")
    expect(page.locator("#seats li")).to_have_count(3)
    group.play(session, until=lambda snapshot: snapshot["seq"] > 8)
    events = group.owner.every(f"sessions/{session}/events/", **{"as": "public"})
    expect(page.locator("#log li").last).to_have_text(events[-1]["text"])
    expect(page.get_by_role("status")).to_contain_text("Waiting for")
    screenshot(page, "overlay")


def test_the_try_it_page_sends_requests_by_cookie_and_by_token(server, pages):
    ann, bo = server.group("ann", "bo").people
    page = pages(ann, "/api/v1/docs/")
    page.get_by_role("heading", name="Error codes").wait_for()
    screenshot(page, "reference", full_page=False)
    page.get_by_text("Each game's view").click()
    page.locator("summary", has_text="BoardView").click()
    page.get_by_text("What a webhook is sent").click()
    expect(page.get_by_text("timestamp", exact=True)).to_be_visible()
    screenshot(page, "shapes", full_page=False)
    page.get_by_label("Find a request").fill("make campaign")
    page.locator("#make_campaign > summary").press("Enter")
    form = page.get_by_role("form", name="Try: Make campaign")
    form.get_by_label("Body").fill('{"name": "Tried"}')
    form.get_by_role("button", name="Send").click()
    expect(form.get_by_role("status")).to_have_text("201")
    assert_accessible(page)
    assert_fits_a_phone(page)
    screenshot(page, "trying")
    page.get_by_label("Token", exact=True).fill(bo.token)
    form.get_by_label("Body").fill('{"name": "By token"}')
    form.get_by_role("button", name="Send").click()
    expect(form.get_by_label("The reply")).to_contain_text("By token")
    assert "Tried" in {each["name"] for each in ann.every("campaigns/")}
    assert "By token" in {each["name"] for each in bo.every("campaigns/")}
