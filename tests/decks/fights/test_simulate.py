import json

import pytest

from decks.rules import library
from decks.rules.cards import of_tracks
from decks.simulate import main, simulate, wilson

FIGHTER, RAT = library.HEROES["Fighter"], library.ENEMIES["Cave Rat"]
CELLAR = library.ENCOUNTERS["The Rat Cellar"]


def test_the_wilson_interval_matches_known_values():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_report_adds_up_and_comes_again_from_the_same_seed():
    seen = []
    report = simulate([FIGHTER], [RAT], fights=12, seed=4, progress=seen.append)
    assert [each.fights for each in seen] == list(range(1, 13))
    assert report == seen[-1] == simulate([FIGHTER], [RAT], fights=12, seed=4)
    assert report.wins + report.losses + report.draws == sum(report.rounds.values()) == 12
    assert report.low < report.win_rate <= report.high
    assert sum(card.damage for card in report.cards) == report.wins, "a rat falls to one point"
    for card in report.cards:
        assert card.action + card.modifier + card.reaction + card.move + card.wasted <= card.drawn


def test_a_deck_that_cannot_deal_damage_never_wins():
    meek = of_tracks("Meek", library.TRACKS["Shield"], library.TRACKS["Grit"])
    assert simulate([meek], CELLAR, fights=3).wins == 0


def test_the_command_prints_a_summary_or_json(capsys):
    assert main(["fighter", "Brawn + Strike", "--encounter", "the rat cellar", "--fights", "2"]) == 0
    assert "of 2 fights" in capsys.readouterr().out
    assert main(["--against", "Goblin", "--fights", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["fights"] == 2


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["Figther"], "Did you mean “Fighter”?"),
        (["Brawn+Sheild"], "Did you mean “Shield”?"),
        (["--encounter", "zzz"], "--list shows"),
        (["--fights", "0"], "from 1 to 100,000"),
        (["--fights", "-3"], "from 1 to 100,000"),
        (["+".join(["Brawn"] * 7)], "1 to 6 tracks"),
    ],
)
def test_the_command_says_what_is_wrong(argv, message, capsys):
    assert main(argv) == 2
    assert message in capsys.readouterr().err
