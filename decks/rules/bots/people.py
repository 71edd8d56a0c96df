"""Stand-ins for people, to count how often a fight asks them something.

They choose as `steady` would, keep the default orders, and plan the rest of the round whenever they can.
"""

from collections import Counter

from msgspec.structs import replace

from campaigns.kernel import Dice, Pace
from decks.rules import effects as fx
from decks.rules import engine, footwork, plans, plays
from decks.rules.bots import actions, steady_answer
from decks.rules.orders import FightOrders, standing_answer
from decks.rules.scene import FightCharacter, FightScene
from decks.rules.setup import FightSetup, opening
from decks.rules.state import Answer, Fight, FightPlan, FightPlanStep

DEFAULT_ORDERS = FightOrders()


def plan_round(scene: FightScene, me: FightCharacter, hand: list[str]) -> FightPlan:
    """What `steady` would do with turn after turn, if nobody else did anything."""
    scene, hand = scene.copy(), hand[:]
    me, steps = scene.characters[me.seat], []
    while hand and (play := actions.choose(scene, me, hand).play):
        effect = scene.effect_of(play)
        step = FightPlanStep(card=play.card, effect=play.effect, target=play.target, direction=play.direction)
        if isinstance(effect, fx.MoveEffect) and me.cards[play.card].speed:
            step, me.at = replace(step, target=footwork.quarry(scene, me).seat), play.to or me.at
        elif isinstance(effect, fx.SlideEffect) and play.target is not None and play.direction:
            target = scene.characters[play.target]
            target.at = plays.slide_end(scene, target, play.direction, effect.squares)
        me.hidden &= play.target is None
        steps.append(step)
        hand.remove(play.card)
        if isinstance(effect, fx.DrawEffect):
            break
    return FightPlan(steps=tuple(steps))


def reply_of(scene: FightScene, me: FightCharacter, hand: list[str]) -> FightPlan | Answer:
    answer = steady_answer(scene, me, hand)
    # A plan cannot break stealth just for the sake of it.
    shows_itself = answer.play and answer.play.raised and answer.play.target is None
    if scene.step == "choose" and plans.may_plan(scene, me) and not shows_itself:
        return plan_round(scene, me, hand)
    return answer


def count_prompts(setup: FightSetup, pace: Pace, dice: Dice) -> tuple[Fight, Counter[int]]:
    """One fight, and how often each seat but the bots' had to answer. A plan counts as an answer."""
    fight, prompts = Fight(opening(replace(setup, by_post=pace == "post")), dice), Counter[int]()
    scene = fight.scene
    engine.run(fight, "approach")
    while scene.asking:
        if automatic := _automatic_answer(fight, pace):
            engine.answer(fight, *automatic)
            continue
        seat = scene.asking[scene.prompt % len(scene.asking)]
        me = scene.characters[seat]
        prompts[seat] += not me.defers
        reply = reply_of(scene, me, fight.hand(seat))
        if isinstance(reply, FightPlan):
            plans.make(fight, seat, reply)
        else:
            engine.answer(fight, seat, reply)
    return fight, prompts


def _automatic_answer(fight: Fight, pace: Pace) -> tuple[int, Answer] | None:
    scene = fight.scene
    for seat in scene.asking:
        me, plan = scene.characters[seat], fight.plans.get(seat)
        if not me.defers and (
            reply := standing_answer(DEFAULT_ORDERS, pace, scene, me, fight.hand(seat), plan)
        ):
            return seat, reply
    return None
