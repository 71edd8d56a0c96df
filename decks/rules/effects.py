"""The closed set of things that a card can do. Groups combine these as data, and write no code."""

from typing import ClassVar, Literal

from msgspec import Struct

Priority = Literal["slow", "default", "fast", "ultra_fast"]
Reach = Literal["self", "melee", "close", "ranged"]
Condition = Literal["none", "interrupt", "stagger", "stun", "prone"]
Opening = Literal["none", "flanked", "empty_handed", "hurt", "stealth"]
RollKind = Literal["attack", "defense", "muscle", "perception", "speed"]
Kind = Literal["action", "modifier", "reaction"]

PRIORITIES: tuple[Priority, ...] = ("slow", "default", "fast", "ultra_fast")
RANK: dict[Priority, int] = {priority: rank for rank, priority in enumerate(PRIORITIES)}


class BaseEffect(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True):
    kind: ClassVar[Kind]
    title: ClassVar[str]
    limits: ClassVar[dict[str, tuple[int, int]]] = {}
    """The least and the most that each number may be."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class TimedEffect(BaseEffect, frozen=True, kw_only=True):
    priority: Priority = "default"
    combo: bool = False
    """Exempt from the limit of one card per stack."""


class ActionEffect(TimedEffect, frozen=True, kw_only=True):
    kind = "action"


class ModifierEffect(TimedEffect, frozen=True, kw_only=True):
    kind = "modifier"


class AttackEffect(ActionEffect, frozen=True, kw_only=True, tag="attack"):
    """Roll against an enemy's defense. A hit deals damage, then inflicts a condition."""

    title = "Attack"
    limits = {"bonus": (-5, 9), "damage": (0, 5), "stagger": (0, 5), "push": (0, 4)}

    reach: Reach = "melee"
    bonus: int = 0
    damage: int = 1
    ignores_armor: bool = False
    inflicts: Condition = "none"
    stagger: int = 0
    """How many cards are lost, when it inflicts stagger."""
    exploits: Opening = "none"
    """The opening in which it is surer and deals more damage."""
    splash: bool = False
    """A hit also costs each other enemy next to the target 1 luck."""
    push: int = 0
    """How many squares a hit slides the target straight away."""
    drains: bool = False
    """A hit that deals damage gives the attacker back 1 luck."""


class ContestEffect(ActionEffect, frozen=True, kw_only=True, tag="contest"):
    """Muscle against muscle. The loser, either one, is staggered by the margin."""

    title = "Contest of muscle"

    reach: Reach = "melee"


class DrawEffect(ActionEffect, frozen=True, kw_only=True, tag="draw"):
    """Draw more cards."""

    title = "Draw"
    limits = {"cards": (1, 4), "per_round": (1, 3)}

    cards: int = 1
    per_round: int = 1
    """How often in a round one character may use cards of this name to draw."""


class SlideEffect(ActionEffect, frozen=True, kw_only=True, tag="slide"):
    """Slide anyone in a line. An unwilling target subtracts its muscle."""

    title = "Slide"
    limits = {"squares": (1, 6)}

    reach: Reach = "close"
    squares: int = 3


class HideEffect(ActionEffect, frozen=True, kw_only=True, tag="hide"):
    """Perception against every enemy in sight. Beat them all to become hidden."""

    title = "Hide"


class MoveEffect(ActionEffect, frozen=True, kw_only=True, tag="move"):
    """The card's own move, at another priority or as a combo."""

    title = "Quick move"


class HealEffect(ActionEffect, frozen=True, kw_only=True, tag="heal"):
    """Give back luck to yourself or an ally, up to what they began with."""

    title = "Restore luck"
    limits = {"luck": (1, 3)}

    reach: Reach = "melee"
    luck: int = 1
    allies_only: bool = False
    """It cannot be used on oneself."""


class DefendEffect(ModifierEffect, frozen=True, kw_only=True, tag="defend"):
    """Add to your defense, or to that of an ally within reach."""

    title = "Defend"
    limits = {"bonus": (1, 9), "stagger": (0, 3), "damage": (0, 2)}

    reach: Reach = "self"
    bonus: int = 2
    against: Literal["any", "melee", "ranged"] = "any"
    stagger: int = 0
    """Inflicted on the attacker, if a melee attack then misses."""
    damage: int = 0
    """Dealt to the attacker, if a melee attack then misses."""

    def stops(self, attack: AttackEffect) -> bool:
        return self.against in ("any", "melee" if attack.reach == "melee" else "ranged")


class DistractEffect(ModifierEffect, frozen=True, kw_only=True, tag="distract"):
    """Subtract from any roll of an enemy."""

    title = "Distract"
    limits = {"penalty": (1, 5)}

    reach: Reach = "melee"
    penalty: int = 2


class AidEffect(ModifierEffect, frozen=True, kw_only=True, tag="aid"):
    """Add to any roll of yours, or of an ally within reach."""

    title = "Aid"
    limits = {"bonus": (1, 5)}

    reach: Reach = "close"
    bonus: int = 2


class BoostEffect(BaseEffect, frozen=True, kw_only=True, tag="boost"):
    """Add to your own roll after the dice have been seen."""

    kind = "reaction"
    title = "Boost a roll"
    limits = {"bonus": (1, 5)}

    rolls: tuple[RollKind, ...] = ("attack", "defense")
    bonus: int = 1


class SoakEffect(BaseEffect, frozen=True, kw_only=True, tag="soak"):
    """Take less damage from a hit."""

    kind = "reaction"
    title = "Soak damage"
    limits = {"damage": (1, 3)}

    damage: int = 1


Action = AttackEffect | ContestEffect | DrawEffect | SlideEffect | HideEffect | MoveEffect | HealEffect
Modifier = DefendEffect | DistractEffect | AidEffect
Reaction = BoostEffect | SoakEffect
Effect = Action | Modifier | Reaction
Hostile = AttackEffect | ContestEffect | DistractEffect
"""Those that are aimed at an enemy."""

EFFECT_TYPES: dict[str, type[BaseEffect]] = {
    str(kind.__struct_config__.tag): kind for kind in Effect.__args__
}
