import msgspec
import pytest

from campaigns.kernel import Refusal
from decks.rules import library
from decks.rules.bots.people import count_prompts, reply_of
from decks.rules.encounters import CombatMap
from decks.rules.fight import COMBAT
from decks.rules.offers import arguments
from decks.rules.setup import versus
from decks.rules.state import FightPlan
from tests.decks.fights.table_talk import Talk, duel, move, use
from tests.support.rules import frozen, seeded_dice
from tests.support.tables import Table


def brisk(**more):
    return duel(tempo="brisk", **more)


def test_a_plan_closes_in_strikes_and_keeps_a_card_without_another_question():
    fight = brisk(ann=["Dash", "Clobber", "Blank", "Shield Block"], bo=[], at={"bo": "K3"}, dice=[6, 1])
    fight.ann.plans(move("Dash", towards="bo"), use("Clobber", at="bo"), keep=["Blank"])
    assert [fight.read(text) for text in fight.ann.plan.texts] == [
        "Use Dash to close in on Bo.",
        "Play Clobber at Bo.",
    ]
    fight.follow_orders()
    assert (fight.scene.round, fight.bo.luck, fight.ann.discards) == (
        2,
        0,
        ["Dash", "Clobber", "Shield Block"],
    )
    assert fight.ann.plan is None


def test_i_am_done_throws_away_the_least_useful_cards_and_passes():
    fight = brisk(ann=["Blank", "Backstab", "Dash"], bo=["Blank"])
    fight.do(0, "plan")
    fight.bo.plans()
    fight.follow_orders()
    assert (fight.scene.round, fight.ann.discards, fight.ann.square) == (2, ["Blank", "Dash"], "D3")


def test_a_player_is_asked_again_when_a_step_has_become_illegal():
    fight = brisk(ann=["Blank", "Clobber", "Dash"], bo=["Dash", "Blank"])
    fight.ann.plans(move("Blank"), use("Clobber", at="bo"))
    fight.bo.plans(move("Dash", to="L3"))
    fight.follow_orders()
    assert (fight.asked, fight.scene.step) == (["ann"], "choose")
    assert fight.ann.plan.stuck == "Clobber cannot be played: its target is out of reach."
    fight.ann.moves("Dash", to="K3")
    assert (fight.ann.plan, fight.ann.planned) == (None, False)


def test_closing_in_follows_a_target_who_has_moved_and_stops_at_the_reach_of_the_blow():
    fight = brisk(ann=["Blank", "Dash", "Searing Light"], bo=["Dash", "Blank"], dice=[1, 6])
    fight.ann.plans(move("Blank"), move("Dash", towards="bo"), use("Searing Light", at="bo"))
    fight.bo.plans(move("Dash", to="L3"))
    fight.follow_orders()
    assert (fight.scene.round, fight.ann.square[0]) == (2, "I")


def test_a_move_goes_as_near_to_its_square_as_it_can_round_a_wall():
    ground = CombatMap(("A#...", ".#...", ".#...", "....."))
    fight = brisk(ann=["Clobber", "Blank"], bo=["Blank"], at={"ann": "A1", "bo": "E4"}, ground=ground)
    fight.ann.plans(move("Clobber", to="C1"))
    assert fight.follow_orders().ann.square == "B4"


def test_a_step_goes_with_a_card_that_was_spent_on_a_dodge():
    fight = brisk(ann=["Blank", "Dash", "Leap"], bo=["Backstab", "Blank"])
    fight.ann.plans(move("Blank"), move("Dash", to="A1"), move("Leap"))
    fight.follow_orders().bo.plays("Backstab", at="ann")
    assert fight.follow_orders().asked == ["ann"]
    fight.ann.moves("Dash", to="B3")
    assert [step.card for step in fight.ann.plan.steps] == ["Leap"]


def test_drawing_ends_a_plan_so_that_new_cards_are_not_thrown_away_unseen():
    fight = brisk(ann=["Grim Resolve", "Blank"], bo=[])
    fight.ann.plans(use("Grim Resolve"))
    fight.follow_orders()
    assert (fight.asked, len(fight.ann.hand), fight.ann.plan) == (["ann"], 3, None)


