"""What earlier releases wrote still opens, and plays on. Every folder `format-*` is tried."""

import json
import lzma
import re
import sqlite3
from contextlib import closing

import pytest

from campaigns.archive.services.manifest import FORMAT
from tests.compat.freeze import PASSWORD, folder_of
from tests.support import sample
from tests.support.client import Account, Group, web_client
from tests.support.fixtures import Servers
from tests.support.searching import words_found
from tests.support.server import DATABASE

FOLDERS = sorted(folder_of(FORMAT).parent.glob("format-*"))
FIRST_FORMAT = [folder for folder in FOLDERS if folder.name.split("-")[1] == "1"]
OUTSIZE_DECK = 1_000
every_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_every_format_has_a_frozen_sample():
    assert [n for n in range(1, FORMAT + 1) if not folder_of(n).is_dir()] == []


class Returning(Group):
    def __init__(self, campaign, *people):
        self.owner, self.campaign, self.people = people[0], campaign, people
        listed = self.owner.every(f"campaigns/{campaign}/sessions/")
        self.sessions = {each["number"]: each["id"] for each in listed}

    def look_back(self):
        for number, session in self.sessions.items():
            snapshot = self.owner.snapshot(session)
            assert bool(snapshot["result"]) == (number < sample.STORY)
            assert self.owner.every(f"sessions/{session}/events/")
            assert self.owner.get(f"sessions/{session}/", at=1)["view"] or number == sample.LOBBY
        book = self.owner.http.get(f"campaigns/{self.campaign}/book/markdown/").text
        assert "I pay in laces" in book
        assert "The winner brings snacks" in book

    def play_on(self):
        ann, bo, cy = self.people
        story, race, fight = (self.sessions[each] for each in (sample.STORY, sample.RACE, sample.FIGHT))

        assert ann.snapshot(race)["view"]["vote"]["yours"][0]["vote"] == "yea"
        bo.answer(race, "vote", {"vote": "absent"})
        notes = cy.answer(race, "vote", {"vote": "absent"})["view"]["position"]["notes"]
        assert "Everybody hums" in str(notes)

        assert bo.snapshot(fight)["view"]["hands"][0]["face_down"]
        assert bo.snapshot(fight)["view"]["scene"]["stack"][0]["card"] == "Grim Resolve"
        ann.answer(fight, "table.resume")
        assert bo.answer(fight, "pass")["view"]["scene"]["stack"] == []

        assert "I climb the tongue" in str(ann.snapshot(story)["view"]["turn"])
        for session in (story, race, fight):
            ann.post(f"sessions/{session}/end/")
            self.play(session, until=lambda snapshot: snapshot["result"])
            last = ann.snapshot(session)["seq"]
            assert {each["seq"] for each in ann.every(f"sessions/{session}/events/")} >= {1, last}
            assert [ann.get(f"sessions/{session}/", at=seq)["seq"] for seq in (2, last - 1)] == [2, last - 1]
        assert {each["played"] for each in ann.every("standings/", campaign=self.campaign)} == {2}


def add_outsize_deck(database):
    """A copy of the sample's own deck, with numbers that only the first release would store."""
    with closing(sqlite3.connect(database)) as stored, stored:
        stored.row_factory = sqlite3.Row

        def copy(table, row, **changes):
            values = {**row, "id": None, **changes}
            marks = ", ".join("?" * len(values))
            stored.execute(f"INSERT INTO {table} VALUES ({marks})", [*values.values()])

        [deck] = stored.execute("SELECT * FROM decks_deck WHERE NOT builtin")
        [version] = stored.execute("SELECT * FROM decks_deckversion")
        copy("decks_deck", deck, id=OUTSIZE_DECK, key="0" * 12, name="Outsize", luck=99_999, hold=40)
        for track in stored.execute(
            "SELECT * FROM decks_decktrack WHERE deck_id = ?", [deck["id"]]
        ).fetchall():
            copy("decks_decktrack", track, deck_id=OUTSIZE_DECK)
        loose = [{"card": {"name": "Dash"}, "copies": 5_000}]
        contents = json.dumps(json.loads(version["contents"]) | {"armor": 99_999, "loose": loose})
        keys = json.dumps(json.loads(version["keys"]) | {"loose": ["box-dash"]})
        copy("decks_deckversion", version, deck_id=OUTSIZE_DECK, contents=contents, keys=keys)
        stored.execute(
            f"INSERT INTO decks_deckcard (deck_id, card_id, copies) VALUES ({OUTSIZE_DECK}, 1, 5000)"
        )


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def upgraded(request, tmp_path_factory, migrated_database):
    """The group, back on a server that was started on their frozen database."""
    with Servers(tmp_path_factory, migrated_database) as servers:
        data_dir = servers.data_dir()
        (data_dir / DATABASE).write_bytes(lzma.decompress((request.param / "site.sqlite3.xz").read_bytes()))
        if request.param in FIRST_FORMAT:
            add_outsize_deck(data_dir / DATABASE)
        url, people = servers(data_dir=data_dir).url, []
        with web_client(f"{url}/api/v1/") as http:
            for name in ("ann", "bo", "cy"):
                login = http.post("tokens/", json={"username": name, "password": PASSWORD, "name": "tests"})
                people.append(Account(url, name, login.json()["token"]))
        yield Returning(people[0].every("campaigns/")[0]["id"], *people)


