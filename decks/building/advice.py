"""What an old hand would say about a card or a deck. None of it is enforced."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from decks.building.odds import at_least
from decks.rules import effects as fx
from decks.rules.cards import Combatant, CombatCard, Stat

GUIDE: dict[Stat, dict[int, int]] = {
    "perception": {0: 60, 1: 25, 2: 10, 3: 5},
    "muscle": {0: 60, 1: 25, 2: 10, 3: 5},
    "speed": {3: 20, 4: 30, 5: 30, 6: 20},
}
"""The design guide: for each stat, the percentage of cards that should have each value."""

Trait = Callable[[CombatCard], bool]


def having(*kinds: type[fx.BaseEffect]) -> Trait:
    return lambda card: any(isinstance(effect, kinds) for effect in card.effects)


def deals_damage(card: CombatCard) -> bool:
    return any(isinstance(effect, fx.AttackEffect) and effect.damage > 0 for effect in card.effects)


def protects(card: CombatCard) -> bool:
    return having(fx.DefendEffect, fx.SoakEffect, fx.DistractEffect, fx.AidEffect)(card) or any(
        isinstance(effect, fx.BoostEffect) and "defense" in effect.rolls for effect in card.effects
    )


def is_fast(card: CombatCard) -> bool:
    return any(
        isinstance(effect, fx.ActionEffect) and fx.RANK[effect.priority] > fx.RANK["default"]
        for effect in card.effects
    )


TRAITS: dict[str, Trait] = {
    "Any damage": deals_damage,
    "Any protection": protects,
    "Any fast action": is_fast,
}


def copies_with(who: Combatant, trait: Trait) -> int:
    return sum(entry.copies for entry in who.cards if trait(entry.card))


def deck_warnings(who: Combatant, drawn: int) -> Iterator[str]:
    if not who.cards:
        return
    effects = [effect for entry in who.cards for effect in entry.card.effects]
    blows = [effect for effect in effects if isinstance(effect, fx.AttackEffect) and effect.damage]
    fastest = max(entry.card.speed for entry in who.cards)
    if not blows:
        yield "This deck cannot deal damage, so it cannot win a fight alone."
    elif (chance := at_least(1, copies_with(who, deals_damage), drawn, who.size)) < Fraction(1, 3):
        yield f"Only {float(chance):.0%} of draws hold a card that deals damage. Expect long fights."
    if blows and all(blow.priority == "slow" for blow in blows):
        yield "Every damaging attack is slow, so a target with a card to spare can step away from it."
    if fastest == 0:
        yield "No card has any speed, so this deck cannot move."
    elif fastest < 4 and blows and all(blow.reach == "melee" for blow in blows):
        yield f"It fights only in melee and moves {fastest} at best, so most enemies can keep away."
    if not copies_with(who, protects):
        yield "Nothing here raises defense, spoils an attack or soaks damage."
    if not any(entry.card.perception for entry in who.cards):
        yield "No card has any perception, so it will lose races to respond and seldom spot a hider."
    if not any(entry.card.muscle for entry in who.cards):
        yield "No card has any muscle, so every slide moves it the whole way."


def _is_strong(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.AttackEffect):
        return effect.damage > 1 or effect.bonus > 2 or effect.inflicts in ("stun", "prone")
    return isinstance(effect, fx.DefendEffect | fx.AidEffect | fx.BoostEffect) and effect.bonus > 3


def card_advice(card: CombatCard) -> Iterator[str]:
    for stat, value in (("perception", card.perception), ("muscle", card.muscle)):
        if value > 3:
            yield f"The guide stops at +3 {stat}. At +{value}, that may be all that the card should do."
        elif value > 1:
            yield f"The guide gives +{value} {stat} to only {GUIDE['muscle'][value]}% of cards."
    armor = having(fx.DefendEffect, fx.SoakEffect)(card)
    if card.speed == 0 and not armor:
        yield "The guide keeps speed 0 for armor cards. Most cards have 3 to 6."
    elif card.speed and card.speed not in GUIDE["speed"]:
        pace = "slow" if card.speed < 3 else "fast"
        yield f"Most cards have speed 3 to 6, so {card.speed} is unusually {pace}."
    if card.speed < 5 and not armor and any(map(_is_strong, card.effects)):
        yield "The guide pairs strong effects with high speed, since a player gets only one of the two."
    for effect in card.effects:
        if isinstance(effect, fx.AttackEffect) and effect.damage and fx.RANK[effect.priority] > 1:
            yield "Fast damage can hardly be answered, since ordinary shields are too slow for it."
            break
    if not card.effects and card.speed <= 6 and max(card.perception, card.muscle) < 3:
        yield "With no effect, a card wants one outstanding stat, as Dash and Keen Senses have."
