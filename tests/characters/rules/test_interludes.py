"""A story that stops for a fight or a race."""

import pytest

from campaigns.kernel import ChildEnded, ChildWanted, Joined, Left, Refusal, Returned
from characters.rules import facts
from characters.rules.game import STORY
from tests.support.story_table import Story, scene, sheet

STAKES = "Who keeps the hat"


def called(players=4, game="combat", pace="live", **foes):
    story = scene(players, interludes=True, pace=pace)
    story.bo.interlude(game=game, stakes=STAKES, **foes)
    return story


def agreed(players=4, game="combat", **foes):
    story = called(players, game, **foes)
    while story.awaited:
        story.answer(story.awaited[0], {"agree": True})
    return story


def comes_back(story, **outcome):
    return story.notify(ChildEnded(STORY.child(story.state).number, **outcome))


def test_it_is_offered_between_turns_with_the_option_and_never_awaited():
    assert "interlude" not in scene().bo.may | Story(interludes=True).bo.may
    story = scene(interludes=True)
    offer = story.offer(1, "interlude")
    assert not offer.awaited
    assert [name for name, field in offer.fields.items() if field.required] == ["game", "stakes"]
    story.ann.declare(text="I wave", inability="flabby")
    assert "interlude" not in story.bo.may


def test_more_than_half_must_agree_counting_whoever_asked():
    story = called(npcs=["keeton"])
    assert story.waiting == "Ann agree, Cy agree, Di agree"
    assert story.read(story.offer(0, "agree").label) == f"A fight against Keeton? At stake: {STAKES}"
    story.ann.agree(agree=True)
    story.cy.agree(agree=False)
    assert STORY.child(story.state) is None
    story.di.agree(agree=True)
    assert STORY.child(story.state) == ChildWanted(1, "combat")
    assert not (story.ann.may or story.view().waits)


def test_a_tie_fails_and_silence_is_no():
    story = called()
    story.ann.agree(agree=False)
    story.cy.is_silent()
    assert story.log[-1] == "It does not come to a fight."
    assert story.waiting == "Ann declare, Bo declare, Cy declare, Di declare"


def test_a_win_is_a_lasting_fact_and_a_thingie_each_but_whoever_was_put_out_brings_a_wicked_die():
    story = agreed(3, npcs=["keeton"])
    comes_back(story, winners=(0, 1, 2), beaten=(2,))
    outcome = f"Hero Ann, Hero Bo and Hero Cy won a fight with Keeton. At stake: {STAKES}"
    assert story.facts[-1] == outcome
    assert [player.thingies for player in story.view().players] == [1, 1, 1]
    assert (story.waiting, story.offer(0, "proclaim").label) == ("Ann proclaim", "...but Hero Cy was put out")
    story.ann.proclaim(text="Cy is mistaken for the hat")
    story.ann.end_scene()
    story.bo.end_scene()
    assert story.facts == [outcome]

    story.play_until("declare")
    story.ann.declare(text="I wear it", inability="silly")
    assert story.fact(outcome) in story.cy.choices("hinder", "facts")
    assert STORY.score(story.state).breakdown[2][-1].label == "Interludes won"


@pytest.mark.parametrize(
    ("game", "foes", "outcome", "told"),
    [
        ("combat", {"encounter": "throne"}, {}, "Ann, Bo and Cy lost the fight known as The Barrow Throne"),
        ("combat", {}, {"drawn": True}, "Ann, Bo and Cy drew the fight known as The Rat Cellar"),
        ("combat", {"npcs": ["keeton"]}, {}, "Ann, Bo and Cy lost a fight with Keeton"),
        ("combat", {"against": [2]}, {"winners": (2,)}, "Cy won a fight with Ann and Bo"),
        ("combat", {"against": [2]}, {"drawn": True}, "Ann and Bo drew a fight with Cy"),
        ("board", {}, {"winners": (1,), "beaten": (0,)}, "Bo won a race, and Ann came last"),
        ("board", {"npcs": ["keeton"]}, {}, "Ann, Bo and Cy lost a race against Keeton"),
    ],
)
def test_the_fact_says_how_it_went_and_names_the_stakes(game, foes, outcome, told):
    story = agreed(3, game, **foes)
    comes_back(story, **outcome)
    assert story.facts[-1].replace("Hero ", "") == f"{told}. At stake: {STAKES}"


def test_an_npc_fights_with_the_deck_that_was_named_or_else_with_a_usual_one():
    assert called(npcs=["keeton"], decks=["king"]).view().interlude.rivals[0].deck == "king"
    assert called(npcs=["keeton"]).view().interlude.rivals[0].deck == "goblin"


@pytest.mark.parametrize(
    ("game", "foes", "code"),
    [
        ("board", {"against": [0]}, "not_for_a_race"),
        ("combat", {"against": [0], "encounter": "cellar"}, "one_kind_of_foe"),
        ("combat", {"decks": ["goblin"]}, "deck_without_npc"),
        ("combat", {"against": [1]}, "not_a_choice"),
    ],
)
def test_foes_that_do_not_go_together_are_refused(game, foes, code):
    with pytest.raises(Refusal) as refused:
        called(game=game, **foes)
    assert refused.value.code == code


def test_a_race_seats_the_npcs_then_whoever_asked_and_those_on_their_left():
    story = agreed(8, "board", npcs=["keeton"])
    assert story.view().interlude.heroes == [1, 2, 3, 4, 5]
    assert story.log[-1] == "The story stops for a race. There is no room for Ann, Gus and Hal."


def test_one_that_is_called_off_changes_nothing_and_the_next_has_a_new_number():
    story = agreed(3)
    before = story.facts
    comes_back(story, called_off=True)
    assert (story.facts, story.bo.thingies) == (before, 0)
    story.bo.interlude(game="board", stakes=STAKES)
    story.ann.agree(agree=True)
    assert STORY.child(story.state) == ChildWanted(2, "board")


def test_it_falls_through_when_the_other_side_leaves():
    story = called(5, against=[3])
    story.notify(Left(3))
    assert story.view().interlude is None


def test_comings_and_goings_during_it_hold_nothing_up():
    story = agreed(3)
    story.notify(Left(2))
    story.notify(Joined(3, sheet(3)))
    comes_back(story, beaten=(1, 2))
    assert story.waiting == "Di proclaim, Di proclaim"
    story.notify(Returned(2))
    story.di.is_silent()
    assert story.waiting == "Ann proclaim, Di proclaim"


@pytest.mark.parametrize("reach", [called, agreed])
def test_ending_the_story_gives_up_one_that_has_no_outcome(reach):
    story = reach()
    story.end()
    assert STORY.over(story.state) and STORY.child(story.state) is None


def test_ending_the_story_waits_for_the_wicked_dice_that_came_back():
    story = agreed(3)
    comes_back(story, beaten=(0,))
    story.end()
    assert story.waiting == "Bo proclaim"
    story.bo.proclaim(text="Ann is billed for the mat")
    assert STORY.over(story.state)


def test_it_is_not_offered_when_no_more_facts_can_last(monkeypatch):
    monkeypatch.setattr(facts, "MOST_LASTING", 1)
    story = agreed(3)
    comes_back(story)
    assert "interlude" not in story.bo.may
