"""Planning a round: a player lines up their actions, and the table plays them on that player's turns.

A plan is as secret as a hand. It never changes who is asked; like a standing order, it only answers.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaigns.kernel import Refusal
from decks.rules import effects as fx
from decks.rules import footwork, plays
from decks.rules.cards import CombatCard
from decks.rules.encounters import Square
from decks.rules.events import FightRoundPlanned
from decks.rules.grid import DIRECTIONS
from decks.rules.scene import FightCharacter, FightPlay, FightScene
from decks.rules.state import Answer, Fight, FightPlan, FightPlanStep


def may_plan(scene: FightScene, me: FightCharacter) -> bool:
    return scene.brisk and scene.round > 0 and scene.step != "over" and me.hand_size > 0 and not me.defers


def effect_of(me: FightCharacter, step: FightPlanStep) -> fx.Effect:
    return fx.MoveEffect() if step.effect is None else me.cards[step.card].effects[step.effect]


def possible_steps(scene: FightScene, me: FightCharacter, card: CombatCard) -> Iterator[FightPlanStep]:
    """Whatever their range, since an earlier step may close the gap. A move may also name a square."""
    enemies = scene.team(1 - me.team)
    for place in (*(place for place, each in enumerate(card.effects) if each.kind == "action"), None):
        step = FightPlanStep(card=card.name, effect=place)
        effect = effect_of(me, step)
        if isinstance(effect, fx.MoveEffect):
            yield step
            yield from (replace(step, target=each.seat) for each in enemies if card.speed)
        elif isinstance(effect, fx.SlideEffect):
            for each in scene.standing():
                yield from (replace(step, target=each.seat, direction=way) for way in DIRECTIONS)
        elif isinstance(effect, fx.HealEffect):
            allies = [me] if effect.reach == "self" else scene.team(me.team)
            yield from (
                replace(step, target=each.seat) for each in allies if each is not me or not effect.allies_only
            )
        elif isinstance(effect, fx.Hostile):
            yield from (replace(step, target=each.seat) for each in enemies)
        else:
            yield step


def make(fight: Fight, seat: int, plan: FightPlan) -> None:
    scene, me = fight.scene, fight.scene.characters[seat]
    if not Counter([*(step.card for step in plan.steps), *plan.keep]) <= Counter(fight.hand(seat)):
        raise Refusal("not_a_choice", "A plan can play or keep only the cards in your hand, each once.")
    for number, step in enumerate(plan.steps, 1):
        if replace(step, to=None) not in possible_steps(scene, me, me.cards[step.card]):
            raise Refusal("not_a_choice", f"Step {number}: {step.card} cannot be played that way.")
        moves = isinstance(effect_of(me, step), fx.MoveEffect) and step.target is None
        if step.to is not None and not (moves and step.to in scene.grid.floor):
            raise Refusal(
                "not_a_choice", f"Step {number}: only a move names a square, and that must be floor."
            )
    fight.set_plan(seat, plan)
    fight.whisper(FightRoundPlanned(seat), seat)


def steps_left(plan: FightPlan, hand: Sequence[str]) -> list[FightPlanStep]:
    """A step goes with its card, which may since have been spent on a dodge or lost to a stagger."""
    cards, steps = Counter(hand), []
    for step in plan.steps:
        cards[step.card] -= 1
        if cards[step.card] >= 0:
            steps.append(step)
    return steps


def follow(fight: Fight, seat: int, reply: Answer) -> None:
    """Tick off the step that this answer takes. Any other answer is a change of mind, and ends the plan."""
    plan, hand, play = fight.plans[seat], fight.hand(seat), reply.play
    if steps := steps_left(plan, hand):
        as_planned = bool(play) and play == next_play(steps, fight.scene, fight.scene.characters[seat], hand)
    else:
        as_planned = play is None or play == FightPlay(seat, play.card, None)
    fight.set_plan(seat, replace(plan, steps=tuple(steps[1:])) if as_planned else None)


def next_play(
    steps: list[FightPlanStep], scene: FightScene, me: FightCharacter, hand: list[str]
) -> FightPlay | None:
    """The first of these steps, on its owner's turn. None if it has become illegal."""
    step, card = steps[0], me.cards[steps[0].card]
    effect = effect_of(me, step)
    if step.target is not None and scene.characters[step.target].out:
        return None
    if isinstance(effect, fx.MoveEffect):
        to = _end_of_move(steps, scene, me, hand)
        return FightPlay(me.seat, card.name, step.effect, effect.priority, to=None if to == me.at else to)
    # Aiming at another breaks stealth anyway, so the higher priority costs nothing.
    raising = step.target not in (None, me.seat)
    legal = [
        play
        for use in plays.uses(scene, me, card)
        if use[0] == step.effect and (raising or not use[3])
        for play in plays.aimed(scene, me, card, use)
        if (play.target, play.direction) == (step.target, step.direction)
    ]
    return max(legal, key=lambda play: play.raised, default=None)


def _end_of_move(
    steps: list[FightPlanStep], scene: FightScene, me: FightCharacter, hand: list[str]
) -> Square:
    step, *later = steps
    card = me.cards[step.card]
    if step.target is not None:
        blows = [effect_of(me, each) for each in later if each.target == step.target]
        reach = footwork.striking_reach(scene, me, hand, blows)
        return footwork.approach(scene, me, card, scene.characters[step.target].at, reach)[0]
    if step.to is None:
        return me.at
    walk = scene.grid.walks_from(step.to)
    squares = plays.destinations(scene, me, card) | {me.at}
    return min(squares, key=lambda at: (at not in walk, walk.get(at), at != me.at, at))
