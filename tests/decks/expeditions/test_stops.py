"""Rewards, camps, obstacles and odd events."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from decks.expedition.rules import obstacles
from decks.expedition.rules.content import treasures
from decks.expedition.rules.content.obstacles import OBSTACLES
from decks.expedition.rules.fights import combatant
from decks.expedition.rules.improving import improved
from decks.expedition.rules.state import ExpeditionTrack, cards_in
from decks.rules import library
from decks.rules.cards import CardCopies, CombatCard, CombatTrack
from decks.rules.checks import card_problems, combatant_problems
from decks.rules.setup import opening
from decks.rules.wording import rules_text
from tests.decks.expeditions.trail_talk import recruit, set_out
from tests.support.rules import seeded_dice


def test_after_a_win_one_of_three_cards_replaces_one_copy_of_mine():
    trip = set_out("fight").go().fought()
    offered = trip.ann.options("take_card", "card")
    assert (len(set(offered)), trip.ann.may) == (3, ["take_card", "decline"])
    trip.ann.does("take_card", card=offered[1], replace="0/Headbutt")
    assert trip.ann.cards[:5] == ["Power Attack", "Clobber", "Clobber", offered[1], "Headbutt"]
    assert trip.ann.may == ["vote"]


def test_one_of_the_three_goes_with_what_was_found_before():
    for seed in range(10):
        trip = set_out("fight").go()
        trip.state.heroes[0].tracks = (
            *trip.ann.tracks[:2],
            trip.ann.tracks[2].swapped("Toughness", improved(treasures.CARDS["Boo"])),
        )
        trip.dice = seeded_dice(seed)
        assert {"Boo", "Be a Rock", "Poisoned Remark"} & set(trip.fought().ann.options("take_card", "card"))


def test_an_elite_exchanges_a_whole_track_and_then_offers_a_card():
    trip = set_out("elite").go().fought()
    trip.ann.does("take_track", track="Crockery", replace=1)
    assert [track.name for track in trip.ann.tracks] == ["Brawn", "Crockery", "Grit"]
    assert "1/Pot Lid" in trip.ann.options("take_card", "replace")


def test_the_boss_gives_a_further_track_up_to_five():
    five = recruit(tracks=recruit("Fighter").tracks + recruit("Cleric").tracks[1:])
    trip = set_out(party=["Fighter", five]).go().fought()
    trip.ann.does("take_track", track="Mob Rule")
    assert trip.log[-1] == "Ann gains the track Mob Rule, and now draws 4 cards a round."
    assert trip.bo.options("take_track", "replace") == [0, 1, 2, 3, 4]


def test_a_groups_own_card_and_track_are_among_those_offered():
    own = CombatCard(name="Ladle", speed=4)
    trip = (
        set_out("elite", own_cards=(own,), own_tracks=(CombatTrack("Soup", (CardCopies(own, 5),)),))
        .go()
        .fought()
    )
    assert "Soup" in trip.ann.options("take_track", "track")
    trip.ann.does("decline")
    assert "Ladle" in trip.ann.options("take_card", "card")


def test_names_that_a_deck_already_uses_for_other_cards_never_make_it_illegal():
    names = ("last straw", "Wound", "Dash", "Greater Dash", "Real Wound")
    odd = ExpeditionTrack("odd", "Odd", tuple(CombatCard(name=name, speed=1) for name in names))
    trip = set_out("elite", "camp", party=[recruit(tracks=(odd, *recruit().tracks[1:]))])
    trip.go().fought(put_out=[trip.ann])
    assert "Bad Temper" not in trip.ann.options("take_track", "track")
    trip.ann.does("decline")
    assert "Last Straw" not in trip.ann.options("take_card", "card")
    assert "0/Dash" not in trip.decline_all().go().ann.options("improve", "card")
    assert combatant_problems(combatant(trip.state.heroes[0])) == []


def test_a_camp_removes_one_wound_or_improves_one_card():
    trip = set_out("camp", party=["Fighter"] * 3)
    trip.state.heroes[0].wounds = trip.state.heroes[1].wounds = 2
    assert trip.go().cy.may == ["improve", "decline"]
    trip.ann.does("rest")
    trip.bo.does("improve", card="0/Power Attack")
    assert (trip.ann.wounds, trip.bo.wounds, trip.asked) == (1, 2, ["cy"])
    assert rules_text(trip.bo.tracks[0].cards[0])[0] == "Action, melee: Attack +7, 2 damage."


def test_every_card_improves_once_into_a_legal_card():
    for card in (*library.CARDS.values(), *treasures.CARDS.values()):
        better = improved(card)
        assert (better.name, card_problems(better), improved(better)) == (f"Greater {card.name}", [], None)
    assert improved(CombatCard(name="N" * 100)) is None


@pytest.mark.parametrize(
    ("way", "dice", "wounds", "next"),
    [(0, [1, 3], 0, "vote"), (0, [1, 4], 1, "vote"), (1, [4, 3], 0, "take_card"), (1, [3, 3], 2, "vote")],
)
def test_an_obstacle_wounds_those_who_fail_and_rewards_the_bold(way, dice, wounds, next):
    strong = ExpeditionTrack("", "Strong", (CombatCard(name="Heave", muscle=1),) * 5)
    trip = set_out("obstacle", party=[recruit(tracks=(strong,))], dice=dice).go()
    trip.ann.does("attempt", way=way)
    assert (trip.ann.wounds, trip.ann.may[0]) == (wounds, next)


def test_the_chance_shown_for_an_obstacle_is_that_of_every_draw_and_roll():
    hero = set_out(party=["Rogue"]).state.heroes[0]
    hero.wounds = 1
    for way in OBSTACLES[0].ways:
        stats = [card.stat(way.stat) for card in cards_in(hero.tracks)] + [0]
        tries = list(product(map(max, combinations(stats, 3)), range(6), range(6)))
        passes = sum(best + mine >= theirs + way.difficulty for best, mine, theirs in tries)
        assert obstacles.chance(hero, way) == pytest.approx(Fraction(passes, len(tries)))


def test_an_event_wounds_only_somebody_who_voted_for_it():
    trip = set_out("A Doctor, of Sorts", party=["Fighter"] * 3).go()
    assert (
        trip.view().options[0].stakes
        == "Everyone picks a card from Leechcraft. One of those who chose this takes a Wound."
    )
    trip.ann.votes(1)
    trip.bo.votes(0)
    trip.cy.votes(0)
    assert [hero.wounds for hero in trip.state.heroes] == [0, 1, 0]
    assert trip.ann.options("take_card", "card") == ["Medicinal Leech", "Second Opinion", "Borrowed Time"]


@pytest.mark.parametrize(("die", "boss", "wounds"), [(3, -1, 0), (2, 0, 1)])
def test_a_gamble_goes_by_the_die(die, boss, wounds):
    trip = set_out("A Lever", dice=[die]).go().go(0)
    assert (trip.state.omens.boss, trip.ann.wounds) == (boss, wounds)


def test_luck_and_an_ambush_from_events_last_for_one_fight():
    trip = set_out("A Lever", "An Echo, Early", "fight", "fight").go().go(2).go().go(1)
    assert trip.view().route[3][0].name == "The Ornamental Pond"
    scene = opening(trip.go().fight).scene
    assert (scene.characters[0].luck, scene.ambush) == (4, 0)
    scene = opening(trip.fought().decline_all().go().fight).scene
    assert (scene.characters[0].luck, scene.ambush) == (3, None)
