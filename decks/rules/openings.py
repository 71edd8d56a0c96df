"""What an attack gains from where everybody stands and what they hold. These read the scene alone."""

from msgspec.structs import replace

from decks.rules import effects as fx
from decks.rules.grid import distance
from decks.rules.scene import FightCharacter, FightScene

OPENING_BONUS = 2
OPENING_DAMAGE = 1


def beside(scene: FightScene, target: FightCharacter) -> list[FightCharacter]:
    """Those of the target's own team who stand next to it."""
    return [each for each in scene.team(target.team) if distance(each.at, target.at) == 1]


def exploited(
    scene: FightScene, me: FightCharacter, attack: fx.AttackEffect, target: FightCharacter
) -> fx.AttackEffect:
    """The attack as it would be made now."""
    if attack.exploits == "none" or not _is_open(scene, me, attack.exploits, target):
        return attack
    return replace(attack, bonus=attack.bonus + OPENING_BONUS, damage=attack.damage + OPENING_DAMAGE)


def _is_open(scene: FightScene, me: FightCharacter, opening: fx.Opening, target: FightCharacter) -> bool:
    if opening == "flanked":
        return any(each is not me and distance(each.at, target.at) == 1 for each in scene.team(me.team))
    if opening == "empty_handed":
        return not target.hand_size
    return me.luck < me.full_luck if opening == "hurt" else me.hidden or me.broke_stealth
