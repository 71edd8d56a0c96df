"""What a player is shown of planning: the steps that they could line up, and the plan that they have."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from campaigns.kernel import who
from decks.rules import effects as fx
from decks.rules import hindrances, plans, rolls, wording
from decks.rules.cards import CombatCard
from decks.rules.encounters import square_name
from decks.rules.events import aim_text
from decks.rules.scene import FightCharacter, FightPlay, FightScene
from decks.rules.state import FightPlan, FightPlanStep


class FightPlanAim(Struct, frozen=True, omit_defaults=True):
    in_reach: bool
    """From where the character stands now."""
    target: int | None = None
    direction: str | None = None
    chance: float | None = None
    """That the character wins its roll, if nothing else is played."""


class FightPlanUse(Struct, frozen=True, kw_only=True):
    """With one of its aims, a step that may be planned."""

    card: str
    effect: int | None
    type: str
    title: str
    text: str
    aims: tuple[FightPlanAim, ...]


class FightPlanView(Struct, frozen=True, kw_only=True):
    steps: tuple[FightPlanStep, ...]
    """Those still to be played."""
    keep: tuple[str, ...]
    texts: tuple[str, ...]
    """Each step in words."""
    stuck: str | None
    """On the character's turn, why the next step cannot be played."""


def use_title(card: CombatCard, place: int | None) -> str:
    return ("Jump" if card.jump else "Move") if place is None else card.effects[place].title


def plannable(scene: FightScene, me: FightCharacter, hand: list[str]) -> Iterator[FightPlanUse]:
    for card in (me.cards[name] for name in dict.fromkeys(hand)):
        for place, group in groupby(plans.possible_steps(scene, me, card), lambda step: step.effect):
            steps = list(group)
            effect = plans.effect_of(me, steps[0])
            yield FightPlanUse(
                card=card.name,
                effect=place,
                type=effect.type,
                title=use_title(card, place),
                text=wording.plain_move(card) if place is None else wording.body(effect, card),
                aims=tuple(_aim(scene, me, step, effect) for step in steps),
            )


def _aim(scene: FightScene, me: FightCharacter, step: FightPlanStep, effect: fx.Effect) -> FightPlanAim:
    if isinstance(effect, fx.MoveEffect):
        return FightPlanAim(True, step.target)
    target = me if step.target is None else scene.characters[step.target]
    in_reach = scene.within(getattr(effect, "reach", "self"), me.at, target.at)
    chance = None if step.direction else rolls.chance(scene, _unchecked(me, step))
    return FightPlanAim(in_reach, step.target, step.direction, rolls.rounded(chance))


def _unchecked(me: FightCharacter, step: FightPlanStep) -> FightPlay:
    return FightPlay(me.seat, step.card, step.effect, target=step.target, direction=step.direction)


def shown(plan: FightPlan, scene: FightScene, me: FightCharacter, hand: list[str]) -> FightPlanView:
    steps = plans.steps_left(plan, hand)
    due = steps and scene.step == "choose" and me.seat in scene.asking
    stuck = due and not plans.next_play(steps, scene, me, hand)
    return FightPlanView(
        steps=tuple(steps),
        keep=plan.keep,
        texts=tuple(_text(me, step) for step in steps),
        stuck=_why_stuck(scene, me, steps[0]) if stuck else None,
    )


def _text(me: FightCharacter, step: FightPlanStep) -> str:
    effect = plans.effect_of(me, step)
    if not isinstance(effect, fx.MoveEffect):
        return f"Play {step.card}{aim_text(_unchecked(me, step), effect.type)}."
    if step.target is not None:
        return f"Use {step.card} to close in on {who(step.target)}."
    return f"Use {step.card} to head for {square_name(step.to)}." if step.to else f"Throw {step.card} away."


def _why_stuck(scene: FightScene, me: FightCharacter, step: FightPlanStep) -> str:
    effect = plans.effect_of(me, step)
    if step.target is None:
        return f"{step.card} cannot be played. {hindrances.why_no_aim(scene, me, effect)}"
    target = scene.characters[step.target]
    in_reach = not target.hidden and scene.within(getattr(effect, "reach", "self"), me.at, target.at)
    if step.direction and in_reach and not target.out:
        return f"{step.card} cannot be played: there is no room to slide that way."
    return f"{step.card} cannot be played: {hindrances.why_fizzled(scene, _unchecked(me, step))}."
