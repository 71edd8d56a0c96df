"""Where to stand: for a bot, and for a planned move."""

from collections.abc import Sequence

from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.encounters import Square
from decks.rules.grid import DIRECTIONS, distance
from decks.rules.plays import destinations
from decks.rules.scene import FightCharacter, FightScene

AWAY = {step: name for name, step in DIRECTIONS.items()}


def quarry(scene: FightScene, me: FightCharacter) -> FightCharacter:
    """The enemy to go after: one that can be seen, is near and is weak."""
    steps = scene.grid.walks_from(me.at)
    return min(
        scene.team(1 - me.team),
        key=lambda enemy: 20 * enemy.hidden + steps.get(enemy.at, 30) + enemy.luck + enemy.armor,
    )


def is_blow(effect: fx.Effect) -> bool:
    """An attack that is worth walking up to somebody for."""
    return isinstance(effect, fx.AttackEffect) and (effect.damage > 0 or effect.inflicts != "interrupt")


def striking_reach(
    scene: FightScene, me: FightCharacter, hand: list[str], planned: Sequence[fx.Effect] = ()
) -> fx.Reach:
    """Near enough for all that is planned, or else for the blows in the hand, or else in the deck."""
    effects = (
        [effect for effect in planned if hasattr(effect, "reach")]
        or [effect for name in hand for effect in me.cards[name].effects if is_blow(effect)]
        or [effect for card in me.cards.values() for effect in card.effects if is_blow(effect)]
    )
    reaches: list[fx.Reach] = [getattr(effect, "reach", "melee") for effect in effects]
    return min(reaches, key=scene.numbers.reach, default="melee")


def approach(
    scene: FightScene, me: FightCharacter, card: CombatCard, goal: Square, reach: fx.Reach
) -> tuple[Square, int]:
    """The best square for striking at `goal` with this reach, and how far short of that it falls."""
    grid, far = scene.grid, scene.numbers.reach(reach)
    if distance(me.at, goal) == far and grid.sees(me.at, goal):
        return me.at, 0
    squares = destinations(scene, me, card) | {me.at}
    for ring in reversed(grid.rings(goal, far)):
        if spots := ring & squares:
            return me.at if me.at in spots else min(spots, key=lambda at: (distance(at, me.at), at)), 0
    steps = grid.walks_from(goal)
    gap, at = min([(steps.get(at, 99), at) for at in squares])
    return at, max(1, gap - far)


def escape(
    scene: FightScene, me: FightCharacter, card: CombatCard, threat: Square, reach: fx.Reach, keen: bool
) -> Square | None:
    """A square out of the threat's reach: the nearest if the bot is keen to come back, else the farthest."""
    safe = destinations(scene, me, card).difference(*scene.grid.rings(threat, scene.numbers.reach(reach)))
    if not safe:
        return None
    return min((distance(at, threat) if keen else -distance(at, threat), at) for at in safe)[1]
