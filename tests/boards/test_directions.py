import pytest

from boards.rules import hexes
from boards.rules.game import BOARD
from boards.rules.state import BoardSetup
from tests.boards.race import ANN, BO, CY, Race
from tests.support.rules import Match, ScriptedDice, frozen


def test_the_board_has_127_hexes_and_each_goal_is_its_area_negated():
    assert len(hexes.COORDINATES) == 127
    assert len(hexes.FIELD) == 127 - 6 * 8
    for area, spots in enumerate(hexes.AREAS):
        negated = {hexes.hex_at(-q, -r) for q, r in map(hexes.COORDINATES.get, spots)}
        assert negated == set(hexes.AREAS[hexes.goal_of(area)])


@pytest.mark.parametrize("area", range(6))
def test_distances_to_the_goal_on_an_empty_board(area):
    assert [hexes.TO_GO[area][at] for at in hexes.AREAS[area]] == [11, 10, 10, 10, 10, 10, 9, 9]


def test_the_highest_die_goes_first_and_ties_roll_again():
    match = Match(BOARD, BoardSetup(4), ScriptedDice(5, 2, 5, 1, 3, 4))
    assert match.state.position.turn.seat == CY
    assert [player.area for player in match.state.position.players] == [0, 1, 3, 4]


def test_a_turn_is_eight_moves_in_any_split_and_then_passes_clockwise():
    race = Race()
    race.move("4,1 3,1 2,1 1,2")
    race.move("0,0 0,-2")
    assert (race.turn.seat, race.turn.left) == (ANN, 2)
    race.move("5,-1 4,-1 3,-1")
    assert (race.turn.seat, race.turn.left) == (BO, 8)
    assert len(race.state.last_turn.steps) == 8


@pytest.mark.parametrize(
    ("path", "code", "saying"),
    [
        ("2,2 2,1", "no_piece", "no piece on (2,2)"),
        ("-5,4 -4,3", "not_your_piece", "belongs to Bo"),
        ("6,0 5,0", "occupied", "(5,0) is occupied"),
        ("0,0 1,0", "occupied", "never share"),
        ("4,1 3,1 2,2 1,3 1,4", "closed_area", "neither that piece's start nor its goal"),
        ("1,0 2,0 3,0 4,0 5,0", "closed_area", "assassins never enter"),
        ("4,1 -4,1", "too_few_moves", "you have 8 left"),
        ("6,0 3,0", "no_route", "no clear way"),
        ("4,1 9,9", "bad_path", "(9,9) is off the board"),
        ("4,1", "bad_path", "at least two hexes"),
        ("4,1 left", "bad_path", "“left” is not a hex"),
        ("4,1 3,1 2", "bad_path", "“2” is not a hex"),
        ("4,1-3,1", "bad_path", "a dash or a minus"),
        ("4,1 -> (- 3,1)", "bad_path", "a dash or a minus"),
        ("4,1\x003,1", "bad_path", "“\ufffd” is not a hex"),
        ("4,1 3,1" * 100, "bad_path", "at most 400"),
    ],
)
def test_an_illegal_path_is_refused_whole_with_its_reason(path, code, saying):
    race = Race()
    with race.refused(code, saying):
        race.move(path)


@pytest.mark.parametrize(
    "typed",
    [
        "5,-1>4,-1>3,-1",
        "(5, -1) -> (4, -1) -> (3, -1)",
        "(5,-1)-(4,-1)-(3,-1)",
        "\ufeff From 5,−1 to 4,–1 then 3,-1.\r\n",
        "5,-1, 4,-1, 3,-1",
        "５，－１\u00a0→ 3,-1",
        "5,-1 5,-1 3,-1",
        "\u200f5,-1\u200e \u20663,-1\u2069",
    ],
)
def test_a_path_reads_the_same_however_it_is_typed(typed):
    race = Race()
    race.move(typed)
    assert race.turn.steps == ("5,-1>4,-1", "4,-1>3,-1")
    assert race.log()[-1] == "Ann moves a piece 2 steps, with 7 to go."


def test_a_listed_step_can_go_on_through_further_hexes():
    race = Race()
    race.do(ANN, "move", step="5,-1>4,-1", then="3,-1 2,-1")
    assert race.player(ANN).out == ["2,-1"]


def test_a_captured_piece_goes_to_the_free_start_hex_nearest_its_goal():
    race = Race()
    race.move("4,1 3,1")
    race.place(ANN, "2,0")
    race.pass_turns()
    race.move("1,0 2,0")
    assert race.player(ANN).pieces[0] == "4,1"
    assert "2,0" in race.position.assassins


def test_a_piece_scores_on_an_occupied_goal_hex_and_the_occupant_stays():
    race = Race(6)
    race.score()
    assert race.player(ANN).points == 1
    assert race.player(ANN).pieces.count(None) == 1
    assert "-4,-1" in race.player(3).pieces


def test_a_winning_point_ends_the_game_before_any_proposal():
    race = Race(points_to_win=1)
    race.score()
    assert BOARD.score(race.state).winners == (ANN,)
    assert BOARD.score(race.state).scores == (1, 0, 0)
    assert not race.offers(ANN)


def test_two_scoreless_rounds_leave_one_capture_a_turn_for_good():
    race = Race()
    race.pass_rounds(2)
    race.score()
    race.do(ANN, "decline")
    race.place(BO, "2,0", "3,0")
    race.move("1,0 2,0")
    assert "2,0>3,0" not in race.legal()
    with race.refused("stall_rule", "one capture a turn"):
        race.move("2,0 3,0")


def test_four_scoreless_rounds_stop_captures_until_someone_scores():
    race = Race()
    race.pass_rounds(4)
    race.place(BO, "2,0")
    with race.refused("stall_rule", "until someone scores"):
        race.move("1,0 2,0")
    race.score()
    race.do(ANN, "decline")
    assert "1,0>2,0" in race.legal()


def test_after_round_fifty_points_decide_and_then_distance():
    race = Race()
    race.place(BO, "2,0")
    race.pass_turns(149)
    assert not BOARD.over(race.state)
    race.pass_turns()
    assert race.log()[-1].startswith("Round 50 is over. Ann, Bo and Cy are level on 0 points")
    assert BOARD.score(race.state).winners == (BO,)


def test_without_the_stall_rule_play_goes_on_and_the_state_does_not_grow():
    race = Race(stall_rule=False)
    race.pass_rounds(10)
    early = len(frozen(race.state))
    race.pass_rounds(60)
    race.place(BO, "2,0")
    assert "1,0>2,0" in race.legal()
    assert len(frozen(race.state)) <= early + 2


def test_the_end_says_what_broke_a_tie_and_only_if_something_did():
    def ended(*points, out=()):
        race = Race()
        race.place(BO, *out)
        for seat, each in enumerate(points):
            race.position.amend(seat, points=each)
        race.end()
        return race.log()[-1].removeprefix("The host ends the race. ")

    assert ended(2, 2, 2, out=["2,0"]) == (
        "Ann, Bo and Cy are level on 2 points, so the fewest moves still to go decides: "
        "13 for Bo, 18 for Ann and 18 for Cy. Bo wins."
    )
    assert ended(2, 1, 2, out=["2,0"]) == "Ann and Cy share the win."
    assert ended(3, 2, 2, out=["2,0"]) == "Ann wins."


def test_the_host_can_end_the_race_on_points():
    race = Race()
    race.score()
    race.end()
    assert BOARD.score(race.state).winners == (ANN,)
