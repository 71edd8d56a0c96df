"""Bots. Each is handed one seat's view and offers. In the fights, the bot of the same name plays for it."""

from collections.abc import Sequence
from typing import Any

from campaigns.kernel import Bot, Choice, Dice, Move, Offer
from decks.building.review import CardFace
from decks.expedition.rules.places import ExpeditionFate
from decks.expedition.rules.view import (
    ExpeditionChoiceView,
    ExpeditionHeroView,
    ExpeditionOptionView,
    ExpeditionTrackView,
    ExpeditionView,
    card_of,
)
from decks.expedition.rules.worth import card_worth

WOUND = 0.15
PRIZES = {"none": 0.0, "card": 0.6, "track": 1.2, "improve": 0.35}
"""These and `WOUND` are on the scale of `card_worth`."""
STOPS = {"fight": 0.3, "elite": 0.3, "obstacle": 0.3, "event": 0.4, "camp": 0.4, "boss": 0.0}


def steady(view: ExpeditionView, offers: Sequence[Offer], dice: Dice, /) -> Move:
    hero = view.heroes[offers[0].seat]
    if hero.choice:
        type, args = _choose(hero, hero.choice)
    else:
        # Siding with whoever has voted keeps a bot from outvoting the friends that it travels with.
        best = max(dice.shuffled(view.options), key=lambda each: (len(each.votes), _appeal(view, hero, each)))
        type, args = "vote", {"choice": best.value}
    return Move(next(offer for offer in offers if offer.type == type), args)


def _appeal(view: ExpeditionView, hero: ExpeditionHeroView, option: ExpeditionOptionView) -> float:
    if (choice := option.choice) is None:
        return STOPS[view.route[len(view.trail)][option.value].kind]
    odds = (7 - choice.needs) / 6 if choice.otherwise else 1
    return odds * _fate_worth(hero, choice.fate) + (1 - odds) * _fate_worth(
        hero, choice.otherwise or choice.fate
    )


def _fate_worth(hero: ExpeditionHeroView, fate: ExpeditionFate) -> float:
    wounds = {"nobody": 0, "one": 0.5, "all": 1}[fate.wounds] - fate.heals * hero.wounds
    ambush = {"none": 0, "party": 0.25, "foes": -0.25}[fate.ambush]
    boss = {"same": 0, "weaker": 0.5, "stronger": -0.5}[fate.boss]
    return PRIZES[fate.prize] - WOUND * wounds + 0.45 * fate.luck + ambush + boss


def _worth(face: CardFace) -> float:
    return card_worth(card_of(face))


def _track_worth(track: ExpeditionTrackView) -> float:
    return sum(each.copies * _worth(each.card) for each in track.cards)


def _choose(hero: ExpeditionHeroView, choice: ExpeditionChoiceView) -> tuple[str, dict[str, Any]]:
    held = [each for track in hero.tracks for each in track.cards]
    moves: list[tuple[float, str, dict[str, Any]]] = [(0, "decline", {})]
    match choice.kind:
        case "scar":
            return "scar", {"text": choice.suggestion}
        case "obstacle":
            way = max(
                choice.ways,
                key=lambda way: way.chance * PRIZES[way.prize] - (1 - way.chance) * WOUND * way.wounds,
            )
            return "attempt", {"way": way.value}
        case "card":
            worst = min(held, key=lambda each: _worth(each.card))
            moves += [
                (_worth(card) - _worth(worst.card), "take_card", {"card": card.name, "replace": worst.value})
                for card in choice.cards
            ]
        case "further_track":
            moves += [(_track_worth(track), "take_track", {"track": track.name}) for track in choice.tracks]
        case "track":
            least, place = min((_track_worth(track), place) for place, track in enumerate(hero.tracks))
            moves += [
                (_track_worth(track) - least, "take_track", {"track": track.name, "replace": place})
                for track in choice.tracks
            ]
        case "improve" | "camp":
            moves += [
                (_worth(each.improved) - _worth(each.card), "improve", {"card": each.value})
                for each in held
                if each.improved
            ]
            if choice.kind == "camp" and hero.wounds:
                moves.append((WOUND * hero.wounds, "rest", {}))
    return max(moves, key=lambda move: move[0])[1:]


def at_random(view: ExpeditionView, offers: Sequence[Offer], dice: Dice, /) -> Move:
    offer = dice.pick([offer for offer in offers if offer.awaited])
    if offer.type == "scar":
        return steady(view, offers, dice)
    fields = {name: field for name, field in offer.fields.items() if isinstance(field, Choice)}
    return Move(offer, {name: dice.pick(field.options).value for name, field in fields.items()})


BOTS: dict[str, Bot] = {"steady": steady, "random": at_random}
