"""All chance comes through one object, so tests can script it and undo can tell that it was used."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, below: Callable[[int], int]) -> None:
        """`below(n)` gives 0..n-1: `secrets.randbelow` in play, a seeded `randrange` in simulations."""
        self._below = below
        self.used = False

    def below(self, count: int) -> int:
        self.used = True
        return self._below(count)

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for top in range(len(pile) - 1, 0, -1):
            other = self.below(top + 1)
            pile[top], pile[other] = pile[other], pile[top]
        return pile
