"""`wicked-table simulate GAME --program COMMAND`"""

import json
import shlex
import sys

import pytest

from config.cli import main
from tests.support.contract import closed_document, faults, named
from tests.support.menus import menu_faults
from tests.support.server import ROOT

GAMES = {
    "board": "--games 1 --seats 3 --points-to-win 2 --bots sprinter",
    "combat": "Fighter Cleric --against Rogue --fights 2 --tempo brisk --json",
    "expedition": "--heroes 2 --runs 1 --stops 6 --danger gentle --json",
}
PLAYER = """
import json, random, sys
sys.path.append(sys.argv[2])
from forms import fill
rng = random.Random(0)
with open(sys.argv[1], "wb") as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        if awaited := [offer for offer in json.loads(line)["snapshot"]["offers"] if offer["awaited"]]:
            offer = rng.choice(awaited)
            print(json.dumps({"offer": offer["id"], "args": fill(offer["schema"], rng)}), flush=True)
"""
READ = (
    "import json, sys, time\nread = lambda: json.loads(sys.stdin.buffer.readline())['snapshot']['offers']\n"
)


def simulate(game, flags, code, *arguments):
    """Returns the exit status, or the message that stands for it."""
    program = shlex.join([sys.executable, "-I", "-S", "-c", code, *map(str, arguments)])
    with pytest.raises(SystemExit) as exit:
        main(["simulate", game, *flags.split(), "--program", program])
    return exit.value.code


@pytest.fixture
def played(tmp_path, capsys):
    def play(game, flags):
        assert simulate(game, flags, PLAYER, tmp_path / "heard", ROOT / "tests/support") == 0
        frames = [json.loads(line) for line in (tmp_path / "heard").read_bytes().splitlines()]
        return frames, capsys.readouterr().out

    return play


def test_the_same_seed_plays_the_same_and_the_report_counts_what_the_program_was_told(played):
    frames, report = played("combat", GAMES["combat"])
    assert played("combat", GAMES["combat"]) == (frames, report)
    assert played("combat", GAMES["combat"] + " --seed 1")[0] != frames
    results = [frame["snapshot"]["result"] for frame in frames if not frame["snapshot"]["offers"]]
    assert len(results) == 2
    assert json.loads(report)["wins"] == sum(0 in result["winners"] for result in results)


def test_it_sees_only_its_own_hand_offers_and_secrets(played):
    frames, _ = played("combat", "Fighter --against Rogue --fights 1")
    snapshots, events = (
        [frame["snapshot"] for frame in frames],
        [e for frame in frames for e in frame["events"]],
    )
    assert {hand["seat"] for each in snapshots for hand in each["view"]["hands"]} == {0}
    assert {offer["seat"] for each in snapshots for offer in each["offers"]} == {0}
    assert {str(event["audience"]) for event in events} == {"public", "[0]"}
    assert len({event["id"] for event in events}) == len(events)


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_it_plays_each_game_to_its_result_and_is_sent_what_a_socket_would_send(game, played):
    frames, report = played(game, GAMES[game])
    for frame in frames:
        assert faults(frame, named("ServerFrame"), file=closed_document) == []
        assert [fault for offer in frame["snapshot"]["offers"] for fault in menu_faults(offer)] == []
    assert not any("\ufdd0" <= letter <= "\ufdef" for letter in json.dumps(frames, ensure_ascii=False))
    last = frames[-1]["snapshot"]
    assert report and last["game"] == game and last["result"]
    parents = {frame["snapshot"]["parent"] for frame in frames if frame["snapshot"]["game"] != game}
    assert parents == ({last["id"]} if game == "expedition" else set())


def test_a_races_view_gives_each_seats_start_and_goal(played):
    view = played("board", "--games 1 --seats 3 --points-to-win 1")[0][0]["snapshot"]["view"]
    assert set(view["position"]["players"][0]["pieces"]) == set(view["starts"][0])
    opposite = [{",".join(str(-int(n)) for n in at.split(",")) for at in start} for start in view["starts"]]
    assert [set(goal) for goal in view["goals"]] == opposite and len(opposite) == 3


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("sys.exit(3)", "exited with status 3 before it answered"),
        ("print('Thinking...')", "answered 'Thinking...' at step 2 of game 1. An answer is {"),
        ("sys.stdout.buffer.write(b'\\xff\\n')", "An answer is {"),
        ("print('[]')", "An answer is {"),
        ("print('x' * 2_000_000)", "more than 1 MB"),
        ("print(json.dumps({'offer': 'move'}))", "The open offers were 2-"),
        ("print(json.dumps({'offer': read()[0]['id'], 'args': {'goat': 1}}))", "and not `goat`"),
    ],
)
def test_a_program_that_fails_is_told_how(code, said):
    message = simulate("combat", "--fights 1", READ + code)
    assert message.startswith("wicked-table: The program ") and said in message


def test_a_program_that_hangs_or_never_moves_the_game_on_is_stopped():
    assert "no answer in 0.1 s" in simulate("combat", "--program-timeout 0.1", READ + "time.sleep(600)")
    dawdler = (
        "while offer := next(each for each in read() if each['type'] == 'show_hand'):\n"
        "    print(json.dumps({'offer': offer['id'], 'args': {'show': True}}), flush=True)"
    )
    assert "100 answers in a row" in simulate("combat", "Fighter Rogue", READ + dawdler)


def test_a_program_that_fails_after_the_last_game_fails_the_command(tmp_path):
    message = simulate(
        "combat", "--fights 1", PLAYER + "sys.exit(4)", tmp_path / "log", ROOT / "tests/support"
    )
    assert "status 4 after the last game" in message


def test_a_program_that_cannot_be_started_is_named():
    with pytest.raises(SystemExit, match="could not be started: no-such-goat"):
        main(["simulate", "board", "--program", "no-such-goat --fast"])
