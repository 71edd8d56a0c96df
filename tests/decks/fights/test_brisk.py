from itertools import product

import pytest
from msgspec.structs import replace

from benchmarks import fights as benchmark
from campaigns.kernel import PaceChanged
from decks.rules import library
from decks.rules.encounters import CombatEncounter, CombatFoe, CombatMap
from decks.rules.fight import COMBAT
from decks.rules.library.places import BARROW_THRONE, RAT_CELLAR
from decks.rules.setup import Entrant, check_setup, meeting, opening, versus
from tests.decks.fights.table_talk import Talk, duel
from tests.support.rules import seeded_dice
from tests.support.tables import Table

FIGHTER = library.HEROES["Fighter"]
THREE, TWO = ["Blank"] * 3, ["Blank"] * 2


def brisk(**more):
    return duel(tempo="brisk", **more)


def met(encounter, heroes, tempo="brisk"):
    return meeting([Entrant(FIGHTER, 0)] * heroes, encounter, True, tempo)


def foes(encounter, heroes, tempo="brisk"):
    characters = opening(met(encounter, heroes, tempo)).scene.characters
    return [(each.deck, each.luck, each.draw) for each in characters[heroes:]]


def test_luck_is_halved_except_for_heroes_among_monsters():
    assert [me.luck for me in opening(versus([FIGHTER], [FIGHTER], "brisk")).scene.characters] == [1, 1]
    assert [me.luck for me in opening(met(BARROW_THRONE, 3)).scene.characters] == [3, 3, 3, 3, 1, 0]


@pytest.mark.parametrize(("tempo", "hits"), [("classic", False), ("brisk", True)])
def test_in_round_three_every_attack_has_two_more(tempo, hits):
    fight = duel(ann=["Clobber"], bo=[], tempo=tempo, round=3, dice=[3, 4])
    fight.ann.plays("Clobber", at="bo")
    assert (fight.bo.luck < fight.bo.full_luck) == hits


@pytest.mark.parametrize(("round", "dodges"), [(3, True), (4, False)])
def test_from_round_four_a_slow_blow_cannot_be_walked_away_from(round, dodges):
    fight = brisk(ann=["Backstab"], bo=["Dash"], round=round, dice=[6, 1])
    fight.ann.plays("Backstab", at="bo")
    assert bool(fight.scene.stack and fight.bo.choices) == dodges


def test_the_teammate_with_most_to_spend_is_up_and_only_they_can_play():
    fight = brisk(ann=TWO, bo=[], cy=THREE)
    assert (fight.asked, fight.view().turn_order, fight.ann.choices) == (["cy"], (2, 0), [])
    fight.cy.moves("Blank")
    assert fight.asked == ["ann"]


def test_a_teammate_takes_the_turn_openly_and_can_give_it_back():
    fight = brisk(ann=TWO, bo=[], cy=THREE)
    assert fight.read(fight.offer(0, "take_turn").label) == "Take the turn from Cy"
    fight.do(0, "take_turn")
    assert (fight.asked, fight.log[-1], fight.cy.choices) == (["ann"], "Ann steps in ahead of Cy.", [])
    fight.do(0, "give_way")
    assert fight.asked == ["cy"]


def test_by_post_a_team_is_awaited_all_at_once():
    fight = brisk(ann=THREE, bo=[], cy=THREE)
    fight.notify(PaceChanged("post"))
    fight.ann.moves("Blank")
    assert sorted(fight.asked) == ["ann", "cy"]


def attacked(hand, **more):
    """Ann could be holding a Shield Block."""
    fight = duel(ann=hand, bo=["Clobber"], decks={"ann": FIGHTER}, dice=[1, 6], **more)
    fight.ann.passes()
    fight.bo.plays("Clobber", at="ann")
    return fight


@pytest.mark.parametrize(
    ("table", "orders", "asked"),
    [
        ({"tempo": "brisk", "bots": ["bo"]}, {}, False),
        ({"tempo": "brisk", "bots": ["bo"]}, {"skip_empty": False}, True),
        ({"tempo": "brisk"}, {}, True),
        ({"tempo": "brisk"}, {"skip_empty": True}, False),
        ({"bots": ["bo"]}, {}, True),
    ],
)
def test_an_empty_hand_passes_by_itself_against_bots_or_by_choice(table, orders, asked):
    assert (attacked(["Headbutt"], **table).follow_orders(**orders).scene.step == "respond") == asked
    assert attacked(["Shield Block"], **table).follow_orders(**orders).scene.step == "respond"


