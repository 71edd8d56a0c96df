import pytest

from campaigns.kernel import Refusal
from decks.rules import library
from decks.rules.encounters import CombatMap
from tests.decks.fights.table_talk import duel
from tests.support.rules import frozen

FIGHTER, ROGUE = library.HEROES["Fighter"], library.HEROES["Rogue"]


def test_stepping_away_dodges_a_slow_blow():
    fight = duel(ann=["Power Attack"], bo=["Dash", "Dash"])
    fight.ann.plays("Power Attack", at="bo")
    fight.bo.moves("Dash", to="G3")
    assert fight.bo.luck == 3
    assert (fight.ann.discards, fight.bo.discards, fight.asked) == (["Power Attack"], ["Dash"], ["bo"])


def test_a_response_must_be_strictly_faster():
    fight = duel(ann=["Clobber"], bo=["Clobber", "Dash", "Quick Slap"])
    fight.ann.plays("Clobber", at="bo")
    assert fight.bo.choices == ["Clobber/2/@0", "Quick Slap/1/@0"]


def test_a_character_plays_one_card_per_stack():
    fight = duel(ann=["Clobber", "Clobber"], bo=["Shield Block", "Shield Bash"], dice=[6, 1])
    fight.ann.plays("Clobber", at="bo")
    assert fight.asked == ["bo"]
    fight.bo.modifies("Shield Block")
    assert (fight.scene.step, fight.bo.luck) == ("choose", 2)


def test_a_combo_does_not_use_up_the_one_card():
    fight = duel(ann=["Clobber"], bo=["Leap", "Shield Block"], dice=[5, 1])
    fight.ann.plays("Clobber", at="bo")
    fight.bo.plays("Leap", to="E4")
    fight.bo.modifies("Shield Block")
    assert fight.bo.luck == 3


def test_modifiers_add_up_and_go_round_until_nobody_adds_one():
    fight = duel(ann=["Clobber"], bo=["Shield Block"], cy=["Clobber"], di=["Shield Block"], dice=[6, 1])
    fight.ann.plays("Clobber", at="bo")
    fight.bo.modifies("Shield Block")
    fight.cy.passes()
    fight.di.passes()
    assert (fight.scene.step, fight.asked) == ("modify", ["cy", "di"])
    fight.cy.modifies("Clobber", on="bo", effect=2)
    fight.di.passes()
    fight.di.modifies("Shield Block", on="bo")
    assert "Bo rolls defense: 1 + 6 = 7." in fight.log


def test_a_modifier_is_kept_unseen_when_somebody_responds():
    fight = duel(ann=["Clobber"], bo=["Leap"], cy=[], di=["Shield Block"])
    fight.ann.plays("Clobber", at="bo")
    fight.di.modifies("Shield Block", on="bo")
    fight.bo.plays("Leap", to="G2")
    assert fight.settle().di.hand == ["Shield Block"]
    assert "Shield Block" not in " ".join(fight.log)


@pytest.mark.parametrize(("reveal", "first"), [({}, "Cy"), ({"reveal": "Keen Senses"}, "Di")])
def test_of_several_responses_perception_wins_and_then_the_active_team(reveal, first):
    fight = duel(ann=["Power Attack"], bo=["Dash"], cy=["Dash"], di=["Gust", "Keen Senses"])
    fight.ann.plays("Power Attack", at="bo")
    fight.bo.moves("Dash", to="H3")
    fight.cy.moves("Dash", to="A4")
    fight.di.moves("Gust", to="H4", **reveal)
    assert [line.split()[0] for line in fight.log if "responds" in line] == [first]
    assert fight.bo.hand == ["Dash"]


def test_seat_order_settles_responses_within_a_team():
    fight = duel(ann=["Power Attack"], bo=["Dash"], cy=[], di=["Dash"])
    fight.ann.plays("Power Attack", at="bo")
    fight.di.moves("Dash", to="H4")
    fight.bo.moves("Dash", to="H3")
    assert (fight.bo.square, fight.di.square, fight.asked) == ("H3", "E4", ["di"])


def test_a_move_fizzles_when_its_square_has_been_taken():
    fight = duel(ann=["Dash"], bo=["Leap", "Dash"])
    fight.ann.moves("Dash", to="F2")
    fight.bo.plays("Leap", to="F2")
    assert fight.ann.square == "D3"


def test_stun_takes_the_hand_and_prone_halves_the_next_draw():
    fight = duel(ann=["Trample"], bo=["Dash", "Dash", "Hide"], dice=[6, 1])
    fight.ann.plays("Trample", at="bo")
    assert (fight.scene.round, len(fight.ann.hand), len(fight.bo.hand)) == (2, 3, 1)
    assert sorted(fight.bo.discards) == ["Dash", "Dash", "Hide"]
    assert not fight.bo.prone


def test_the_fourth_point_of_damage_puts_a_character_out():
    fight = duel(ann=["Power Attack", "Clobber", "Clobber"], bo=[], dice=[6, 1] * 3)
    fight.ann.plays("Power Attack", at="bo")
    fight.ann.plays("Clobber", at="bo")
    assert (fight.bo.luck, fight.bo.out) == (0, False)
    fight.ann.plays("Clobber", at="bo")
    score = fight.game.score(fight.state)
    assert fight.game.over(fight.state)
    assert (score.winners, score.scores) == ((0,), (14, 0))


def test_whoever_is_struck_down_first_never_lands_the_slow_blow():
    fight = duel(ann=["Power Attack"], bo=["Clobber"], cy=["Dash"], dice=[6, 1])
    fight.scene.characters[0].luck = 0
    fight.ann.plays("Power Attack", at="bo")
    fight.bo.plays("Clobber", at="ann")
    assert (fight.settle().ann.out, fight.bo.luck) == (True, 3)


