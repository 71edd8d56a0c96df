"""The clauses that no sample uses, precedence, and the safety limits."""

import pytest

from boards.rules.events import BoardCleared, BoardTurnBegan, NoteVoided
from boards.rules.hexes import AREAS, FIELD, NEIGHBOURS
from boards.rules.language import AddClause, ForbidClause, NoteRule, SetClause
from tests.boards.race import ANN, BO, CY, Race, add, forbid, on, permit, repeal, set_to

ROUND_ANN = sorted({near for at in AREAS[0] for near in NEIGHBOURS[at]} & FIELD)


def ruled(*clauses, **more):
    race = Race()
    race.enact(*clauses, **more)
    return race


def test_a_longer_step_goes_straight_and_over_nothing():
    race = ruled(set_to("step_length", 3))
    assert {"5,0>2,0", "5,0>3,0"} <= race.legal()
    assert not {"6,0>4,0", "5,0>3,1"} & race.legal()


def test_moves_per_piece_and_assassin_moves_are_counted():
    race = ruled(set_to("moves_per_piece", 2), set_to("assassin_moves", 1))
    race.move("5,0 3,0")
    race.move("1,0 1,1")
    with race.refused("forbidden_by_note", "all its moves"):
        race.move("3,0 2,0")
    with race.refused("forbidden_by_note", "no assassin moves"):
        race.move("0,0 1,0")


@pytest.mark.parametrize(("cost", "choices"), [(0, ["nay"]), (2, ["nay:2,2+-2,2"])])
def test_the_cost_of_a_nay_can_change(cost, choices):
    race = ruled(set_to("nay_cost", cost))
    race.place(BO, "2,2", "-2,2")
    race.score()
    race.do(ANN, "propose", text="More")
    assert [each.value for each in race.offer(BO, "vote").fields["vote"].options][1:-1] == choices


def test_play_can_pass_anticlockwise_and_nobody_is_shut_out():
    race = ruled(set_to("direction", -1))
    race.pass_turns(5)
    assert [each.seat for each in race.happened(BoardTurnBegan)] == [ANN, CY, BO, ANN, CY, BO]
    race = ruled(set_to("direction", -1, who={"kind": "seats", "seats": [BO]}))
    race.pass_turns(2)
    assert race.turn.seat == CY


def test_a_push_needs_empty_field_behind():
    race = ruled(permit("push"))
    race.place(ANN, "2,1", "2,0")
    race.place(BO, "1,2")
    race.move("2,1 1,2")
    assert race.player(BO).out == ["0,3"]
    assert "2,0>1,0" not in race.legal()


def test_a_rivals_piece_can_be_moved_but_not_scored():
    race = ruled(permit("move_rival"))
    race.place(BO, "3,-3")
    race.move("3,-3 4,-3")
    with race.refused("closed_area", "Only its owner"):
        race.move("4,-3 5,-4")


def test_a_piece_can_take_a_piece_but_not_in_a_shelter():
    race = ruled(permit("take_piece"), add("shelter", "3,1"))
    race.place(BO, "4,0", "3,1")
    race.move("5,0 4,0")
    assert race.player(BO).out == ["3,1"]
    with race.refused("shelter", "note 1"):
        race.move("4,1 3,1")


def test_a_piece_left_in_a_closed_area_can_still_walk_out():
    race = ruled(permit("enter_areas"))
    race.move("4,1 3,2 2,3 1,4 0,5 0,6")
    race.enact(repeal(1))
    race.move("0,6 0,5 0,4")
    assert "0,4>0,5" not in race.legal()


def test_a_piece_with_no_free_start_hex_waits_in_reserve():
    race = ruled(permit("assassin_enters_areas"))
    race.move("1,0 4,0 5,0")
    assert (race.player(ANN).reserve, race.player(ANN).pieces.count(None)) == (1, 1)
    race.move("5,0 4,0")
    assert (race.player(ANN).reserve, set(race.player(ANN).pieces)) == (0, set(AREAS[0]))