def test_nobody_is_asked_about_a_shield_that_could_not_stop_the_blow():
    assert attacked(["Shield Block"], tempo="brisk", round=11).follow_orders().scene.step == "soak"
    assert (
        attacked(["Shield Block"], tempo="brisk", round=11).follow_orders(ask="always").scene.step
        == "respond"
    )


def test_a_bystander_is_not_asked_whether_to_walk_off_during_a_slow_blow():
    fight = brisk(ann=["Backstab", "Blank"], bo=["Dash"], cy=["Dash"], di=["Dash"])
    fight.ann.plays("Backstab", at="bo")
    assert fight.follow_orders().asked == ["bo"]


def test_monsters_draw_face_up_and_the_view_says_whom_they_can_reach():
    fight = Talk(COMBAT, seeded_dice(0), replace(met(RAT_CELLAR, 2), ambush=0))
    for seat in (0, 1):
        fight.do(seat, "prepare", card="Clobber")
    assert [(rat.face_down, len(rat.face_up)) for rat in fight.scene.characters[2:]] == [(0, 1)] * 4
    near, far, unarmed, tired = fight.scene.characters[2:]
    fight.scene.characters[0].at, fight.scene.characters[1].at = (1, 2), (8, 0)
    near.at, near.face_up = (2, 2), ["Gnaw"]
    far.at, far.face_up = (1, 4), ["Gnaw", "Gnaw"]
    unarmed.at, unarmed.face_up = (1, 1), ["Underfoot"]
    tired.at, tired.face_up = (3, 3), ["Gnaw"]
    threats = [[(each.target, each.now) for each in intent.threats] for intent in fight.view().intents]
    assert threats == [[(0, True)], [(0, False)], [], []]
    assert fight.view().intents[0].threats[0].chance == round(21 / 36, 4)


def test_foes_fit_the_party_in_a_brisk_fight_only():
    assert [len(foes(RAT_CELLAR, heroes)) for heroes in range(1, 6)] == [2, 4, 6, 8, 8]
    assert foes(BARROW_THRONE, 1) == [("Barrow King", 1, 2)]
    assert foes(BARROW_THRONE, 1, "classic") == [
        ("Barrow King", 7, 4),
        ("Bog Witch", 2, 2),
        ("Cave Rat", 0, 1),
    ]


def test_every_party_meets_a_legal_line_up_even_in_a_cupboard():
    rat = CombatFoe(library.ENEMIES["Cave Rat"], (3, 0))
    cupboard = CombatEncounter(
        name="Cupboard", map=CombatMap(("A...", "....", "####", "####")), foes=(rat,), party=1
    )
    for encounter, heroes in [
        *product(library.ENCOUNTERS.values(), range(1, 9)),
        (cupboard, 6),
        (cupboard, 7),
    ]:
        check_setup(setup := met(encounter, heroes))
        squares = [me.at for me in opening(setup).scene.characters]
        assert len(set(squares)) == len(squares)


def test_those_who_were_put_out_are_beaten_even_on_the_winning_team():
    fight = brisk(ann=["Blank"], bo=["Blank"], cy=["Blank"])
    fight.do(2, "concede")
    fight.do(1, "concede")
    assert (COMBAT.score(fight.state).winners, COMBAT.beaten(fight.state)) == ((0, 2), (1, 2))


def test_through_the_api_a_fight_is_classic_unless_asked(ann):
    for options, seats in (({}, 5), ({"tempo": "brisk"}, 3)):
        assert (
            len(Table.start("combat", ann, encounter=RAT_CELLAR.name, **options).snapshot(ann)["seats"])
            == seats
        )


@pytest.mark.long
def test_a_brisk_duel_and_the_first_encounter_keep_to_their_limits():
    duels = [versus([FIGHTER], [library.HEROES["Rogue"]], "brisk")] * 30
    for setups, most in ((duels, benchmark.DUEL), ([met(RAT_CELLAR, 3)] * 15, benchmark.ENCOUNTER)):
        length, _ = benchmark.measure(setups)
        assert [figure <= limit for figure, limit in zip(length, most, strict=True)] == [True] * 4
