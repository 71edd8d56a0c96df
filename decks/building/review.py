"""Everything that the builder shows about a deck."""

from collections import Counter
from collections.abc import Callable
from typing import get_args

from msgspec import Struct

from decks.building import advice
from decks.building.odds import DrawChance, at_least, best_in_a_draw
from decks.building.plans import DeckLimits, DeckPlan, deck_problems
from decks.rules import effects as fx
from decks.rules.cards import Combatant, CombatCard, Stat
from decks.rules.checks import MOST_TRACKS
from decks.rules.wording import rules_text

ROUNDS = 3
MOST_HANDS = 6


class CardFace(Struct, frozen=True):
    name: str
    perception: int
    muscle: int
    speed: int
    jump: bool
    effects: tuple[fx.Effect, ...]
    text: list[str]

    @classmethod
    def of(cls, card: CombatCard) -> "CardFace":
        return cls(
            card.name, card.perception, card.muscle, card.speed, card.jump, card.effects, rules_text(card)
        )


class FaceCopies(Struct, frozen=True):
    card: CardFace
    copies: int


class ChartBar(Struct, frozen=True):
    label: str
    cards: int


class DeckChart(Struct, frozen=True):
    title: str
    bars: list[ChartBar]
    best_in_a_draw: float | None = None
    """For a stat, the mean of the highest value in a fresh draw."""


class DrawOdds(Struct, frozen=True):
    label: str
    copies: int
    by_round: list[DrawChance]
    """The chance of having drawn at least one by round 1, 2 and 3, with no other draws."""


class DeckReview(Struct, frozen=True):
    legal: bool
    problems: list[str]
    warnings: list[str]
    size: int
    draw: int
    cards: list[FaceCopies]
    charts: list[DeckChart]
    odds: list[DrawOdds]
    sample_hands: list[list[str]]
    """One shuffle, dealt a round at a time."""


def review(plan: DeckPlan, limits: DeckLimits, shuffle: Callable[[list[str]], None]) -> DeckReview:
    who = plan.combatant
    drawn = min(max(who.draw, 1), MOST_TRACKS)
    problems = deck_problems(plan, limits)
    groups = [(label, advice.copies_with(who, trait)) for label, trait in advice.TRAITS.items()]
    pile = [entry.card.name for entry in who.cards for _ in range(entry.copies)]
    shuffle(pile)
    return DeckReview(
        legal=not problems,
        problems=problems,
        warnings=list(advice.deck_warnings(who, drawn)),
        size=who.size,
        draw=who.draw,
        cards=[FaceCopies(CardFace.of(entry.card), entry.copies) for entry in who.cards],
        charts=[*(_stat_chart(who, stat, drawn) for stat in get_args(Stat)), *_effect_charts(who)],
        odds=[
            DrawOdds(label, copies, _by_round(copies, drawn, who.size))
            for label, copies in (*groups, *((entry.card.name, entry.copies) for entry in who.cards))
        ],
        sample_hands=[pile[at : at + drawn] for at in range(0, min(len(pile), drawn * MOST_HANDS), drawn)],
    )


def _by_round(copies: int, drawn: int, size: int) -> list[DrawChance]:
    return [DrawChance.of(at_least(1, copies, drawn * rounds, size)) for rounds in range(1, ROUNDS + 1)]


def _stat_chart(who: Combatant, stat: Stat, drawn: int) -> DeckChart:
    counts: Counter[int] = Counter()
    for entry in who.cards:
        counts[entry.card.stat(stat)] += entry.copies
    bars = [ChartBar(str(value), counts[value]) for value in range(max(*advice.GUIDE[stat], *counts) + 1)]
    return DeckChart(stat.capitalize(), bars, float(best_in_a_draw(who, stat, drawn)))


def _effect_charts(who: Combatant) -> list[DeckChart]:
    kinds: Counter[str] = Counter()
    priorities: Counter[str] = Counter()
    for entry in who.cards:
        effects = entry.card.effects
        kinds.update(dict.fromkeys([str(effect.kind) for effect in effects] or ["none"], entry.copies))
        timed = {effect.priority for effect in effects if isinstance(effect, fx.TimedEffect)}
        priorities.update(dict.fromkeys(timed, entry.copies))
    return [
        DeckChart("Effects", [ChartBar(kind, kinds[kind]) for kind in (*get_args(fx.Kind), "none")]),
        DeckChart("Priority", [ChartBar(each.replace("_", " "), priorities[each]) for each in fx.PRIORITIES]),
    ]
