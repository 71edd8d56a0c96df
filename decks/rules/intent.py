"""What the monsters could do with their face-up cards. This reads the scene alone."""

from collections.abc import Iterator

from msgspec import Struct

from decks.rules import effects as fx
from decks.rules import footwork, plays, rolls
from decks.rules.openings import exploited
from decks.rules.scene import FightCharacter, FightPlay, FightScene


class FightThreat(Struct, frozen=True, kw_only=True):
    target: int
    card: str
    damage: int
    inflicts: fx.Condition
    chance: float | None
    now: bool
    """The target is in reach already. Otherwise it takes a move with another card first."""


class FightIntent(Struct, frozen=True, kw_only=True):
    seat: int
    quarry: int | None
    """Whom the `steady` bot would go after. Null when a person runs the monster."""
    threats: tuple[FightThreat, ...]
    """For each hero whom it can reach, the worst of its attacks."""


def intents(scene: FightScene) -> Iterator[FightIntent]:
    for me in scene.standing() if scene.round and scene.step != "over" else ():
        if me.open_hand and (enemies := scene.team(1 - me.team)):
            worst = (_worst_threat(scene, me, enemy) for enemy in enemies if not enemy.hidden)
            yield FightIntent(
                seat=me.seat,
                quarry=footwork.quarry(scene, me).seat if me.defers else None,
                threats=tuple(filter(None, worst)),
            )


def _worst_threat(scene: FightScene, me: FightCharacter, target: FightCharacter) -> FightThreat | None:
    threats = []
    for name in dict.fromkeys(me.face_up):
        for place, attack in enumerate(me.cards[name].effects):
            if not isinstance(attack, fx.AttackEffect):
                continue
            now = scene.within(attack.reach, me.at, target.at)
            if now or _reaches_after_a_move(scene, me, name, attack.reach, target):
                chance = rolls.rounded(
                    rolls.chance(scene, FightPlay(me.seat, name, place, target=target.seat))
                )
                threat = FightThreat(
                    target=target.seat,
                    card=name,
                    damage=exploited(scene, me, attack, target).damage,
                    inflicts=attack.inflicts,
                    chance=chance,
                    now=now,
                )
                threats.append(threat)
    return max(threats, key=lambda each: (each.damage, each.chance or 0), default=None)


def _reaches_after_a_move(
    scene: FightScene, me: FightCharacter, blow: str, reach: fx.Reach, target: FightCharacter
) -> bool:
    others = me.face_up[:]
    others.remove(blow)
    rings = scene.grid.rings(target.at, scene.numbers.reach(reach))
    moves = (plays.destinations(scene, me, me.cards[name]) for name in set(others))
    return any(not ring.isdisjoint(squares) for squares in moves for ring in rings)
