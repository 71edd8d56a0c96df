"""The better card that a camp makes of any card, a group's own included."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.checks import STAT_LIMITS, card_problems

GREATER = "Greater "
_RAISED = {"bonus": 2, "penalty": 2, "cards": 1, "squares": 2, "luck": 1}


@lru_cache(maxsize=2048)
def improved(card: CombatCard) -> CombatCard | None:
    """None if it has been improved already, or can get no better."""
    if card.name.startswith(GREATER):
        return None
    stats: dict[str, Any] = {
        stat: min(getattr(card, stat) + 1, most) for stat, (_, most) in STAT_LIMITS.items()
    }
    better = replace(card, effects=tuple(dict.fromkeys(map(_improved, card.effects))), **stats)
    named = replace(better, name=GREATER + card.name)
    return None if better == card or card_problems(named) else named


def _improved(effect: fx.Effect) -> fx.Effect:
    raised = {"damage": 1} if isinstance(effect, fx.SoakEffect) else _RAISED
    changes: dict[str, Any] = {
        name: min(getattr(effect, name) + step, effect.limits[name][1])
        for name, step in raised.items()
        if name in effect.limits
    }
    if (
        isinstance(effect, fx.ActionEffect)
        and effect.priority == "slow"
        and not isinstance(effect, fx.MoveEffect)
    ):
        changes["priority"] = "default"
    return replace(effect, **changes)
