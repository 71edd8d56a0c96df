"""The ways in which a card can be played now. These read the scene alone."""

from collections.abc import Iterable, Iterator

from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.encounters import Square
from decks.rules.grid import DIRECTIONS
from decks.rules.scene import PLAIN_MOVE, FightCharacter, FightPlay, FightRoll, FightScene

Timed = fx.Action | fx.Modifier
Use = tuple[int | None, Timed, fx.Priority, bool]
"""An effect's place on its card, the effect, the priority that it would have, and whether that is raised."""


def uses(scene: FightScene, me: FightCharacter, card: CombatCard) -> Iterator[Use]:
    """The actions and modifiers that timing allows, whether or not they have anything to aim at."""
    if me.interrupted:
        return
    step = scene.step
    top = fx.RANK[scene.stack[-1].priority] if scene.stack else -1
    stealthy = me.hidden or me.broke_stealth
    for place, effect in (*enumerate(card.effects), (None, PLAIN_MOVE)):
        if not isinstance(effect, fx.TimedEffect) or (me.has_played and not effect.combo):
            continue
        if effect.kind == "action":
            if step == "modify":
                continue
            least = top + 1
        elif step == "choose":
            continue
        else:
            least = top
        priority = scene.priority_of(effect)
        rank = fx.RANK[priority]
        if rank >= least:
            yield place, effect, priority, False
        if stealthy and least <= rank + 1 < len(fx.PRIORITIES):
            yield place, effect, fx.PRIORITIES[rank + 1], True


def aimed(scene: FightScene, me: FightCharacter, card: CombatCard, use: Use) -> Iterator[FightPlay]:
    """Every legal aim of one use."""
    place, effect, priority, raised = use
    head = (me.seat, card.name, place, priority, raised)
    if isinstance(effect, fx.MoveEffect):
        yield FightPlay(*head)
        for square in sorted(destinations(scene, me, card)):
            yield FightPlay(*head, to=square)
    elif isinstance(effect, fx.DrawEffect):
        if me.drew_with.count(card.name) < effect.per_round:
            yield FightPlay(*head)
    elif isinstance(effect, fx.HideEffect):
        if not me.hidden or raised:
            yield FightPlay(*head)
    else:
        for other in scene.characters:
            if not may_target(scene, me, effect, other):
                continue
            if not isinstance(effect, fx.SlideEffect):
                yield FightPlay(*head, other.seat)
                continue
            for direction in DIRECTIONS:
                if slide_end(scene, other, direction, 1) != other.at:
                    yield FightPlay(*head, other.seat, None, direction)


def plays(scene: FightScene, me: FightCharacter, names: Iterable[str]) -> Iterator[FightPlay]:
    for name in dict.fromkeys(names):
        card = me.cards[name]
        for use in uses(scene, me, card):
            yield from aimed(scene, me, card, use)


def could_play(scene: FightScene, me: FightCharacter) -> bool:
    return next(plays(scene, me, me.could_hold()), None) is not None


def may_target(scene: FightScene, me: FightCharacter, effect: fx.Effect, other: FightCharacter) -> bool:
    if other.out or (other.hidden and other is not me):
        return False
    friend = other.team == me.team
    match effect:
        case fx.AttackEffect() | fx.ContestEffect():
            fits = not friend
        case fx.SlideEffect():
            fits = True
        case fx.HealEffect():
            fits = friend and other.luck < other.full_luck and not (effect.allies_only and other is me)
        case fx.DefendEffect():
            fits = friend and _defends(scene, effect, other)
        case fx.AidEffect():
            fits = friend and other.seat in rollers(scene)
        case fx.DistractEffect():
            fits = not friend and other.seat in rollers(scene)
        case _:
            return False
    return fits and scene.within(effect.reach, me.at, other.at)


def _defends(scene: FightScene, effect: fx.DefendEffect, other: FightCharacter) -> bool:
    top = scene.stack[-1]
    attack = scene.effect_of(top)
    if top.target != other.seat or not isinstance(attack, fx.AttackEffect):
        return False
    return effect.stops(attack) and holds(scene, top)


def rollers(scene: FightScene) -> list[int]:
    """Who will roll for the top action."""
    top = scene.stack[-1]
    effect = scene.effect_of(top)
    if isinstance(effect, fx.AttackEffect | fx.ContestEffect) and top.target is not None:
        return [top.seat, top.target] if holds(scene, top) else []
    if isinstance(effect, fx.HideEffect) and (enemies := watchers(scene, scene.characters[top.seat])):
        return [top.seat, *(each.seat for each in enemies)]
    return []


def watchers(scene: FightScene, me: FightCharacter) -> list[FightCharacter]:
    return [enemy for enemy in scene.team(1 - me.team) if scene.grid.sees(me.at, enemy.at)]


def holds(scene: FightScene, play: FightPlay) -> bool:
    """Whether an action's range and target are still legal."""
    me = scene.characters[play.seat]
    if play.target is not None:
        return may_target(scene, me, scene.effect_of(play), scene.characters[play.target])
    return play.to in (None, me.at) or play.to in destinations(scene, me, me.cards[play.card])


def destinations(scene: FightScene, me: FightCharacter, card: CombatCard) -> frozenset[Square]:
    others = scene.standing()
    enemies = tuple([each.at for each in others if each.team != me.team])
    reach = scene.grid.reachable(me.at, card.speed, card.jump, enemies)
    return reach.difference([each.at for each in others])


def slide_end(scene: FightScene, target: FightCharacter, direction: str, squares: int) -> Square:
    return scene.grid.slide(target.at, direction, squares, [each.at for each in scene.standing()])


def direction_away(start: Square, other: Square) -> str:
    step = tuple((to > at) - (to < at) for at, to in zip(start, other, strict=True))
    return next(name for name, each in DIRECTIONS.items() if each == step)


def reactions(scene: FightScene, me: FightCharacter, names: Iterable[str]) -> Iterator[FightPlay]:
    """A boost to the roll in hand, or a soak when damage is coming."""
    if me.interrupted:
        return
    roll = roll_of(scene, me.seat) if scene.step == "react" else None
    for name in dict.fromkeys(names):
        for place, effect in enumerate(me.cards[name].effects):
            boosts = isinstance(effect, fx.BoostEffect) and roll and roll.kind in effect.rolls
            if boosts or (isinstance(effect, fx.SoakEffect) and scene.step == "soak"):
                yield FightPlay(me.seat, name, place)


def roll_of(scene: FightScene, seat: int) -> FightRoll:
    return next(roll for roll in scene.rolls if roll.seat == seat)
