"""Live play in which the table writes at the same time."""

import pytest

from campaigns.kernel import Left, PaceChanged
from characters.rules import facts
from characters.rules.events import StoryConsequence, StoryConsequencesRevealed
from tests.support.rules import frozen
from tests.support.story_table import Story, scene

FIVE_WICKED = [2] * 5


def together(players=5, **setup):
    return scene(players, together=True, **setup)


def waits_apart_from_answers(story, on_declaring=lambda: None):
    """Plays Bo's turn. Whatever is awaited at one moment is one wait, and what that leads to is the next."""
    story.bo.declare(text="I knock", inability="squeamish")
    waits = ["declare"]
    while story.state.turn:
        awaited = story.awaited
        if len(waits) == 1:
            on_declaring()
        if (kinds := sorted({offer.type for offer in awaited})) != ["answer"]:
            waits.append("+".join(kinds))
        for offer in awaited:
            if offer.question in [each.question for each in story.awaited]:
                story.plainly(next(each for each in story.awaited if each.question == offer.question))
    return waits


def at_the_consequences(dice=(2, 2, 2, 6, 6), **setup):
    story = together(dice=dice, **setup)
    story.bo.declare(text="I knock", inability="squeamish")
    story.play_until("proclaim")
    return story


@pytest.mark.parametrize("options", [{}, {"everyone_awards": True}])
def test_a_live_turn_of_five_has_four_waits_apart_from_the_answers(options):
    waits = waits_apart_from_answers(together(dice=FIVE_WICKED, **options))
    assert waits == ["declare", "ask+hinder", "award+proclaim", "award"]


def test_the_printed_order_has_fourteen():
    assert len(waits_apart_from_answers(scene(5, dice=FIVE_WICKED))) == 14


@pytest.mark.parametrize("players", [3, 8])
def test_neither_more_players_nor_more_wicked_dice_add_a_wait(players):
    assert len(waits_apart_from_answers(together(players, dice=[1] * 5 + FIVE_WICKED))) == 4


def test_with_no_wicked_die_there_are_three():
    assert waits_apart_from_answers(together(dice=[6] * 5)) == ["declare", "ask+hinder", "award"]


def test_added_dice_and_a_summons_add_no_wait():
    story = together(dice=[2] * 9, credit=7)

    def meddle():
        story.cy.summon("cast", npc="keeton", goal="To lurk", rank=3)
        story.cy.hinder(facts=[story.fact("Cy's proclaim")])

    assert len(waits_apart_from_answers(story, meddle)) == 4


def test_the_invasion_runs_beside_the_last_award():
    waits = waits_apart_from_answers(together(dice=FIVE_WICKED, tribal_warfare=True))
    assert waits == ["declare", "ask+hinder", "award+proclaim", "award+invade"]


def test_real_dice_add_one_wait():
    waits = waits_apart_from_answers(together(dice=FIVE_WICKED, real_dice=True))
    assert waits == ["declare", "ask+hinder", "award+roll", "proclaim", "award"]


def test_a_rival_who_steps_in_adds_one_wait_for_the_second_questions():
    story = together(dice=[2] * 10, credit=7, hardcore_pvp=True)
    waits = waits_apart_from_answers(story, lambda: story.cy.summon("self", goal="To knock first"))
    assert waits == ["declare", "ask+hinder", "ask", "award+proclaim", "award"]


def test_a_turn_with_no_questions_has_a_wait_to_strike_in_place_of_the_answers():
    story = together(dice=[2] * 6)

    def add_a_die_and_ask_nothing():
        story.cy.hinder(facts=[story.fact("Cy's proclaim")])
        for player in (story.ann, story.cy, story.di, story.ed):
            player.passes()

    waits = waits_apart_from_answers(story, add_a_die_and_ask_nothing)
    assert waits == ["declare", "ask+hinder", "hinder", "proclaim", "award"]


def test_that_wait_ends_by_itself_once_no_die_can_be_struck():
    story = together(3, dice=[6])
    story.bo.declare(text="I knock", inability="flabby")
    story.cy.hinder(facts=[story.fact("Cy's proclaim")])
    story.ann.hinder()
    story.ann.passes()
    story.cy.passes()
    assert story.waiting == "Bo hinder"
    story.bo.strike(citing=story.fact("Ann's proclaim"))
    assert story.waiting == "Ann declare, Cy declare"


def test_each_word_supplied_for_a_gnoblin_adds_a_wait():
    story = together(dice=[6], quirks={1: "hesitation"})
    story.bo.declare(text="I knock", inability="flabby")
    story.play_until("answer")
    story.ann.call_hesitation()
    assert story.play_until("answer") == [f"{name} supply_word" for name in ("Ann", "Ed", "Di", "Cy")]