def test_a_hidden_character_cannot_be_targeted_and_may_move_unseen():
    fight = duel(ann=["Clobber", "Gust"], bo=["Dash", "Dash"])
    fight.scene.characters[1].hidden = True
    assert not [choice for choice in fight.ann.choices if "@1" in choice]
    fight.ann.moves("Gust")
    fight.settle().bo.moves("Dash", to="H3")
    assert fight.settle().bo.hidden


def test_after_breaking_stealth_every_card_in_that_stack_may_be_raised():
    fight = duel(ann=["Backstab", "Quick Slap"], bo=["Leap"])
    fight.scene.characters[0].hidden = True
    fight.ann.plays("Backstab", at="bo", raised=True)
    fight.ann.passes()
    fight.bo.plays("Leap", to="G3")
    assert fight.ann.choices == ["Quick Slap/1+/@1"]


def test_hiding_behind_a_wall_needs_no_roll():
    wall = CombatMap(("A.#...", "..#...", "..#...", "......"))
    fight = duel(ann=["Hide"], bo=["Keen Senses"], ground=wall, at={"ann": "A1", "bo": "E1"})
    fight.ann.plays("Hide")
    assert fight.settle().ann.hidden


def test_one_walks_through_allies_and_not_through_enemies():
    corridor = CombatMap(("######", "A.....", "######", "######"))
    fight = duel(ann=["Dash"], bo=[], cy=[], ground=corridor, at={"ann": "A2", "cy": "B2", "bo": "D2"})
    assert fight.ann.choices == ["Dash/move/", "Dash/move/C2"]


def test_walls_that_touch_at_a_corner_block_steps_and_blows():
    corner = CombatMap(("A#..", "#...", "....", "...."))
    fight = duel(ann=["Clobber", "Gust"], bo=[], ground=corner, at={"ann": "A1", "bo": "B2"})
    assert fight.ann.choices == ["Clobber/move/", "Gust/move/"]


def test_a_slide_stops_short_of_a_pit():
    ledge = CombatMap(("A.......", "........", "......O.", "........"))
    fight = duel(ann=["Gust"], bo=["Hide"], ground=ledge)
    fight.ann.plays("Gust", at="bo", towards="east")
    assert fight.settle().bo.square == "F3"


def test_a_play_that_is_not_on_offer_is_refused():
    fight = duel(ann=["Clobber"], bo=[], at={"bo": "K3"})
    with pytest.raises(Refusal, match="not one of the choices"):
        fight.ann.plays("Clobber", at="bo")


def test_the_view_gives_ranges_and_chances_before_committing():
    fight = duel(ann=["Clobber"], bo=["Shield Block"])
    attack = fight.view(0).hands[0].uses[0]
    assert (len(attack.range), attack.aims[0].chance) == (8, round(15 / 36, 4))
    fight.ann.plays("Clobber", at="bo")
    assert fight.view().chance == round(15 / 36, 4)
    assert fight.view(1).hands[0].uses[0].aims[0].chance == round(1 / 36, 4)


class TestWhoIsAsked:
    def test_a_target_is_asked_whether_or_not_it_holds_an_answer(self):
        def seen_by_others(hand):
            fight = duel(
                ann=["Clobber", "Headbutt"], bo=hand, decks={"ann": FIGHTER, "bo": FIGHTER}, dice=[6, 1]
            )
            fight.ann.plays("Clobber", at="bo")
            seen = []
            while fight.scene.step != "choose":
                seen.append((fight.asked, frozen(fight.view(0)), frozen(fight.view()), fight.offers(0)))
                fight.bo.passes()
            return seen, fight.log

        armed, bare = seen_by_others(["Shield Block", "Toughness"]), seen_by_others(["Headbutt", "Headbutt"])
        assert armed == bare
        assert len(armed[0]) == 2

    def test_a_sealed_play_looks_like_a_sealed_pass(self):
        def after(answer):
            fight = duel(ann=["Clobber"], bo=["Shield Block"], cy=[], di=["Shield Block"])
            fight.ann.plays("Clobber", at="bo")
            answer(fight.bo)
            return frozen(fight.view(0, 3)), [(event.audience, event.what.type) for event in fight.events]

        assert after(lambda bo: bo.passes()) == after(lambda bo: bo.modifies("Shield Block"))

    def test_nobody_is_asked_once_the_discards_show_that_every_answer_is_gone(self):
        fight = duel(ann=["Dash", "Dash"], bo=["Hide"], decks={"bo": ROGUE}, at={"bo": "K3"})
        bo = fight.scene.characters[1]
        bo.unseen, bo.discards = [name for name in bo.unseen if name != "Leap"], ["Leap", "Leap"]
        fight.ann.moves("Dash", to="A1")
        assert fight.scene.step == "choose"

    def test_nobody_is_asked_to_react_to_a_roll_that_is_out_of_reach(self):
        for dice, step in [([3, 4], "react"), ([2, 4], "choose")]:
            fight = duel(ann=["Clobber", "Headbutt", "Headbutt"], bo=[], decks={"ann": FIGHTER}, dice=dice)
            fight.ann.plays("Clobber", at="bo")
            assert fight.scene.step == step

    def test_a_face_up_card_counts_again_without_asking(self):
        fight = duel(ann=["Gust", "Gust"], bo=["Toughness", "Dash"])
        fight.ann.plays("Gust", at="bo", towards="east")
        fight.bo.reveals("Toughness")
        fight.bo.moves("Dash")
        fight.ann.plays("Gust", at="bo", towards="east")
        assert (fight.scene.step, fight.bo.square) == ("choose", "E3")
