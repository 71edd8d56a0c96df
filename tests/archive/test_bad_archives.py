import codecs
import json
import re
from datetime import timedelta
from functools import cache, reduce
from operator import getitem
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from campaigns.archive import api
from campaigns.archive.services import dry_run, importing, zip_reader
from campaigns.archive.services.manifest import MANIFEST, file_of
from campaigns.models import Campaign, Step
from campaigns.play import store
from tests.support import sample
from tests.support.archives import (
    archive_of,
    bring_in,
    census,
    download,
    frozen,
    rows_in,
    unzipped,
    upload,
    zipped,
)
from tests.support.tables import run_due

MEMBERS = file_of("campaigns.member")
FILES = cache(lambda: unzipped(frozen()))


def refusal(person, data):
    person.api.get("me/")
    before = census()
    reply = upload(person, data)
    assert reply.status_code in (400, 413), reply.content
    assert census() == before
    return reply.json()["detail"]


def with_files(changes):
    return zipped({name: content for name, content in (FILES() | changes).items() if content is not None})


def with_a_flipped_bit():
    data = zipped(FILES(), ZIP_STORED)
    return data.replace(b"We got out", b"We got oup")


BAD_FILES = {
    "has no body": lambda: b"",
    "is not a zip": lambda: b"<!doctype html>",
    "This zip is damaged or cut short": lambda: frozen()[:-300],
    "recap.jsonl is damaged": with_a_flipped_bit,
    "It has no wicked-table.json": lambda: zipped({"holiday.jpg": b""}),
    "It holds another zip": lambda: zipped({"cave.zip": frozen()}),
    "several archives": lambda: with_files({f"copy/{MANIFEST}": b"{}"}),
    "unusual compression": lambda: zipped({MANIFEST: b"{}"}, ZIP_BZIP2),
    "far more files": lambda: zipped({f"{n:0>60000}": b"" for n in range(80)}),
    "its format is 99": lambda: with_files({MANIFEST: b'{"format": 99, "all": "new"}'}),
    "cannot be read as JSON": lambda: with_files({MANIFEST: b'{"a":' + b"[" * 100_000}),
    "it holds “pets.dragon”": lambda: archive_of({"campaigns.campaign": [{}], "pets.dragon": [{}]}),
    "it holds “campaigns.token”": lambda: archive_of({"campaigns.campaign": [{}], "campaigns.token": [{}]}),
    "exactly one campaign": lambda: archive_of({"campaigns.campaign": [{}, {}]}),
    "member.jsonl is missing": lambda: with_files({MEMBERS: None}),
    "has 1 rows, where it should have 5": lambda: with_files({MEMBERS: FILES()[MEMBERS].splitlines()[0]}),
    "many more lines": lambda: with_files({MEMBERS: b"\n" * 5_000_000}),
    "A row may be 4 MB": lambda: with_files({MEMBERS: b"a" * 5_000_000}),
    "10,000 members at most": lambda: archive_of(
        {"campaigns.campaign": [{}], "campaigns.member": [{}] * 10_001}
    ),
    "1,000 sessions with no score at most": lambda: archive_of(
        {"campaigns.campaign": [{}], "campaigns.gamesession": [{}] * 1001}
    ),
    "member.jsonl cannot be read as UTF-8": lambda: with_files({MEMBERS: FILES()[MEMBERS] + b"\xe9"}),
    "its `id` should be 1": lambda: with_files({MEMBERS: b"\n".join(FILES()[MEMBERS].splitlines()[::-1])}),
    "holds no game states": lambda: archive_of(rows_in(frozen()), holds="public"),
}


def test_a_file_that_is_no_sound_archive_is_refused_with_the_reason(olga):
    for reason, make in BAD_FILES.items():
        assert reason in refusal(olga, make())


