"""Drawing a route: rows of stops, and the tunnels between them."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from typing import TypeVar

from campaigns.kernel import Dice
from decks.expedition.rules.content import lairs
from decks.expedition.rules.content.obstacles import OBSTACLES
from decks.expedition.rules.content.oddities import ODDITIES
from decks.expedition.rules.state import ExpeditionSetup, ExpeditionStop, StopKind

T = TypeVar("T")
Row = tuple[StopKind, ...]

_OPENING: Row = ("fight", "fight")
_LULL: Row = ("event", "obstacle", "event")
_TRIAL: Row = ("fight", "elite", "fight")
_BREATHER: Row = ("camp", "event", "obstacle")
_CROSSROADS: Row = ("elite", "fight", "event")
_EVE: Row = ("camp", "event")
ROWS: dict[int, tuple[Row, ...]] = {
    6: (_OPENING, _LULL, _TRIAL, _CROSSROADS, _EVE),
    7: (_OPENING, _LULL, _TRIAL, _BREATHER, _CROSSROADS, _EVE),
    8: (_OPENING, _LULL, _TRIAL, _BREATHER, _CROSSROADS, _BREATHER, _EVE),
}
"""By length, the kinds of stop in each row before the boss. No path has more than four fights in all."""


def _dealt(items: Iterable[T], dice: Dice) -> Iterator[T]:
    return cycle(dice.shuffled(items))


def draw_route(setup: ExpeditionSetup, dice: Dice) -> tuple[tuple[ExpeditionStop, ...], ...]:
    rows: list[list[StopKind]] = [*(dice.shuffled(row) for row in ROWS[setup.stops]), ["boss"]]
    shallows, elites = _dealt(lairs.SHALLOWS, dice), _dealt(lairs.ELITES, dice)
    # One of the group's own is sure to be on the map, and the rest take their chances.
    own = dice.shuffled(setup.own_lairs)
    depths = cycle(own[:1] + dice.shuffled([*lairs.DEPTHS, *own[1:]]))
    obstacles, oddities = _dealt(OBSTACLES, dice), _dealt(ODDITIES, dice)

    def stop(depth: int, kind: StopKind, exits: tuple[int, ...]) -> ExpeditionStop:
        match kind:
            case "fight":
                return ExpeditionStop(kind, exits, next(depths if depth else shallows))
            case "elite":
                return ExpeditionStop(kind, exits, next(elites))
            case "boss":
                return ExpeditionStop(kind, exits, dice.pick(lairs.BOSSES))
            case "obstacle":
                return ExpeditionStop(kind, exits, obstacle=next(obstacles))
            case "event":
                return ExpeditionStop(kind, exits, oddity=next(oddities))
        return ExpeditionStop(kind, exits)

    widths = [len(row) for row in rows[1:]] + [0]
    return tuple(
        tuple(
            stop(depth, kind, exits) for kind, exits in zip(row, _tunnels(len(row), width, dice), strict=True)
        )
        for depth, (row, width) in enumerate(zip(rows, widths, strict=True))
    )


def _tunnels(here: int, there: int, dice: Dice) -> list[tuple[int, ...]]:
    """Each stop forks towards its nearest two, so that a choice now closes some doors later."""
    if there <= 2:
        return [tuple(range(there))] * here
    left, right = (0, 1), (1, 2)
    return [left, right] if here == 2 else [left, dice.pick([left, right, (0, 2)]), right]