def test_a_trap_sends_a_piece_home_and_routes_go_round_it():
    race = ruled(add("trap", "3,0"))
    race.move("5,0 2,0")
    assert race.turn.left == 4
    race.move("2,0 3,0")
    assert race.player(ANN).out == []


@pytest.mark.parametrize(
    ("zone", "barred", "free"),
    [
        ({"kind": "field"}, "5,0>4,0", "1,0>2,0"),
        ({"kind": "ring", "ring": 2}, "1,0>2,0", "1,0>1,-1"),
        ({"kind": "hexes", "hexes": ["4,0"]}, "5,0>4,0", "4,1>3,1"),
        ({"kind": "own_area"}, "6,-3>6,-2", "5,0>4,0"),
        ({"kind": "next_to", "piece": "assassin"}, "3,0>2,0", "3,0>3,1"),
    ],
)
def test_a_zone_can_be_closed(zone, barred, free):
    races = Race(), ruled(forbid("enter", zone=zone))
    for race in races:
        race.place(ANN, "3,0", "2,2", "6,-3")
    assert {barred, free} <= races[0].legal()
    assert {barred, free} & races[1].legal() == {free}


@pytest.mark.parametrize(
    ("condition", "before", "after"),
    [
        ({"kind": "moves_made", "number": 1}, True, False),
        ({"kind": "pieces_out", "compare": "at_most", "number": 0}, False, True),
        ({"kind": "score", "compare": "exactly", "number": 0}, False, False),
        ({"kind": "round", "number": 2}, True, True),
        ({"kind": "player_is", "who": {"kind": "others"}}, True, True),
        ({"kind": "in_zone", "zone": {"kind": "centre"}}, False, False),
    ],
)
def test_conditions_are_read_at_each_move(condition, before, after):
    race = ruled(forbid("move", piece="assassin", conditions=[condition]))
    assert ("1,0>2,0" in race.legal()) == before
    race.move("4,1 3,1")
    assert ("1,0>2,0" in race.legal()) == after


def test_effects_can_fall_on_the_victim_and_reset_the_assassins():
    race = ruled(
        on("capture", {"kind": "more_moves", "amount": 3, "who": {"kind": "victim"}}, "reset_assassins")
    )
    race.place(BO, "3,0")
    race.move("1,0 3,0")
    assert race.position.assassins == Race().position.assassins
    race.pass_turns()
    assert race.turn.moves == 11


def test_a_vote_can_be_a_trigger_but_not_its_own_and_never_a_clear():
    race = ruled(on("vote", "fewer_moves", vote="yea"))
    race.do(ANN, "call_clear")
    race.votes("yea", "nay", "nay")
    assert race.player(ANN).next_moves == 0
    race.enact()
    assert [race.player(seat).next_moves for seat in race.seats] == [-1, -1, -1]


def test_a_newer_note_shadows_an_older_which_revives_when_it_expires():
    race = ruled(set_to("moves", 10))
    race.enact(set_to("moves", 3), rounds=1)
    race.pass_rounds(1)
    assert race.turn.moves == 3
    race.pass_rounds(1)
    assert race.turn.moves == 10


@pytest.mark.parametrize("permit_is_newer", [True, False])
def test_between_a_ban_and_a_permit_the_newer_prevails(permit_is_newer):
    race = Race()
    for clause in [forbid("capture"), permit("take_piece")][:: 1 if permit_is_newer else -1]:
        race.enact(clause)
    race.place(BO, "4,0", "2,0")
    assert ("5,0>4,0" in race.legal()) == permit_is_newer
    assert "1,0>2,0" not in race.legal()


def test_the_stall_rule_prevails_over_a_note():
    race = ruled(set_to("captures_per_turn", 5))
    race.pass_rounds(4)
    race.place(BO, "2,0")
    assert "1,0>2,0" not in race.legal()


def test_triggers_run_oldest_first_and_effects_trigger_nothing():
    race = ruled(on("turn_end", "lose_point"), on("score", "skip_turn"))
    race.enact(on("turn_end", "gain_point"))
    race.pass_turns()
    assert (race.player(ANN).points, race.player(ANN).skips_next) == (1, False)


