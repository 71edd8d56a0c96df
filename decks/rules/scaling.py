"""Fitting an encounter's foes to the party, as a brisk fight does."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from decks.rules.cards import Combatant
from decks.rules.checks import COMBATANT_LIMITS, MOST_ON_A_TEAM
from decks.rules.encounters import FLOOR, STARTS, CombatEncounter, CombatFoe, Square
from decks.rules.grid import grid_of
from decks.rules.scene import FightNumbers

CROWD = 1.75
"""Past this many times the intended party, foes grow half as fast. Each one lengthens everybody's round."""
LEAST_DRAW = 2
"""With fewer cards a foe could not both move and strike."""


class FittedFoe(NamedTuple):
    who: Combatant
    at: Square
    draw: int | None = None
    """In place of its deck's."""


def scaled(encounter: CombatEncounter, heroes: float, room: int) -> list[FittedFoe]:
    """The first foe leads, and always comes. The others come in turn, and again, while the budget lasts.

    The leader then grows or shrinks by what is left. `heroes` may be a fraction, for a stronger party.
    """
    if not encounter.foes or (heroes == encounter.party and len(encounter.foes) <= room):
        return [FittedFoe(foe.who, foe.at) for foe in encounter.foes]
    leader, *others = encounter.foes
    share = heroes / encounter.party
    left = min(share, (share + CROWD) / 2) * sum(_weight(foe.who) for foe in encounter.foes)
    followers: list[CombatFoe] = []
    for foe in (others or [leader]) * MOST_ON_A_TEAM:
        if len(followers) + 1 < room and left - _weight(foe.who) / 2 >= _weight(leader.who):
            followers.append(foe)
            left -= _weight(foe.who)
    return _placed(encounter, [_resized(leader, left), *(FittedFoe(foe.who, foe.at) for foe in followers)])


def _luck(who: Combatant) -> int:
    return FightNumbers().luck if who.luck is None else who.luck


def _toughness(who: Combatant) -> float:
    return 1 + (who.armor or 0) / 2


def _weight(who: Combatant) -> float:
    """Roughly what a foe counts for. It strikes by the cards that it draws, and lasts by luck and armor."""
    return math.sqrt(who.draw * (_luck(who) + 1) * _toughness(who))


def _resized(leader: CombatFoe, weight: float) -> FittedFoe:
    """Its luck grows by half at most, so that a rat stays a rat and a fight stays short."""
    who = leader.who
    draw = min(who.draw, max(LEAST_DRAW, round(who.draw * weight / _weight(who))))
    luck = max(
        0,
        min(round(weight**2 / draw / _toughness(who)) - 1, _luck(who) * 3 // 2, COMBATANT_LIMITS["luck"][1]),
    )
    return FittedFoe(replace(who, luck=luck), leader.at, draw)


def _placed(encounter: CombatEncounter, foes: list[FittedFoe]) -> list[FittedFoe]:
    """A second copy of a foe stands as near to the first as it can. With no floor left, it stays away."""
    grid, free = grid_of(encounter.map), set(encounter.map.marked(FLOOR, STARTS[1]))
    placed = []
    for foe in foes:
        steps = grid.walks_from(foe.at)
        if near := [(steps[square], square) for square in free if square in steps]:
            free.remove(at := min(near)[1])
            placed.append(foe._replace(at=at))
    return placed
