import pytest

from boards import simulate
from boards.rules.bots import BOTS
from boards.rules.state import BoardSetup
from tests.boards.race import ANN, BO, CY, Race, add, set_to
from tests.support.rules import seeded_dice


def bot_plays(race, seat, name="steady"):
    move = BOTS[name](race.view(seat), race.offers(seat), seeded_dice(1))
    race.answer(*move)
    return move.args


def test_steady_beats_two_random_movers_in_at_least_95_games_of_100():
    races = [simulate.race(BoardSetup(3), ["steady", "random", "random"], seed) for seed in range(100)]
    assert sum(each.state.result.winners == (0,) for each in races) >= 95


@pytest.mark.parametrize("name", BOTS)
def test_every_bot_scores_when_it_can_and_stops_a_rival_about_to_win(name):
    race = Race()
    race.place(ANN, "-1,-2")
    bot_plays(race, ANN, name)
    assert race.player(ANN).points == 1
    race = Race()
    race.place(BO, "2,-2")
    race.position.amend(BO, points=3)
    bot_plays(race, ANN, name)
    assert race.player(BO).out == []


def test_the_hunter_captures_where_the_sprinter_runs():
    left = {}
    for name in ("hunter", "sprinter"):
        race = Race()
        race.place(BO, "-3,2")
        bot_plays(race, ANN, name)
        left[name] = race.player(BO).out
    assert left == {"hunter": [], "sprinter": ["-3,2"]}


def test_a_bot_goes_round_traps():
    race = Race()
    race.enact(add("trap", "-2,-1", "-3,-1", "-3,0"))
    race.place(ANN, "-1,-1")
    bot_plays(race, ANN)
    assert race.player(ANN).points == 1


def test_bots_vote_in_their_own_interest():
    race = Race()
    race.place(BO, "-3,3")
    race.score()
    race.do(
        ANN, "propose", text="For Cy", clauses=[set_to("moves", 14, who={"kind": "seats", "seats": [CY]})]
    )
    assert [bot_plays(race, seat)["vote"] for seat in (BO, CY)] == ["nay:-3,3", "yea"]


def test_the_simulator_reports_each_table_size(capsys):
    assert simulate.main(["--games", "2", "--seats", "3", "6", "--bots", *BOTS]) == 0
    printed = capsys.readouterr()
    assert printed.out.count("2 (2 on points, 0 after round 50)") == 2
    assert "2/2" in printed.err
