"""Rough values of cards and effects, in tenths of a point of luck."""

from collections.abc import Iterable
from functools import lru_cache

from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.openings import beside, exploited
from decks.rules.rolls import hits_in_36
from decks.rules.scene import FightCharacter, FightScene

LUCK = 10.0
CARD = 1.5


def hit_worth(
    scene: FightScene, me: FightCharacter, attack: fx.AttackEffect, target: FightCharacter
) -> float:
    attack = exploited(scene, me, attack, target)
    cards = {"stagger": min(attack.stagger, target.hand_size), "stun": target.hand_size}
    lost = target.hand_size + target.draw / 2 if attack.inflicts == "prone" else cards.get(attack.inflicts, 0)
    knockout = LUCK / 2 if attack.damage > target.luck else 0
    more = (len(beside(scene, target)) if attack.splash else 0) + (attack.drains and me.luck < me.full_luck)
    return LUCK * (min(attack.damage, target.luck + 1) + more) + knockout + CARD * lost


@lru_cache(maxsize=2048)
def keep_worth(card: CombatCard) -> float:
    """What is given up by spending the card on a plain move."""
    return (
        max(map(_effect_worth, card.effects), default=0)
        + 0.1 * card.speed
        + 0.05 * (card.muscle + card.perception)
    )


def _effect_worth(effect: fx.Effect) -> float:
    match effect:
        case fx.AttackEffect():
            quick = 1.5 if fx.RANK[effect.priority] > fx.RANK["default"] else 0
            extras = effect.splash + effect.drains + (effect.exploits != "none")
            hit = LUCK * (effect.damage + 0.4 * extras) + CARD * (effect.inflicts != "none")
            return hits_in_36(effect.bonus) / 36 * hit + quick
        case fx.DefendEffect():
            worth = 0.7 * effect.bonus + effect.stagger / 2 + 3 * effect.damage
            return worth * (1 if effect.against == "any" else 0.4)
        case fx.SoakEffect():
            return 2.8 * effect.damage
        case fx.DistractEffect():
            return 0.7 * effect.penalty
        case fx.AidEffect() | fx.BoostEffect():
            return 0.9 * effect.bonus
        case fx.HealEffect() | fx.MoveEffect() | fx.HideEffect():
            return 2
    return 0.8


def least_useful(me: FightCharacter, hand: Iterable[str]) -> str:
    return min(hand, key=lambda name: (keep_worth(me.cards[name]), name))