def test_an_upload_is_limited_as_sent_and_as_unpacked(olga, monkeypatch):
    assert (api.Import.max_body_bytes, zip_reader.UNPACKED_BYTES) == (100 * 2**20, 2**30)
    monkeypatch.setattr(importing, "UNPACKED_BYTES", 2**30 // 1000)
    assert "GB at most" in refusal(olga, with_files({MEMBERS: b" " * 2_000_000}))
    monkeypatch.setattr(api, "UPLOAD_BYTES", 1000)
    assert "MB at most" in refusal(olga, frozen())


TAMPERINGS = [
    ("campaigns.campaign", "name", " ", "cannot be blank"),
    ("campaigns.campaign", "game_options", {"board": 3}, "`game_options`"),
    ("campaigns.member", "user", 1, "a field “user”"),
    ("campaigns.member", "name", "A\0", "NUL"),
    ("campaigns.member", "name", "A" * 101, "at most 100"),
    ("campaigns.member", "role", "emperor", "not one of its choices"),
    ("campaigns.member", "number", 2, "repeat or contradict"),
    ("campaigns.member", "number", 2**31 - 1, "number is impossible"),
    ("campaigns.member", "created_at", "9999-12-31T23:59:59-12:00", "date is impossible"),
    ("campaigns.gamesession", "host", 6, "no such member"),
    ("campaigns.gamesession", "host", 0, "no such member"),
    ("campaigns.gamesession", "game", "chess", "needs the game “chess”"),
    ("campaigns.gamesession", "seq", 500, "should have 500 steps"),
    ("campaigns.step", "seq", 1, "is missing"),
    ("campaigns.step", "snapshot.game_version", 99, "newer release"),
    ("campaigns.step", "snapshot.table.host", 77, "not a member"),
    ("campaigns.step", "snapshot.table.paused_at", 1e300, "impossible time"),
    ("campaigns.step", "snapshot.table.undo_points", [[1, 1, True, 1]] * 13, "could undo more than"),
    ("campaigns.step", "snapshot.state", {"scene": 1}, "step.jsonl"),
    (
        "campaigns.step",
        "events",
        [{"id": "1", "type": "a", "audience": [1], "text": "", "data": {}}],
        "holders",
    ),
    ("campaigns.result", "best_loved", [1], "`best_loved`"),
    ("campaigns.privatedata", "data", {"ask": 3}, "session 6"),
    ("characters.setting", "races", [], "setting.jsonl"),
    ("characters.character", "ranks", {"clumsy": 99}, "Give ranks"),
    ("characters.entry", "dice", json.loads("[" * 40 + "]" * 40), "32 deep"),
    ("characters.entry", "text", "\ufdd0t1\ufdd1" * 501, "more than 500 texts"),
    ("house_rules.houseproposal", "kind", "punish", "only a punishment answers a violation"),
    ("decks.card", "effects", [{"type": "wish"}], "`effects`"),
]


@pytest.mark.parametrize(("label", "path", "value", "reason"), TAMPERINGS, ids=lambda each: str(each)[:24])
def test_a_tampered_row_is_refused_with_its_place_and_leaves_nothing(olga, label, path, value, reason):
    rows = rows_in(frozen())
    holder, (*above, name) = rows[label][1 if label == "campaigns.step" else 0], path.split(".")
    for each in above:
        holder = holder[each]
    holder[name] = value
    assert reason in refusal(olga, archive_of(rows))


UNPLAYABLE = [
    (sample.STORY, ("turn", "rounds"), []),
    (sample.RACE, ("position", "players", 0, "area"), 99),
    (sample.RACE, ("position", "players", 1, "pieces", 0), "nowhere"),
    (sample.FIGHT, ("scene", "characters", 0, "at"), [99, 99]),
]


@pytest.mark.parametrize(("session", "path", "value"), UNPLAYABLE, ids=str)
def test_a_game_of_the_right_shape_that_silence_or_its_ending_would_break_is_refused(
    olga, session, path, value
):
    rows = rows_in(frozen())
    *_, last = (step for step in rows["campaigns.step"] if step["session"] == session)
    reduce(getitem, path[:-1], last["snapshot"]["state"])[path[-1]] = value
    place = f"session {session}|rows/campaigns.step.jsonl, row {rows['campaigns.step'].index(last) + 1}"
    assert re.search(f"damaged in ({place}): its parts do not fit", refusal(olga, archive_of(rows)))


def test_a_map_of_a_million_squares_is_refused_before_it_is_worked_out(olga):
    rows = rows_in(frozen())
    *_, last = (step for step in rows["campaigns.step"] if step["session"] == sample.FIGHT)
    last["snapshot"]["state"]["scene"]["map"]["rows"] = ["." * 1000] * 1000
    assert "1,000 squares at most" in refusal(olga, archive_of(rows))


def test_a_pool_of_a_million_dice_in_an_old_step_is_not_worked_out_for_ever(olga):
    rows = rows_in(frozen())
    states = (step["snapshot"]["state"] for step in rows["campaigns.step"])
    next(state["turn"] for state in states if (state.get("turn") or {}).get("rank"))["rank"] = 10**6
    assert upload(olga, archive_of(rows)).status_code in (201, 400)


def test_no_position_that_real_play_reached_is_taken_for_damage(olga):
    steps = Step.objects.filter(session__campaign=bring_in(olga, frozen())).select_related("session")
    played = [each for step in steps if (each := store.position_at(step.session, step.seq)).state is not None]
    assert {each.game.name for each in played} == {"story", "board", "combat"}
    for position in played:
        dry_run.play_out(position)


def test_an_archive_that_a_desktop_unpacked_edited_and_zipped_again_reads_the_same(olga, di):
    files = {"Cave/": b"", "Cave/.DS_Store": b"\0", f"__MACOSX/Cave/{MANIFEST}": b"\0"}
    for name, content in reversed(unzipped(frozen("member")).items()):
        files[f"Cave/{name}".replace("/", "\\")] = (
            codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n\r\n").rstrip()
        )
    bring_in(olga, zipped(files, ZIP_STORED))
    bring_in(di, frozen("member"))
    books = [download(each, "book/markdown").partition(b"## Contents")[2] for each in (olga, di)]
    assert books[0] == books[1] != b""


def test_an_import_is_unseen_until_it_ends_and_one_whose_process_died_is_cleared_away(olga, monkeypatch):
    olga.api.get("me/")
    before = census()

    def die(*args):
        assert (Campaign.objects.count(), olga.api.get("campaigns/").json()["results"]) == (2, [])
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(importing.imported_sessions, "seat_session", die)
        patch.setattr(importing, "_discard", lambda campaign_id: None)
        upload(olga, frozen())
    run_due(timedelta(minutes=14))
    assert census() != before
    run_due(timedelta(minutes=16))
    assert census() == before


@pytest.mark.parametrize(
    ("row", "patch", "reason"),
    [
        (0, [], "the row before is not the step before"),
        (1, [{"op": "remove", "path": "/state/nowhere/0"}], "does not fit the step before"),
        (1, [{"op": "add", "path": "/table/seats/99", "value": 1}], "does not fit the step before"),
        (1, [{"op": "add", "path": "/table/more"}], "does not fit the step before"),
        (1, [{"op": "copy", "from": "/table", "path": "/state"}], "'copy'"),
        (1, [], "that of another step"),
    ],
    ids=range(6),
)
def test_a_bad_patch_is_refused_with_its_place(olga, row, patch, reason):
    rows = rows_in(frozen())
    rows["campaigns.step"][row]["snapshot"] = patch
    said = refusal(olga, archive_of(rows))
    assert f"step.jsonl, row {row + 1}" in said and reason in said
