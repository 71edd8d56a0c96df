"""What an attack or a defense can do besides its roll."""

import pytest

from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.checks import card_problems
from decks.rules.wording import rules_text
from tests.decks.fights.table_talk import duel


def blow(**fields):
    return CombatCard(name="Blow", effects=(fx.AttackEffect(**fields),))


THORNS = CombatCard(name="Thorns", effects=(fx.DefendEffect(bonus=3, damage=1),))


def test_a_splash_catches_the_enemies_beside_the_target_and_no_friend():
    fight = duel(ann=[blow(splash=True)], bo=[], cy=[], di=[], dice=[6, 1])
    fight.ann.plays("Blow", at="bo")
    assert [each.luck for each in fight.scene.characters] == [3, 2, 3, 2]

    apart = duel(ann=[blow(splash=True)], bo=[], cy=[], di=[], at={"di": "E5"}, dice=[6, 1])
    apart.ann.plays("Blow", at="bo")
    assert apart.di.luck == 3


def test_a_push_slides_the_target_straight_away_until_something_is_in_the_way():
    fight = duel(ann=[blow(push=4)], bo=[], cy=[], at={"cy": "H3"}, dice=[6, 1])
    fight.ann.plays("Blow", at="bo")
    assert fight.bo.square == "G3"


@pytest.mark.parametrize(("before", "soaked", "after"), [(1, False, 2), (3, False, 3), (1, True, 1)])
def test_a_drain_gives_back_lost_luck_only_if_it_hurts(before, soaked, after):
    fight = duel(ann=[blow(drains=True)], bo=["Toughness"] * soaked, dice=[6, 1])
    fight.scene.characters[0].luck = before
    fight.ann.plays("Blow", at="bo")
    if soaked:
        fight.bo.soaks("Toughness")
    assert fight.ann.luck == after


@pytest.mark.parametrize("opening", ["flanked", "empty_handed", "hurt", "stealth"])
def test_an_opening_turns_a_miss_into_a_hit_for_two(opening):
    for is_open in (False, True):
        now = opening if is_open else None
        fight = duel(
            ann=[blow(exploits=opening)],
            bo=[] if now == "empty_handed" else ["Hide"],
            cy=[],
            at={} if now == "flanked" else {"cy": "A1"},
            dice=[3, 4],
        )
        fight.scene.characters[0].luck = 2 if now == "hurt" else 3
        fight.scene.characters[0].hidden = now == "stealth"
        fight.ann.plays("Blow", at="bo")
        assert fight.settle().bo.luck == (1 if is_open else 3)


def test_thorns_hurt_whoever_misses_in_melee_and_can_end_the_fight():
    fight = duel(ann=[blow(drains=True, push=2)], bo=[THORNS], dice=[3, 3])
    fight.scene.characters[0].luck = 0
    fight.scene.characters[1].luck = 1
    fight.ann.plays("Blow", at="bo")
    fight.bo.modifies("Thorns")
    assert (fight.ann.out, fight.scene.winner, fight.bo.luck) == (True, 1, 1)

    thrown = duel(ann=[blow(reach="close")], bo=[THORNS], dice=[3, 3])
    thrown.ann.plays("Blow", at="bo")
    thrown.bo.modifies("Thorns")
    assert thrown.ann.luck == 3


def test_the_card_says_all_of_it():
    assert rules_text(blow(push=2, exploits="hurt", splash=True, drains=True)) == [
        "Action, melee: Attack +0, 1 damage, pushes 2. +2 and 1 more damage if you have lost luck. "
        "Enemies next to the target lose 1 luck too. If it hurts, you regain 1 luck."
    ]
    assert rules_text(THORNS) == [
        "Modifier: +3 defense. If a melee attack then misses, 1 damage on the attacker."
    ]
    assert card_problems(CombatCard(name="Odd", effects=(fx.DefendEffect(against="ranged", damage=1),)))