def test_answers_come_one_by_one_from_the_right_and_everyone_sees_what_is_next():
    story = together(4)
    story.bo.declare(text="I knock", inability="flabby")
    for player, question in ((story.cy, "Why?"), (story.ann, "How?"), (story.di, "With what?")):
        assert (story.view().phase, story.view().answering) == ("hinder", None)
        player.ask(text=question)
        player.hinder()

    def coming():
        answering = story.view().answering
        return answering.seat, [story.read(line.text) for line in (answering.question, *answering.next)]

    assert (story.waiting, story.view().phase) == ("Bo answer", "questions")
    assert coming() == (1, ["How?", "With what?", "Why?"])
    story.bo.answer(text="Loudly")
    assert coming() == (1, ["With what?", "Why?"])


def test_the_pool_stays_open_until_the_last_answer_which_cannot_strike_its_own_dice():
    story = together(3, dice=[6, 6])
    story.bo.declare(text="I knock", inability="flabby")
    story.cy.hinder(facts=[story.fact("Cy's proclaim")])
    story.play_until("answer")
    story.bo.answer(text="Softly")
    assert "strike any that you can" in story.offer(1, "answer").help
    assert story.fact("Softly") not in story.bo.choices("strike", "citing")
    story.bo.strike(citing=story.fact("Ann's proclaim"))
    story.bo.hinder(facts=[story.fact("Bo's proclaim")])
    assert story.waiting == "Bo answer"
    story.bo.answer(text="Twice")
    assert "The pool is frozen at 2 dice." in story.log
    assert not {"strike", "hinder"} & story.bo.may


def test_consequences_are_sealed_and_then_revealed_in_the_printed_order_with_the_award_open():
    story = at_the_consequences()
    assert story.waiting == "Bo award, Cy proclaim, Di proclaim, Ed proclaim"
    story.ed.proclaim(text="Third")
    story.cy.proclaim(text="First", lasting=True)
    assert [story.read(each.text or "?") for each in story.view(2).sealed] == ["First", "?"]
    assert [(each.seat, each.text) for each in story.view().sealed] == [(2, None), (4, None)]
    assert not {"First", "Third"} & {*story.facts, *" ".join(story.log).split()}

    told = [event.what for event in story.di.proclaim(text="Second")]
    assert [type(each) for each in told] == [StoryConsequencesRevealed, *[StoryConsequence] * 3]
    assert [(story.read(each.text), each.lasting) for each in told[1:]] == [
        ("First", True),
        ("Second", False),
        ("Third", False),
    ]
    assert [story.read(line.text) for line in story.view().awards[-1].lines] == ["First", "Second", "Third"]


def test_a_sealed_claim_shows_nowhere_and_is_paid_at_the_reveal():
    plain, claiming = (at_the_consequences(FIVE_WICKED) for _ in range(2))
    plain.bo.proclaim(text="I confess")
    claiming.bo.proclaim(text="I confess", drawback="lies", lasting=True)
    assert frozen(plain.view(0)) == frozen(claiming.view(0))
    assert plain.log == claiming.log
    for player in (claiming.cy, claiming.di, claiming.ed, claiming.ann):
        player.proclaim(text="Oh")
    assert claiming.bo.thingies == 1


def test_sealed_consequences_claim_a_place_once_and_keep_to_the_limit_on_lasting_facts(monkeypatch):
    monkeypatch.setattr(facts, "MOST_LASTING", 1)
    story = at_the_consequences([1, *[2] * 5], players=3, tribal_warfare=True)
    place = story.bo.choices("proclaim", "cell")[0]
    for _ in range(2):
        story.bo.proclaim(text="Mine", cell=place, lasting=True)
    story.play_until("invade")
    assert story.state.players[1].earned["map"] == 1
    assert [each.lasting for each in story.happened(StoryConsequence)].count(True) == 1


def test_a_lone_consequence_is_simply_said():
    story = at_the_consequences([2, 6, 6, 6, 6])
    assert [type(event.what) for event in story.cy.proclaim(text="Alone")] == [StoryConsequence]


def test_a_die_that_passes_on_holds_the_reveal_and_a_leavers_words_are_still_read():
    story = at_the_consequences([2, 2, 6, 6, 6])
    story.cy.proclaim(text="Parting shot")
    story.notify(Left(2))
    story.di.is_silent()
    assert story.waiting == "Bo award, Ed proclaim"
    story.ed.proclaim(text="Inherited")
    assert story.facts[-2:] == ["Parting shot", "Inherited"]


def test_changing_to_play_by_post_reveals_what_was_sealed():
    story = at_the_consequences()
    story.di.proclaim(text="Early")
    story.notify(PaceChanged("post"))
    assert (story.facts[-1], story.view().sealed, story.view().together) == ("Early", [], False)


def test_missing_both_the_dice_and_the_question_is_one_timeout():
    story = together(dice=FIVE_WICKED)
    story.bo.declare(text="I knock", inability="squeamish")
    story.cy.is_silent()
    story.ann.ask(text="Why?")
    story.cy.is_silent()
    assert story.cy.shown.attendance == "in"
    story.play_until("proclaim")
    story.cy.is_silent()
    assert story.cy.shown.attendance == "out"


def test_a_scene_is_set_in_any_order():
    story = Story(3, together=True)
    story.bo.proclaim(text="We are in a shoe")
    assert story.waiting == "Ann proclaim, Cy proclaim"
