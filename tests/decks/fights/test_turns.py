import pytest
from msgspec.structs import replace

from campaigns.kernel import Refusal
from decks.rules import library
from decks.rules.cards import CardCopies
from decks.rules.encounters import CombatObstacle
from decks.rules.fight import COMBAT
from decks.rules.scene import FightNumbers
from decks.rules.setup import versus
from tests.decks.fights.table_talk import Talk, duel
from tests.support.rules import ScriptedDice

FIGHTER, ROGUE = library.HEROES["Fighter"], library.HEROES["Rogue"]


def start(*dice, heroes=(FIGHTER,), foes=(ROGUE,), **changes):
    return Talk(COMBAT, ScriptedDice(*dice), replace(versus(heroes, foes), **changes))


@pytest.mark.parametrize(("die", "first"), [(3, "ann"), (4, "bo")])
def test_both_prepare_in_secret_and_a_die_says_who_goes_first(die, first):
    fight = start(die)
    fight.do(0, "prepare", card="Toughness")
    fight.do(1, "prepare", card="Quick Slap")
    assert fight.ann.hand == ["Clobber", "Clobber", "Grim Resolve", "Toughness"]
    assert fight.asked == [first]
    assert "Toughness" not in " ".join(fight.log)


def test_an_ambushed_side_neither_prepares_nor_goes_first():
    fight = start(ambush=1)
    assert fight.asked == ["bo"]
    fight.do(1, "prepare", card="Hide")
    assert (len(fight.ann.hand), len(fight.bo.hand), fight.asked) == (3, 4, ["bo"])


def test_a_team_cannot_pass_while_a_member_has_too_many_cards():
    fight = duel(ann=["Dash"], bo=["Dash"], cy=["Dash", "Dash"])
    assert fight.asked == ["cy"]
    assert not fight.offers(0, "pass") + fight.offers(2, "pass")
    fight.ann.moves("Dash", to="A1")
    assert fight.ann.square == "A1", "any teammate may still act"


def test_passing_the_turn_needs_every_member_and_two_passes_end_the_round():
    fight = duel(ann=["Dash"], bo=["Dash"], cy=["Dash"])
    fight.ann.passes()
    assert fight.asked == ["cy"]
    fight.cy.passes()
    fight.bo.passes()
    assert (fight.scene.round, fight.asked) == (2, ["bo"]), "the lead alternates"
    assert fight.ann.hand == ["Blank", "Blank", "Blank", "Dash"]


def test_an_action_between_two_passes_keeps_the_round_going():
    fight = duel(ann=["Dash"], bo=["Dash"])
    fight.ann.passes()
    fight.bo.moves("Dash")
    assert (fight.scene.round, fight.asked) == (1, ["ann"])


def test_an_empty_deck_is_refilled_from_the_discards():
    fight = duel(ann=["Dash"], bo=[])
    ann = fight.scene.characters[0]
    ann.unseen, ann.discards = ["Blank", "Dash"], ["Blank"] * 13
    fight.ann.passes()
    assert (len(fight.ann.hand), fight.ann.discards, len(fight.ann.unseen)) == (4, [], 15)


def test_silence_plays_a_fight_to_a_draw_after_the_last_round():
    fight = start(1, numbers=FightNumbers(rounds=2))
    while fight.asked:
        fight.stay_silent(fight.scene.asking[0])
    assert (fight.scene.round, COMBAT.score(fight.state).winners) == (2, ())


def test_a_team_loses_when_its_last_member_gives_up():
    fight = duel(ann=["Dash"], bo=["Dash"], cy=["Dash"])
    fight.do(0, "concede")
    assert fight.asked == ["cy"]
    fight.do(2, "concede")
    assert COMBAT.score(fight.state).winners == (1,)


def test_a_shown_hand_is_seen_by_teammates_alone():
    fight = duel(ann=["Dash"], bo=["Gust"], cy=["Hide"])
    fight.do(2, "show_hand", show=True)
    assert fight.view(0).hand(2) == ["Hide"]
    assert [[hand.seat for hand in fight.view(*seats).hands] for seats in ([1], [], [2])] == [[1], [], [2]]
    fight.do(2, "show_hand", show=False)
    assert [hand.seat for hand in fight.view(0).hands] == [0]


@pytest.mark.parametrize(("die", "luck"), [(2, 3), (1, 2)])
def test_a_sudden_obstacle_is_met_with_a_drawn_card_and_failing_costs_luck(die, luck):
    pit = CombatObstacle(name="A pit opens", stat="speed", difficulty=2)
    fight = start(3, die, obstacles=(pit,))
    assert fight.ann.hand == ["Clobber", "Clobber", "Grim Resolve"]
    fight.ann.reveals("Clobber")
    assert (fight.ann.luck, fight.ann.hand, len(fight.ann.unseen)) == (luck, [], 15)
    assert fight.scene.step == "prepare"


def test_a_passive_obstacle_uses_the_best_card_of_the_deck_and_needs_no_enemy():
    door = CombatObstacle(name="A door", stat="muscle", difficulty=3, sudden=False)
    fight = start(4, 4, foes=(), obstacles=(door,))
    assert "Ann reveals Toughness: muscle 3." in fight.log
    assert (fight.ann.luck, COMBAT.score(fight.state).winners) == (3, (0,))


def test_the_numbers_of_a_fight_are_options():
    fight = start(foes=(library.ENEMIES["Cave Rat"],), numbers=FightNumbers(luck=5, armor=1))
    assert (fight.ann.luck, fight.ann.armor, fight.bo.luck) == (5, 1, 0)


def test_a_crowd_finds_room_on_the_map():
    fight = start(heroes=[FIGHTER] * 8, foes=[ROGUE] * 8)
    squares = {me.at for me in fight.scene.characters}
    assert len(squares) == 16
    assert squares <= fight.scene.grid.floor


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"foes": ()}, "Team B has nobody on it"),
        ({"heroes": [FIGHTER] * 9}, "Team A has 9 members"),
        ({"heroes": [replace(FIGHTER, cards=(CardCopies(library.CARDS["Dash"], 7),))]}, "this has 7 cards"),
    ],
)
def test_a_fight_that_cannot_be_played_is_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason):
        start(**changes)
