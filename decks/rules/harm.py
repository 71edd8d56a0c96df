"""Damage and conditions."""

from msgspec.structs import replace

from decks.rules import effects as fx
from decks.rules import hands
from decks.rules.events import (
    FightActionResolved,
    FightConditionInflicted,
    FightLuckChanged,
    FightMoved,
    FightReacted,
)
from decks.rules.plays import direction_away, reactions, slide_end
from decks.rules.scene import FightBlow, FightCharacter, FightScene, Step
from decks.rules.state import Fight


def blow_of(scene: FightScene) -> FightBlow:
    assert scene.blow, "only soak and stagger deal a blow"
    return scene.blow


def ask_soak(scene: FightScene) -> list[int]:
    blow = blow_of(scene)
    target = scene.characters[blow.on]
    return [blow.on] if blow.damage and any(reactions(scene, target, target.could_hold())) else []


def close_soak(fight: Fight) -> Step:
    scene, blow = fight.scene, blow_of(fight.scene)
    target = scene.characters[blow.on]
    play = fight.answers[blow.on].play if fight.answers else None
    if play and isinstance(effect := scene.effect_of(play), fx.SoakEffect):
        target.discards.append(hands.take(fight, target, play.card))
        scene.blow = replace(blow, damage=max(0, blow.damage - effect.damage))
        fight.tell(FightReacted(target.seat, play.card, None), target.seat)
        return "soak"
    card = blow.counter or scene.stack[-1].card
    if blow.damage:
        lose_luck(fight, target, blow.damage, blow.by, card)
    if blow.counter is None and isinstance(attack := scene.effect_of(scene.stack[-1]), fx.AttackEffect):
        _follow_through(fight, blow, attack, card)
    if target.out or blow.inflicts == "none":
        return "drop"
    fight.tell(FightConditionInflicted(target.seat, blow.inflicts, blow.stagger, card), target.seat)
    interrupt(fight, target)
    if blow.inflicts in ("stun", "prone"):
        hands.lose_hand(fight, target)
        target.prone |= blow.inflicts == "prone"
    return "stagger" if blow.inflicts == "stagger" else "drop"


def _follow_through(fight: Fight, blow: FightBlow, attack: fx.AttackEffect, card: str) -> None:
    scene = fight.scene
    me, target = scene.characters[blow.by], scene.characters[blow.on]
    if attack.drains and blow.damage and me.luck < me.full_luck:
        me.luck += 1
        fight.tell(FightLuckChanged(me.seat, 1, me.luck, me.seat, card), me.seat)
    if attack.push and not target.out:
        to = slide_end(scene, target, direction_away(me.at, target.at), attack.push)
        fight.tell(FightMoved(target.seat, target.at, to, "slides"), target.seat)
        target.at = to


def lose_luck(
    fight: Fight, me: FightCharacter, amount: int, by: int | None = None, card: str | None = None
) -> None:
    amount = min(amount, me.luck + 1)
    me.luck -= amount
    if by is not None:
        fight.scene.characters[by].damage_dealt += amount
    fight.tell(FightLuckChanged(me.seat, -amount, me.luck, by, card), me.seat)
    if me.luck < 0:
        put_out(fight, me)


def put_out(fight: Fight, me: FightCharacter) -> None:
    me.out, me.luck, me.hidden, me.prone = True, max(0, me.luck), False, False
    interrupt(fight, me)
    hands.lose_hand(fight, me)


def interrupt(fight: Fight, me: FightCharacter) -> None:
    """The top action has had its effect already, so only those under it are left to cancel."""
    stack = fight.scene.stack
    me.interrupted = True
    for play in stack[:-1]:
        if play.seat == me.seat:
            stack.remove(play)
            fight.tell(FightActionResolved(play, "cancelled"), me.seat)


def ask_stagger(scene: FightScene) -> list[int]:
    """The inflicter is asked only when there is more than one way to choose."""
    blow = blow_of(scene)
    target = scene.characters[blow.on]
    kinds = len(set(target.face_up)) + bool(target.face_down)
    return [blow.by] if blow.stagger < target.hand_size and kinds > 1 else []


def close_stagger(fight: Fight) -> Step:
    blow = blow_of(fight.scene)
    target = fight.scene.characters[blow.on]
    picks = fight.answers[blow.by].picks if fight.answers else ()
    # Whatever the face-down cards cannot cover comes from the face-up ones.
    picks = picks or tuple(target.face_up[: max(0, blow.stagger - target.face_down)])
    hands.lose(fight, target, picks, blow.stagger - len(picks))
    return "drop"