def test_a_planned_blow_from_hiding_goes_up_a_priority():
    fight = brisk(ann=["Backstab", "Blank"], bo=["Dash"], dice=[6, 1])
    fight.scene.characters[0].hidden = True
    fight.ann.plans(use("Backstab", at="bo"))
    assert fight.follow_orders().bo.luck == 0


def test_a_plan_can_be_made_out_of_turn_and_dropped_and_only_its_owner_sees_its_steps():
    fight = brisk(ann=["Blank", "Dash"], bo=["Clobber", "Blank"])
    fight.bo.plans(use("Clobber", at="ann"))
    assert (fight.asked, fight.bo.planned) == (["ann"], True)
    assert b'"steps"' not in frozen(fight.view(0)) + frozen(fight.view())
    fight.do(1, "cancel_plan")
    fight.ann.moves("Blank")
    assert fight.follow_orders().asked == ["bo"]


@pytest.mark.parametrize(
    "plan",
    [
        {"steps": [use("Backstab", at="bo")]},
        {"steps": [move("Dash"), move("Dash")]},
        {"steps": [move("Dash")], "keep": ["Dash"]},
        {"keep": ["Dash", "Clobber"]},
        {"steps": [use("Clobber", at="ann")]},
        {"steps": [use("Clobber")]},
        {"steps": [use("Clobber", at="bo", effect=1)]},
        {"steps": [use("Clobber", at="bo", effect=-2)]},
        {"steps": [use("Clobber", at="bo", to=[0, 0])]},
        {"steps": [{"card": "Dash", "target": 99}]},
        {"steps": [{"card": "Dash", "to": [40, 0]}]},
        {"steps": [{"card": "Dash", "direction": "up"}]},
        {"steps": [{"card": "Dash", "hurry": True}]},
        {"steps": "Dash"},
    ],
)
def test_a_plan_that_could_never_be_played_is_refused(plan):
    with pytest.raises(Refusal):
        brisk(ann=["Clobber", "Dash"], bo=[]).do(0, "plan", **plan)


def test_a_classic_fight_has_no_plans():
    assert not duel(ann=["Clobber", "Dash"], bo=[]).offers(0, "plan")


@pytest.mark.parametrize("pace", ["live", "post"])
def test_the_benchmarks_people_send_only_what_a_page_could_and_every_command_is_counted(pace):
    setup = versus([library.HEROES["Fighter"]], [library.HEROES["Rogue"]], "brisk")
    counted, prompts = count_prompts(setup, pace, seeded_dice(1))
    fight, sent = Talk(COMBAT, seeded_dice(1), setup), 0
    while asking := fight.follow_orders(pace).scene.asking:
        view = fight.view(seat := asking[fight.scene.prompt % len(asking)])
        reply, sent = reply_of(view.scene, view.scene.characters[seat], view.hand(seat)), sent + 1
        if isinstance(reply, FightPlan):
            fight.do(seat, "plan", steps=list(msgspec.to_builtins(reply.steps)))
        else:
            type, args = arguments(view.scene, reply)
            fight.do(seat, type, **args)
    assert (sent, fight.events) == (prompts.total(), counted.events)


def test_at_a_table_one_command_plays_out_a_round(ann, bo):
    table = Table.start("combat", ann, bo, pace="post", tempo="brisk", ambush="A")
    table.do(ann, "prepare", card="Clobber")
    assert table.do(ann, "plan", keep=["Clobber"])["waiting_for"] == [1]
    table.do(bo, "plan")
    view = table.snapshot(ann)["view"]
    assert (view["scene"]["round"], view["heat"]) == (2, 1)
    assert view["hands"][0]["face_down"][0] == "Clobber"
    assert [event["seat"] for event in table.events(bo) if event["type"] == "round_planned"] == [1]


def test_somebody_whose_plan_is_done_is_asked_if_they_take_a_teammates_turn():
    fight = brisk(ann=["Blank"], bo=[], cy=["Blank", "Dash", "Clobber"])
    fight.ann.plans()
    fight.do(0, "take_turn")
    fight.follow_orders()
    assert (fight.asked, fight.scene.step) == (["ann"], "choose")
