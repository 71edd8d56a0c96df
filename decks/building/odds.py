"""Exact chances for the first time through a shuffled deck."""

from fractions import Fraction
from math import comb

from msgspec import Struct

from decks.rules.cards import Combatant, Stat


class DrawChance(Struct, frozen=True):
    fraction: str
    """Exact and in lowest terms, such as "47/91"."""
    value: float

    @classmethod
    def of(cls, chance: Fraction) -> "DrawChance":
        return cls(str(chance), float(chance))


def at_least(wanted: int, copies: int, drawn: int, size: int) -> Fraction:
    """The chance that `drawn` cards from `size` hold `wanted` or more of the `copies` that matter."""
    drawn = min(drawn, size)
    ways = sum(comb(copies, hits) * comb(size - copies, drawn - hits) for hits in range(wanted, drawn + 1))
    return Fraction(ways, comb(size, drawn))


def best_in_a_draw(who: Combatant, stat: Stat, drawn: int) -> Fraction:
    """The mean of the best value in a fresh draw, which is what a reveal is worth."""
    highest = max((entry.card.stat(stat) for entry in who.cards), default=0)
    reaching = (
        sum(entry.copies for entry in who.cards if entry.card.stat(stat) >= value)
        for value in range(1, highest + 1)
    )
    return sum((at_least(1, copies, drawn, who.size) for copies in reaching), Fraction(0))
