from uuid import UUID

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.kernel.table.events import TableClaimed, TableOpened
from campaigns.models import GameSession, Step
from campaigns.play import history, log, store
from campaigns.play.compression import LONGEST_RUN
from campaigns.play.pipeline import sitting
from tests.support.api_calls import rolled_back
from tests.tinygame.rules import Pebbles


def test_paging_back_while_others_post_has_no_gap_and_no_repeat(table, ann, bo):
    for count in range(12):
        seq = table.do(ann, "boast", text=f"Boast {count}")["seq"]
    whole = [event["id"] for event in table.events(ann)]
    found, page = [], {"next": f"{table.path}events/?before={seq + 1}&limit=5"}
    while page["next"]:
        page = ann.api.get(page["next"]).json()
        found[:0] = [event["id"] for event in page["results"]]
        table.do(bo, "boast", text="Meanwhile")
    assert found == whole


def test_a_steps_events_never_straddle_pages(table, ann):
    page = ann.api.get(f"{table.path}events/?limit=1").json()
    assert [event["type"] for event in page["results"]] == ["table.opened", "table.started"]
    assert table.events(ann, "limit=1") == table.events(ann)
    assert table.events(ann, "after=4") == []


def test_a_page_of_events_takes_as_many_queries_however_many_texts(table, ann):
    counts = []
    for _ in range(2):
        for _ in range(5):
            table.do(ann, "boast", text="Again")
        with CaptureQueriesContext(connection) as queries:
            table.events(ann)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_chat_moves_no_seq_and_a_repeat_says_nothing_more(table, ann, sam):
    for _ in range(2):
        line = sam.api.post(f"{table.path}chat/", {"words": "<b>Go</b>", "key": "k"}).json()
    assert ann.api.get(f"{table.path}chat/").json()["results"] == [line]
    assert (line["name"], line["words"], table.snapshot(ann)["seq"]) == ("Sam", "<b>Go</b>", 4)
    assert "Go" not in ann.api.patch(f"{table.path}chat/{line['id']}/", {"hidden": True}).json()["words"]


def test_an_old_state_is_upgraded_as_it_loads(table):
    class Doubled(Pebbles):
        version = 2

        def upgrade(self, version, raw):
            return raw | {"pile": raw["pile"] * 2}

    stored = store.position_and_run(GameSession.objects.get(), 4)[1].snapshot
    assert log.unpack(Doubled(), stored).state.pile == 24


def test_a_state_from_a_newer_release_is_refused():
    with pytest.raises(log.NewerFormat):
        log.unpack(Pebbles(), msgspec.json.encode([1, 2, {}, {}]))


def test_any_step_of_a_long_log_is_read_from_one_run_and_takes_little_room(table):
    session, last = GameSession.objects.get(), 2 * LONGEST_RUN + 5
    for _ in range(2):
        with sitting(session.pk) as opened:
            for _ in range(LONGEST_RUN + 1):
                opened.take(lambda draft: draft.announce(TableClaimed()))
    store._recent.clear()
    for seq in (1, 5, LONGEST_RUN, LONGEST_RUN + 1, 2 * LONGEST_RUN, last):
        assert store.position_at(session, seq).table.seq == seq
        [step] = history.steps_between(session.pk, seq - 1, seq)
        assert step.events[0].id == f"{seq}.0"
    backwards = history.steps_between(session.pk, 0, last, backwards=True)
    assert [step.seq for step in backwards] == list(range(last, 0, -1))
    sizes = [len(each) for each in Step.objects.order_by("seq").values_list("snapshot", flat=True)]
    assert sum(sizes) / len(sizes) < sizes[0] / 5


def test_a_database_that_is_put_back_under_a_running_server_stays_readable(
    table, ann, django_capture_on_commit_callbacks
):
    def boast(words):
        with django_capture_on_commit_callbacks(execute=True):
            table.do(ann, "boast", text=words)

    with rolled_back():
        boast("Lost")
        boast("Lost too")
    for words in ("Kept", "Kept too", "And this"):
        with django_capture_on_commit_callbacks(execute=True), sitting(UUID(table.id)) as opened:
            opened.take(lambda draft, words=words: draft.announce(TableOpened(1, words)))
    store._recent.clear()
    assert [each["type"] for each in table.events(ann)[-3:]] == ["table.opened"] * 3
    assert table.snapshot(ann)["seq"] == 7
