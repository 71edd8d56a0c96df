import pytest

from decks.rules import effects as fx
from decks.rules import library
from tests.decks.fights.table_talk import duel

OURS = [card for name, card in library.CARDS.items() if name not in library.GIVEN_CARDS]


def having(kind):
    found = [(card, place, effect) for card in OURS for place, effect in enumerate(card.effects, 1)]
    cases = [case for case in found if isinstance(case[2], kind)]
    return pytest.mark.parametrize(("card", "place", "effect"), cases, ids=[case[0].name for case in cases])


@pytest.mark.parametrize("card", OURS, ids=[card.name for card in OURS])
def test_each_card_moves_as_far_as_its_speed(card):
    fight = duel(ann=[card], bo=[], at={"ann": "A1", "bo": "L6"})
    columns = {
        choice[-2]
        for choice in fight.ann.choices
        if choice.startswith(f"{card.name}/move/") and choice[-1] != "/"
    }
    assert max(columns, default="A") == chr(ord("A") + card.speed)


@having(fx.AttackEffect)
def test_each_attack_hits_as_printed_at_the_end_of_its_reach(card, place, effect):
    column = {"melee": "B", "close": "D", "ranged": "I"}[effect.reach]
    beyond = duel(ann=[card], bo=[], at={"ann": "A1", "bo": f"{chr(ord(column) + 1)}1"})
    assert f"{card.name}/{place}/@1" not in beyond.ann.choices
    for die, hit in [(2, True), (1, False)]:
        at = {"ann": "A1", "bo": f"{column}1"}
        fight = duel(ann=[card, "Hide"], bo=["Hide", "Hide"], at=at, dice=[die, 1 + effect.bonus])
        fight.ann.plays(card.name, at="bo", effect=place)
        kept = {"none": 2, "stagger": 2 - effect.stagger, "stun": 0, "prone": 0}[effect.inflicts]
        assert (fight.settle().bo.luck, len(fight.bo.hand)) == ((3 - effect.damage, kept) if hit else (3, 2))
        assert fight.bo.prone == (hit and effect.inflicts == "prone")


@having(fx.Modifier)
def test_each_modifier_shifts_the_roll_that_it_is_aimed_at(card, place, effect):
    distracts = isinstance(effect, fx.DistractEffect)
    edge = effect.penalty if distracts else effect.bonus
    for die, luck in [(1 + edge, 3), (2 + edge, 2)]:
        fight = duel(ann=["Clobber"], bo=[card, "Hide"], dice=[die, 1])
        fight.ann.plays("Clobber", at="bo")
        fight.bo.modifies(card.name, on="ann" if distracts else "bo", effect=place)
        assert fight.bo.luck == luck


def test_mend_heals_a_wounded_ally_and_never_the_cleric():
    fight = duel(ann=["Mend"], bo=[], cy=[])
    assert "Mend/1/@2" not in fight.ann.choices
    fight.scene.characters[0].luck = fight.scene.characters[2].luck = 1
    assert "Mend/1/@0" not in fight.ann.choices
    fight.ann.plays("Mend", at="cy")
    assert fight.cy.luck == 2


def test_blessing_helps_an_allys_attack():
    fight = duel(ann=["Clobber"], bo=[], cy=["Blessing"], dice=[3, 4])
    fight.ann.plays("Clobber", at="bo")
    fight.cy.modifies("Blessing", on="ann")
    assert fight.bo.luck == 2


def test_vigil_turns_a_near_hit_aside():
    fight = duel(ann=["Clobber"], bo=["Vigil"], dice=[4, 3])
    fight.ann.plays("Clobber", at="bo")
    fight.bo.reacts("Vigil")
    assert fight.bo.luck == 3


def test_dazzle_is_fast_enough_to_spoil_a_slap():
    fight = duel(ann=["Quick Slap"], bo=["Dazzle", "Sanctuary"])
    fight.ann.plays("Quick Slap", at="bo")
    assert fight.bo.choices == ["Dazzle/1/@0"]


def test_rebuke_shoves_an_attacker_out_of_reach():
    fight = duel(ann=["Backstab"], bo=["Rebuke"])
    fight.ann.plays("Backstab", at="bo")
    fight.bo.plays("Rebuke", at="ann", effect=2, towards="west")
    assert (fight.ann.square, fight.bo.luck) == ("B3", 3)


def test_lash_outruns_a_slap_and_flicker_outruns_it_too():
    fight = duel(ann=["Quick Slap", "Hide"], bo=["Lash", "Flicker", "Leap"], dice=[6, 1])
    fight.ann.plays("Quick Slap", at="bo")
    assert {choice.split("/")[0] for choice in fight.bo.choices} == {"Lash", "Flicker"}
    fight.bo.plays("Lash", at="ann")
    assert "Ann’s Quick Slap is cancelled." in fight.log
    assert fight.ann.hand == []


def test_coil_hides_and_iron_hide_soaks():
    fight = duel(ann=["Coil", "Fang"], bo=["Iron Hide", "Hide"], dice=[6, 1, 6, 1])
    fight.ann.plays("Coil")
    assert fight.settle().ann.hidden
    fight.bo.moves("Hide")
    fight.settle().ann.plays("Fang", at="bo")
    fight.bo.soaks("Iron Hide")
    assert (fight.ann.hidden, fight.bo.luck) == (False, 3)
