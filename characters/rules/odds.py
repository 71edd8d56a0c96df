"""What a face means, and the exact chance of each number of wicked dice."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from characters.rules.happenings import Face
from characters.rules.setup import StoryOptions
from characters.rules.view import StoryChance, StoryOdds

NEGLIGIBLE = Fraction(1, 200)


def outcome(face: int, options: StoryOptions) -> Face:
    if face <= options.exploding_faces:
        return "explodes"
    return "wicked" if face <= options.die_sides // 2 else "safe"


def chance(wicked: int, pool: int, sides: int = 6, exploding: int = 1) -> Fraction:
    """Each die explodes some number of times, and then stops on a safe face or on a plain wicked one."""
    safe, plain = sides // 2, sides // 2 - exploding
    return sum(
        (
            Fraction(
                comb(pool, stops) * plain**stops * safe ** (pool - stops)
                * comb(pool - 1 + wicked - stops, wicked - stops) * exploding ** (wicked - stops),
                sides ** (pool + wicked - stops),
            )
            for stops in range(min(pool, wicked) + 1)
        ),
        Fraction(),
    )  # fmt: skip


@lru_cache(maxsize=256)
def odds(pool: int, sides: int, exploding: int) -> StoryOdds:
    chances: list[StoryChance] = []
    rest = Fraction(1)
    while rest > NEGLIGIBLE:
        exact = chance(len(chances), pool, sides, exploding)
        rest -= exact
        written = str(exact) if exact.denominator < 10**30 else None
        chances.append(StoryChance(len(chances), float(exact), written))
    mean = Fraction(pool * sides, 2 * (sides - exploding))
    return StoryOdds(pool, float(mean), tuple(chances), float(rest))
