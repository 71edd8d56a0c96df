import pytest

from campaigns.kernel.table import ending
from campaigns.models import GameSession, Standing
from campaigns.play.pipeline import sitting
from characters.models import Character
from tests.support.tables import Table, run_due


def result_of(table, person):
    table.end(person)
    run_due()
    return table.snapshot(person)["result"]


@pytest.mark.parametrize("game", ["story", "board", "combat", "expedition", "pebbles"])
def test_a_session_ended_before_any_play_is_called_off(game, campaign, ann, bo, cy):
    table = Table.start(game, ann, bo, cy)
    result = result_of(table, ann)
    assert (result["called_off"], result["winners"], result["scores"]) == (True, [], [0, 0, 0])
    assert [event["text"] for event in table.events(bo)][-2:] == [
        "Ann calls the session off.",
        "The session was called off: nobody wins, and nothing is counted.",
    ]
    assert table.offers(bo) == []
    [stored] = bo.api.get("results/").json()["results"]
    assert stored["called_off"] and [each["won"] for each in stored["placings"]] == [False] * 3
    assert not Standing.objects.exists()
    assert not Character.objects.filter(sessions_played__gt=0).exists()


def test_the_front_page_the_chronicle_and_the_book_say_that_it_was_called_off(campaign, ann, bo, cy):
    result_of(Table.start("board", ann, bo, cy), ann)
    said = "It was called off."
    assert "Called off" in bo.site.get(campaign.get_absolute_url()).text
    assert said in bo.site.get(f"{campaign.get_absolute_url()}chronicle/").text
    assert said in bo.api.get(f"campaigns/{campaign.pk}/book/markdown/").getvalue().decode()


def test_one_move_makes_it_count_unless_it_is_undone(ann, bo):
    for undo in (False, True):
        table = Table.start("pebbles", ann, bo)
        table.do(bo, "boast", text="Watch this")
        if undo:
            table.do(bo, "table.undo")
        assert result_of(table, ann)["called_off"] == undo
    assert ann.member.standings.get().played == 1


def test_a_pause_a_change_of_pace_and_silence_are_not_play(ann, bo, cy, clock):
    table = Table.start("story", ann, bo, cy)
    table.do(bo, "table.pace", pace="post", clock=60)
    clock(61)
    table.do(bo, "table.pause")
    assert "table.defaulted" in [event["type"] for event in table.events(ann)]
    assert result_of(table, ann)["called_off"]


def test_bots_getting_ready_are_not_play(ann):
    table = Table.start("combat", ann, "steady")
    run_due()
    assert table.snapshot(ann)["waiting_for"] == [0]
    assert result_of(table, ann)["called_off"]


def test_points_that_were_scored_meanwhile_stand(ann, clock):
    table = Table.start("pebbles", "steady", ann, clock=60)
    clock(61)
    assert result_of(table, ann)["winners"]


@pytest.mark.parametrize("moved", [False, True])
def test_a_game_stored_with_no_record_of_its_first_move_is_judged_by_its_log(moved, ann, bo, campaign):
    def forget(draft):
        draft.table.first_move, draft.changed = None, True

    table = Table.start("pebbles", ann, bo)
    with sitting(campaign.sessions.get().pk) as opened:
        opened.take(forget)
    if moved:
        table.do(bo, "boast", text="Watch this")
    assert result_of(table, ann)["called_off"] != moved


def test_a_table_that_no_person_plays_comes_to_an_end(ann, monkeypatch):
    monkeypatch.setattr(ending, "MOST_UNATTENDED_MOVES", 20)
    table = Table.start("pebbles", "steady", "steady", host=ann, pile=1_000_000)
    assert sum(table.play()["view"]["held"]) == 18
    assert "table.abandoned" in [event["type"] for event in table.events(ann)]


def test_a_persons_move_starts_that_count_again(ann, monkeypatch):
    monkeypatch.setattr(ending, "MOST_UNATTENDED_MOVES", 3)
    table = Table.start("pebbles", ann, "steady", pile=40)
    assert sum(table.play()["view"]["held"]) == 40


def test_a_race_of_bots_with_no_stall_rule_is_scored_when_it_is_abandoned(ann, monkeypatch):
    monkeypatch.setattr(ending, "MOST_UNATTENDED_MOVES", 6)
    result = Table.start("board", *["steady"] * 3, host=ann, stall_rule=False).play()["result"]
    assert not result["called_off"] and len(result["scores"]) == 3
    assert GameSession.objects.get().seq < 10
