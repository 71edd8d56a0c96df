"""The rules text of a card, written from its data so that the two cannot disagree."""

from typing import assert_never

from campaigns.kernel.grammar import counted, listed
from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.openings import OPENING_BONUS, OPENING_DAMAGE

_OPENINGS = {
    "flanked": "if an ally is next to the target",
    "empty_handed": "if the target holds no cards",
    "hurt": "if you have lost luck",
    "stealth": "from stealth",
}
_PRIORITY = {"slow": "slow ", "default": "", "fast": "fast ", "ultra_fast": "ultra fast "}
_FRIENDS = {
    "self": "yourself",
    "melee": "yourself or an adjacent ally",
    "close": "yourself or a close ally",
    "ranged": "yourself or an ally in range",
}


def heading(effect: fx.Effect) -> str:
    """Such as "Fast action, melee, combo"."""
    if isinstance(effect, fx.Reaction):
        return "Reaction"
    parts = [_PRIORITY[effect.priority] + effect.kind]
    if isinstance(effect, fx.AttackEffect | fx.ContestEffect | fx.SlideEffect):
        parts.append(effect.reach)
    if isinstance(effect, fx.DistractEffect):
        parts.append(f"{effect.reach} distraction")
    if effect.combo:
        parts.append("combo")
    return ", ".join(parts).capitalize()


def body(effect: fx.Effect, card: CombatCard) -> str:
    match effect:
        case fx.AttackEffect():
            return _attack(effect)
        case fx.ContestEffect():
            return "Muscle against muscle. The loser, either one, is staggered by the margin."
        case fx.DrawEffect():
            often = {1: "Once", 2: "Twice"}.get(effect.per_round, f"{effect.per_round} times")
            return f"Draw {effect.cards}. {often} a round."
        case fx.SlideEffect():
            far = counted(effect.squares, "square")
            return f"Slide anyone {far} in a line. An unwilling target subtracts its muscle."
        case fx.HideEffect():
            return "Perception against every enemy in sight. Beat them all to become hidden."
        case fx.MoveEffect():
            if not card.speed:
                return "It has no speed, so you stay where you are."
            return f"{'Jump' if card.jump else 'Move'} up to {counted(card.speed, 'square')}."
        case fx.HealEffect():
            whom = _FRIENDS[effect.reach].removeprefix("yourself or " if effect.allies_only else "")
            return f"Restore {effect.luck} luck to {whom}."
        case fx.DefendEffect():
            against = "" if effect.against == "any" else f" against {effect.against} attacks"
            whom = "" if effect.reach == "self" else f" for {_FRIENDS[effect.reach]}"
            return f"+{effect.bonus} defense{against}{whom}.{_counter(effect)}"
        case fx.DistractEffect():
            return f"−{effect.penalty} to any roll of an enemy."
        case fx.AidEffect():
            return f"+{effect.bonus} to any roll, for {_FRIENDS[effect.reach]}."
        case fx.BoostEffect():
            return f"+{effect.bonus} to your {listed(effect.rolls, 'or')} roll."
        case fx.SoakEffect():
            return f"Take {effect.damage} less damage."
    assert_never(effect)


def plain_move(card: CombatCard) -> str:
    if not card.speed:
        return "It has no speed, so you discard it and stay where you are."
    return f"Discard it to {'jump' if card.jump else 'move'} up to {counted(card.speed, 'square')}."


def _attack(effect: fx.AttackEffect) -> str:
    parts = [f"Attack {effect.bonus:+}".replace("-", "−"), f"{effect.damage or 'no'} damage"]
    if effect.ignores_armor:
        parts.append("ignores armor")
    condition = {
        "interrupt": "interrupts",
        "stagger": f"stagger {effect.stagger}",
        "stun": "stuns",
        "prone": "knocks prone",
    }
    if effect.inflicts != "none":
        parts.append(condition[effect.inflicts])
    if effect.push:
        parts.append(f"pushes {effect.push}")
    sentences = [", ".join(parts) + "."]
    if effect.exploits != "none":
        sentences.append(f"+{OPENING_BONUS} and {OPENING_DAMAGE} more damage {_OPENINGS[effect.exploits]}.")
    if effect.splash:
        sentences.append("Enemies next to the target lose 1 luck too.")
    if effect.drains:
        sentences.append("If it hurts, you regain 1 luck.")
    return " ".join(sentences)


def _counter(effect: fx.DefendEffect) -> str:
    harms = [f"{effect.damage} damage"] * bool(effect.damage) + [f"stagger {effect.stagger}"] * bool(
        effect.stagger
    )
    return f" If a melee attack then misses, {listed(harms)} on the attacker." if harms else ""


def effect_text(effect: fx.Effect, card: CombatCard) -> str:
    return f"{heading(effect)}: {body(effect, card)}"


def rules_text(card: CombatCard) -> list[str]:
    """One line for each effect. A card with none is good for its stats and its move."""
    return [effect_text(effect, card) for effect in card.effects]
