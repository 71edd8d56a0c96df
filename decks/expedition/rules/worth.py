"""What a card is worth in a brisk fight, roughly in blows landed each time that it is drawn."""

from functools import lru_cache

from decks.expedition.rules.state import ExpeditionTrack, Tracks, cards_in
from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.rolls import hits_in_36

_USUAL_HEAT = 1
_REACH = {"self": 0.8, "melee": 1.0, "close": 1.25, "ranged": 1.45}
_PRIORITY = {"slow": 0.65, "default": 1.0, "fast": 1.25, "ultra_fast": 1.3}
_CONDITION = {"none": 0.0, "interrupt": 0.05, "stagger": 0.15, "stun": 0.6, "prone": 0.4}


@lru_cache(maxsize=2048)
def card_worth(card: CombatCard) -> float:
    """Only one of its effects is used, so the others count for little."""
    best, *others = sorted([0.0, *map(_effect_worth, card.effects)], reverse=True)
    return best + 0.25 * sum(others) + 0.01 * min(card.speed, 6)


def _effect_worth(effect: fx.Effect) -> float:
    match effect:
        case fx.AttackEffect():
            extras = 0.25 * effect.splash + 0.6 * effect.drains + 0.2 * (effect.exploits != "none")
            hit = effect.damage**0.6 + extras + _CONDITION[effect.inflicts]
            chance = hits_in_36(effect.bonus + _USUAL_HEAT) / 36
            return float(chance * hit * _REACH[effect.reach] * _PRIORITY[effect.priority])
        case fx.DefendEffect():
            worth = (0.06 * effect.bonus + 0.25 * effect.damage) * _REACH[effect.reach]
            return worth * (1 if effect.against == "any" else 0.5)
        case fx.DistractEffect():
            return 0.06 * effect.penalty * _REACH[effect.reach]
        case fx.AidEffect():
            return 0.04 * effect.bonus * _REACH[effect.reach]
        case fx.BoostEffect():
            return 0.08 * effect.bonus * len({"attack", "defense"} & set(effect.rolls)) / 2
        case fx.SoakEffect():
            return 0.4 + 0.05 * effect.damage
        case fx.HealEffect():
            return (0.15 if effect.allies_only else 0.75) * float(effect.luck**0.6)
        case fx.DrawEffect():
            return 0.15 * effect.cards
    return 0.12


def track_worth(track: ExpeditionTrack) -> float:
    return sum(map(card_worth, track.cards))


def least_useful(track: ExpeditionTrack) -> CombatCard:
    return min(track.cards, key=card_worth)


def deck_worth(tracks: Tracks) -> float:
    """Of one round's draw."""
    return sum(map(card_worth, cards_in(tracks))) / len(cards_in(tracks)) * len(tracks)
