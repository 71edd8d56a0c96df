import json
import re

import pytest

from campaigns.models import Step, Text
from campaigns.play.history import steps_between
from tests.support.tables import Table


def all_that_is_seen(table, person):
    seq = table.snapshot(person)["seq"]
    seen = [table.events(person), *(table.snapshot(person, f"at={at}") for at in range(1, seq + 1))]
    return re.sub(
        r'"(id": "[0-9a-f-]{36}|at": "[^"]+|title": "Session \d)"|"number": \d', "", json.dumps(seen)
    )


def test_two_games_that_differ_in_one_secret_look_the_same_to_everyone_else(ann, bo, sam):
    tables = [Table.start("pebbles", ann, bo) for _ in range(2)]
    for table, count in zip(tables, (1, 3), strict=True):
        table.do(bo, "choose", count=count)
    for person in (ann, sam):
        assert all_that_is_seen(tables[0], person) == all_that_is_seen(tables[1], person)
    assert all_that_is_seen(tables[0], bo) != all_that_is_seen(tables[1], bo)


def test_the_public_sight_is_a_spectators(table, ann, sam):
    public = table.snapshot(ann, "as=public")
    assert (public["you"], public["offers"], public["view"]) == ([], [], table.snapshot(sam)["view"])
    assert table.events(ann, "as=public") == table.events(sam)


@pytest.mark.parametrize(
    ("query", "status"), [("seat=1", 404), ("seat=x", 400), ("as=god", 400), ("at=99", 404), ("at=0", 404)]
)
def test_a_sight_that_is_not_yours_is_refused(table, ann, query, status):
    assert ann.api.get(f"{table.path}?{query}").status_code == status


def test_past_secrets_go_only_to_whoever_held_the_seat_then(table, ann, di):
    table.do(ann, "table.hand_over", to=f"member:{di.member.number}")
    assert [table.snapshot(each, "at=4")["view"]["lucky"] for each in (ann, di)] == [{"0": 2}, {}]
    assert ["chose" in [event["type"] for event in table.events(each)] for each in (ann, di)] == [True, False]


def test_the_steer_card_pauses_and_records_nobody(table, ann, bo, cy):
    offer = table.offer(bo, "table.steer")
    assert offer["id"] == table.offer(cy, "table.steer")["id"]
    assert [table.send(bo, offer, key="mine").json()["seq"] for _ in range(2)] == [5, 5]
    other = Table.start("pebbles", ann, bo, cy)
    for person in (ann, bo, cy):
        other.do(person, "choose", count=2)
    assert other.do(cy, "table.steer")["status"] == "paused"
    rows = Step.objects.filter(seq=5).values_list("member_number", "key", "fingerprint")
    assert list(rows) == [(None, "", "")] * 2
    first, second = (next(steps_between(each.id, 4, 5)).events for each in (table, other))
    assert first == second


def test_a_mended_text_changes_everywhere_and_says_so(table, ann, bo):
    seq = table.do(bo, "boast", text="I am the bets")["seq"]
    assert ann.api.patch(f"{table.path}texts/1/", {"words": "I am the worst"}).status_code == 403
    assert bo.api.patch(f"{table.path}texts/1/", {"words": "I am the best"}).status_code == 200
    boasted, mended = table.events(ann)[-2:]
    assert (boasted["text"], boasted["texts"][0]["mended"]) == ("Bo boasts: I am the best", True)
    assert mended["data"]["events"] == [boasted["id"]]
    assert table.snapshot(ann, f"at={seq}")["view"]["boast"] == "I am the best"
    assert Text.objects.get().revisions.get().words == "I am the bets"


def test_anyone_sums_up_what_was_said_aloud(table, bo, cy, sam):
    assert table.do(bo, "boast", aloud=True)["view"]["boast"] == "(said aloud)"
    assert sam.api.patch(f"{table.path}texts/1/", {"words": "Nothing"}).status_code == 403
    assert cy.api.patch(f"{table.path}texts/1/", {"words": "A goat"}).json()["view"]["boast"] == "A goat"


def test_an_owner_hides_a_text_from_the_log_and_the_replay(table, ann, bo):
    table.do(bo, "boast", text="Something unkind")
    assert bo.api.patch(f"{table.path}texts/1/", {"hidden": True}).status_code == 403
    assert ann.api.patch(f"{table.path}texts/1/", {"hidden": True}).status_code == 200
    assert "unkind" not in all_that_is_seen(table, bo)
    assert bo.api.patch(f"{table.path}texts/1/", {"words": "Unkind again"}).status_code == 409
