"""Getting past an obstacle, as a sudden one is passed in a fight: draw, show the best card, and roll."""

from math import comb

from decks.expedition.rules import events as log
from decks.expedition.rules import rewards
from decks.expedition.rules.places import ExpeditionWay
from decks.expedition.rules.state import ExpeditionHero, Journey, cards_in
from decks.rules.rolls import hits_in_36


def _pile(hero: ExpeditionHero, way: ExpeditionWay) -> list[tuple[int, str]]:
    return [(card.stat(way.stat), card.name) for card in cards_in(hero.tracks)] + [(0, "")] * hero.wounds


def chance(hero: ExpeditionHero, way: ExpeditionWay) -> float:
    """A card is the best of a draw when all the others come from those that are sorted before it."""
    pile, draw = sorted(_pile(hero, way)), len(hero.tracks)
    passes = sum(
        comb(place, draw - 1) * (36 - hits_in_36(way.difficulty - stat))
        for place, (stat, _) in enumerate(pile)
    )
    return passes / (36 * comb(len(pile), draw))


def attempt(journey: Journey, hero: ExpeditionHero, way: ExpeditionWay) -> None:
    dice = journey.dice
    stat, card = max(dice.shuffled(_pile(hero, way))[: len(hero.tracks)])
    die, against = dice.roll(), dice.roll() + way.difficulty
    passed = die + stat >= against
    journey.tell(
        log.ExpeditionObstacleTried(
            hero.seat, way.label, way.stat, card if stat else None, die, die + stat, against, passed
        ),
        hero.seat,
    )
    if not passed:
        rewards.change_wounds(journey, hero, way.wounds)
    elif way.prize != "none":
        rewards.owe(hero, way.prize)
