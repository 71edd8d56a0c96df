"""What each kind of action does when it reaches the top of the stack."""

from typing import Literal

from decks.rules import effects as fx
from decks.rules import hands
from decks.rules.encounters import Square
from decks.rules.events import FightActionResolved, FightExtraDraw, FightLuckChanged, FightMoved
from decks.rules.harm import lose_luck
from decks.rules.hindrances import why_fizzled
from decks.rules.obstacles import settle_obstacle
from decks.rules.openings import beside, exploited
from decks.rules.plays import holds, slide_end
from decks.rules.rolls import margin, rolls_for
from decks.rules.scene import FightBlow, FightCharacter, FightPlay, FightScene, Step
from decks.rules.state import Fight


def resolve(fight: Fight) -> Step:
    scene = fight.scene
    top = scene.stack[-1]
    if not holds(scene, top):
        fight.tell(FightActionResolved(top, "fizzled", why=why_fizzled(scene, top)), top.seat)
        return "drop"
    scene.rolls = rolls_for(scene, top, scene.modifiers)
    return "reveal" if scene.rolls else "outcome"


def outcome(fight: Fight) -> Step:
    scene = fight.scene
    if scene.obstacles:
        return settle_obstacle(fight)
    top = scene.stack[-1]
    me = scene.characters[top.seat]
    target = me if top.target is None else scene.characters[top.target]
    match effect := scene.effect_of(top):
        case fx.MoveEffect():
            if top.to:
                _move(fight, me, top.to, "jumps" if me.cards[top.card].jump else "moves")
        case fx.AttackEffect():
            scene.blow = _attack(fight, top, effect, target)
        case fx.ContestEffect():
            if ahead := margin(scene):
                winner, loser = (me, target) if ahead > 0 else (target, me)
                scene.blow = FightBlow(winner.seat, loser.seat, 0, "stagger", abs(ahead))
            else:
                fight.tell(FightActionResolved(top, "tie"), me.seat)
        case fx.SlideEffect() if top.direction:
            squares = effect.squares - sum(roll.stat for roll in scene.rolls)
            _move(fight, target, slide_end(scene, target, top.direction, squares), "slides")
        case fx.HideEffect():
            me.hidden = not scene.rolls or margin(scene) > 0
            fight.tell(FightActionResolved(top, "hidden" if me.hidden else "spotted"), me.seat)
        case fx.DrawEffect():
            fight.tell(FightExtraDraw(me.seat, hands.draw(fight, me, effect.cards)), me.seat)
        case fx.HealEffect():
            gain = min(effect.luck, target.full_luck - target.luck)
            target.luck += gain
            fight.tell(FightLuckChanged(target.seat, gain, target.luck, me.seat, top.card), target.seat)
    return "soak" if scene.blow else "drop"


def _move(fight: Fight, me: FightCharacter, to: Square, how: Literal["moves", "jumps", "slides"]) -> None:
    fight.tell(FightMoved(me.seat, me.at, to, how), me.seat)
    me.at = to


def _attack(
    fight: Fight, top: FightPlay, attack: fx.AttackEffect, target: FightCharacter
) -> FightBlow | None:
    scene = fight.scene
    hit = margin(scene) > 0
    totals = tuple(roll.total for roll in scene.rolls)
    fight.tell(FightActionResolved(top, "hit" if hit else "miss", totals), top.seat)
    if not hit:
        return _counter(scene) if attack.reach == "melee" else None
    damage = exploited(scene, scene.characters[top.seat], attack, target).damage
    for other in beside(scene, target) if attack.splash else ():
        lose_luck(fight, other, 1, top.seat, top.card)
    return FightBlow(top.seat, target.seat, damage, attack.inflicts, attack.stagger)


def _counter(scene: FightScene) -> FightBlow | None:
    """What the defenders' modifiers do to somebody who has missed."""
    counters = [
        (modifier, effect)
        for modifier in scene.modifiers
        if isinstance(effect := scene.effect_of(modifier), fx.DefendEffect)
        and (effect.stagger or effect.damage)
    ]
    if not counters:
        return None
    first = counters[0][0]
    damage, stagger = sum(each.damage for _, each in counters), sum(each.stagger for _, each in counters)
    return FightBlow(
        first.seat, scene.stack[-1].seat, damage, "stagger" if stagger else "none", stagger, first.card
    )
