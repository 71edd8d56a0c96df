import json

import pytest

from decks.expedition import reward_trials
from decks.expedition.simulate import Habits, main, simulate


def test_the_command_repeats_by_its_seed_and_counts_prompts(capsys):
    reports = []
    for _ in range(2):
        assert main(["--heroes", "1", "--runs", "3", "--people", "--danger", "gentle", "--json"]) == 0
        reports.append(json.loads(capsys.readouterr().out))
    [report] = reports[0]
    assert reports[1] == [report]
    assert report["finished"] + sum(report["lost_at"].values()) == report["runs"] == 3
    assert 20 < report["median_prompts"] <= report["most_prompts"] <= 150


@pytest.mark.parametrize("flags", [["--runs", "0"], ["--heroes", "6"], ["--stops", "9"]])
def test_numbers_out_of_range_are_refused(flags):
    with pytest.raises(SystemExit, match="2"):
        main(flags)


def test_the_best_pick_is_the_share_of_offers_that_a_reward_wins():
    gains = {"a": [0.3, 0.0], "b": [0.2, -0.1], "c": [0.1, -0.2]}
    assert [reward_trials.best_pick(name, gains, offered=2) for name in gains] == [0.5, 0.25, 0]


@pytest.mark.long
def test_about_half_of_all_parties_finish_and_far_fewer_without_rewards():
    usual, ascetic = (simulate(2, runs=50, habits=Habits(rewards=rewards)) for rewards in (True, False))
    assert ascetic.high < usual.low < 0.5 < usual.high
