"""The parts that cards, tracks and maps are made from, described so that an editor needs no rules."""

from functools import partial
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct, structs

from decks.building.advice import GUIDE
from decks.building.plans import LEAST_TRACKS
from decks.rules import checks
from decks.rules import effects as fx
from decks.rules.cards import TRACK_SIZE
from decks.rules.openings import OPENING_BONUS, OPENING_DAMAGE
from decks.rules.scene import FightNumbers


class DesignField(Struct, frozen=True):
    name: str
    label: str
    input: Literal["number", "flag", "choice", "choices"]
    default: Any
    choices: list[str] = []
    range: tuple[int, int] | None = None
    help: str = ""
    only_when: tuple[str, str] | None = None
    """Another field and its value. With any other value there, this one keeps its default."""


class EffectType(Struct, frozen=True):
    type: str
    kind: fx.Kind
    title: str
    help: str
    fields: list[DesignField]


class DeckDesign(Struct, frozen=True):
    effect_types: list[EffectType]
    guide: dict[str, dict[str, int]]
    """For each stat, the percentage of cards that the design guide gives each value. It is only advice."""
    ranges: dict[str, tuple[int, int]]
    """The least and the most of each stat, and of effects, tracks, foes, obstacles and a map's sides."""
    track_size: int


_USUAL = FightNumbers()
_HELP = {
    "priority": "Faster can answer slower.",
    "reach": f"Melee is {_USUAL.melee} square, close {_USUAL.close} and ranged {_USUAL.ranged}.",
    "combo": "It does not count as your one card in a stack.",
    "inflicts": "Each also cancels the target’s cards on the stack.",
    "stagger": "Cards that the enemy discards.",
    "exploits": f"In this opening it has +{OPENING_BONUS} and deals {OPENING_DAMAGE} more damage.",
    "splash": "A hit also costs each enemy next to the target 1 luck.",
    "push": "Squares that a hit slides the target away from you.",
    "drains": "A hit that deals damage gives you back 1 luck.",
}


def _field(kind: type[fx.BaseEffect], field: structs.FieldInfo) -> DesignField:
    name = field.name
    label = {"per_round": "Times a round"}.get(name, name.replace("_", " ").capitalize())
    if (kind, name) == (fx.DefendEffect, "damage"):
        label = "Damage to an attacker who misses"
    described = partial(DesignField, name, label, default=field.default, help=_HELP.get(name, ""))
    if field.type is bool:
        return described("flag")
    if (kind, name) == (fx.AttackEffect, "stagger"):
        return described("number", range=(1, kind.limits[name][1]), only_when=("inflicts", "stagger"))
    if field.type is int:
        return described("number", range=kind.limits.get(name))
    if get_origin(field.type) is tuple:
        return described("choices", choices=list(get_args(get_args(field.type)[0])))
    hostile = issubclass(kind, fx.Hostile)
    return described(
        "choice", choices=[each for each in get_args(field.type) if not (hostile and each == "self")]
    )


DESIGN = DeckDesign(
    effect_types=[
        EffectType(
            tag, kind.kind, kind.title, kind.__doc__ or "", [_field(kind, f) for f in structs.fields(kind)]
        )
        for tag, kind in fx.EFFECT_TYPES.items()
    ],
    guide={stat: {str(value): share for value, share in shares.items()} for stat, shares in GUIDE.items()},
    ranges={
        **checks.STAT_LIMITS,
        **checks.COMBATANT_LIMITS,
        **checks.DIFFICULTY_LIMITS,
        "effects": (0, checks.MOST_EFFECTS),
        "tracks": (LEAST_TRACKS, checks.MOST_TRACKS),
        "foes": (0, checks.MOST_ON_A_TEAM),
        "party": (1, checks.MOST_ON_A_TEAM),
        "obstacles": (0, checks.MOST_OBSTACLES),
        "sides": checks.MAP_SIDES,
    },
    track_size=TRACK_SIZE,
)