def test_a_released_database_is_indexed_again(upgraded):
    found = [words_found(upgraded.owner, upgraded.campaign, query) for query in ("TONG", "sna")]
    assert found == [{"tongue"}, {"snacks"}]


def test_the_cast_of_a_released_database_has_pages_that_links_and_lines_find(upgraded):
    pages = upgraded.owner.every("pages/", campaign=upgraded.campaign)
    cast = [*upgraded.owner.every("characters/"), *upgraded.owner.every("npcs/")]
    assert {each["name"] for each in cast} <= {each["title"] for each in pages}
    troll = next(each for each in pages if each["title"] == "Troll")
    upgraded.owner.post("pages/", campaign=upgraded.campaign, title="Bridge", body="Kept by [[troll]].")
    assert "Bridge" in str(upgraded.owner.get(f"pages/{troll['id']}/")["mentions"])
    assert "Troll" in str(upgraded.owner.get(f"campaigns/{upgraded.campaign}/find/", q="trol")["results"][0])


@pytest.mark.parametrize("upgraded", FIRST_FORMAT, ids=lambda folder: folder.name, indirect=True)
def test_a_database_of_the_first_release_with_any_numbers_is_mended(upgraded):
    deck = upgraded.owner.get(f"decks/{OUTSIZE_DECK}/")
    assert (deck["luck"], deck["armor"], deck["hold"], deck["size"]) == (32_767, None, 40, 15 + 999)
    restored = upgraded.owner.post(f"decks/{OUTSIZE_DECK}/restore/", {"version": 1})
    assert (restored["armor"], restored["size"]) == (32_767, 15 + 999)


def test_a_frozen_database_migrates_opens_and_plays_on(upgraded):
    upgraded.look_back()
    upgraded.play_on()


@every_format
@pytest.mark.parametrize("kind", ["server", pytest.param("scaled_server", marks=pytest.mark.long)])
def test_an_operators_frozen_archive_imports_by_command_and_plays_on(folder, kind, request):
    server = request.getfixturevalue(kind)
    if kind == "scaled_server":
        request.getfixturevalue("worker")
    said = server.run("import", folder / "operator.zip").stdout
    codes = {name: code for code, name in re.findall(r"/join/(\S+)/  (\w+)", said)}
    people = [server.account(name) for name in ("mo", "jo", "flo")]
    for person, name in zip(people, ("Ann", "Bo", "Cy"), strict=True):
        person.post(f"invites/{codes[name]}/accept/")
    group = Returning(re.search(r"/campaigns/(\S+)/", said)[1], *people)
    group.look_back()
    group.play_on()


@every_format
def test_a_members_frozen_archive_imports_over_http_and_replays(folder, server):
    mo = server.account("mo")
    reply = mo.http.post("campaigns/import/", content=(folder / "member.zip").read_bytes())
    assert (reply.status_code, reply.json()["name"], reply.json()["closed_sessions"]) == (
        201,
        "The Tuesday Cave",
        4,
    )
    Returning(reply.json()["id"], mo).look_back()
    again = mo.http.get(f"campaigns/{reply.json()['id']}/export/").content
    assert mo.http.post("campaigns/import/", content=again).status_code == 201