def test_a_lost_point_returns_a_scored_piece():
    race = ruled(on("turn_end", "lose_point", "lose_point"))
    race.score()
    race.do(ANN, "decline")
    race.pass_turns()
    assert (race.player(ANN).points, set(race.player(ANN).pieces)) == (0, set(AREAS[0]))


def test_a_turn_has_24_moves_at_most_and_nobody_is_skipped_twice_running():
    eight_more = {"kind": "more_moves", "amount": 8}
    race = ruled(set_to("moves", 16), on("turn_start", eight_more, eight_more), on("turn_start", "skip_turn"))
    race.pass_turns()
    assert (race.turn.seat, race.position.round, race.turn.moves) == (BO, 2, 24)


def test_notes_that_leave_nobody_a_move_are_cleared_after_six_rounds():
    race = Race(stall_rule=False)
    race.enact(forbid("move"))
    assert race.happened(BoardCleared) == [BoardCleared(forced=True)]
    assert (race.position.round, race.turn.left) == (7, 8)


def test_a_thirteenth_note_must_replace_another():
    race = Race()
    for _ in range(12):
        race.enact()
    race.earn_proposal()
    with race.refused("malformed", "`replaces`"):
        race.do(ANN, "propose", text="More")
    race.do(ANN, "propose", text="More", replaces=4)
    race.all_vote()
    assert [note.number for note in race.position.notes] == [1, 2, 3, *range(5, 14)]


@pytest.mark.parametrize(
    ("clauses", "code", "saying"),
    [
        ([set_to("moves", 0)], "out_of_range", "from 1 to 16"),
        ([set_to("direction", 0)], "out_of_range", "anticlockwise"),
        ([set_to("points_to_win", 1)], "ends_the_game", "Ann would win"),
        ([add("wall", "0,0")], "occupied", "(0,0) is occupied"),
        ([add("wall", "2,2"), add("trap", "2,2")], "occupied", "(2,2)"),
        ([add("wall", "0,5")], "not_field", "start area"),
        ([add("wall", "7,7")], "no_such_hex", "7,7"),
        ([add("wall", *ROUND_ANN)], "goal_cut_off", "cut Ann off"),
        ([add("wall", *sorted(FIELD)[:13])], "out_of_range", "from 1 to 12"),
        ([add("portal", "2,2")], "senseless_note", "pair"),
        ([forbid("enter")], "senseless_note", "which zone"),
        ([forbid("score", conditions=[{"kind": "roll"}])], "senseless_note", "never left to chance"),
        ([permit("jump", who={"kind": "seats", "seats": [3]})], "senseless_note", "from 0 to 2"),
        ([on("turn_end", "forfeit")], "senseless_note", "what the forfeit is"),
        ([on("turn_end", "that_piece_home")], "senseless_note", "that piece"),
        (
            [permit("jump", conditions=[{"kind": "player_is", "who": {"kind": "last"}, "number": 10**30}])],
            "out_of_range",
            "number",
        ),
        ([repeal(9)], "no_such_note", "beside the board"),
        ([permit("jump")] * 4, "out_of_range", "clauses"),
        ([{"type": "set", "parameter": "voters", "value": 1}], "malformed", "voters"),
    ],
)
def test_an_impossible_proposal_is_refused_with_the_reason(clauses, code, saying):
    race = Race()
    race.score()
    with race.refused(code, saying):
        race.do(ANN, "propose", text="A rule", clauses=clauses)


def test_adopted_notes_are_up_from_the_start_unless_they_clash():
    wall = NoteRule("Mug", (AddClause("wall", ("2,-1",)),))
    race = Race(adopted=(NoteRule("Ten", (SetClause("moves", 10),)), wall, wall))
    assert (race.turn.moves, list(race.position.fixtures)) == (10, ["2,-1"])
    assert "occupied" in race.happened(NoteVoided)[0].reason


def test_the_offenders_neighbour_speaks_for_an_adopted_note():
    race = Race(adopted=(NoteRule("Hands off", (ForbidClause("move", "assassin", soft=True),)),))
    race.move("1,0 2,0")
    assert race.offer(BO, "punish").awaited
