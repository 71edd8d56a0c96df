"""Answers to everything but the choice of an action: a player's policy, and the `steady` bot's."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from decks.rules import effects as fx
from decks.rules import footwork, plays, rolls
from decks.rules.bots.actions import Scored, shove_away
from decks.rules.bots.worth import CARD, LUCK, hit_worth, keep_worth
from decks.rules.cards import CombatCard
from decks.rules.footwork import is_blow
from decks.rules.harm import blow_of
from decks.rules.scene import FightCharacter, FightPlay, FightScene
from decks.rules.state import PASS, Answer


class FightPolicy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    block: Annotated[Literal["nobody", "me", "allies"], Meta(title="Block for")] = "allies"
    dodge: Annotated[bool, Meta(title="Dodge blows that are slow enough")] = True
    strike: Annotated[bool, Meta(title="Strike first, and press my team’s attacks")] = True
    reveal: Annotated[bool, Meta(title="Reveal my best card")] = True
    react: Annotated[bool, Meta(title="React when it changes the outcome")] = True


STEADY = FightPolicy()


class _Moment(NamedTuple):
    policy: FightPolicy
    scene: FightScene
    me: FightCharacter
    hand: list[str]
    stake: float
    odds: float
    """That the top action succeeds if this character does nothing."""


def follow(policy: FightPolicy, scene: FightScene, me: FightCharacter, hand: list[str]) -> Answer:
    if scene.step in ("respond", "modify"):
        return _answer_stack(policy, scene, me, hand)
    if scene.step == "reveal":
        better = rolls.worth_revealing(me, plays.roll_of(scene, me.seat), hand)
        return Answer(card=better[0]) if better and policy.reveal else PASS
    if scene.step == "stagger":
        blow = blow_of(scene)
        target = scene.characters[blow.on]
        ranked = sorted(target.face_up, key=lambda name: -keep_worth(target.cards[name]))
        good = sum(keep_worth(target.cards[name]) > 2.5 for name in ranked)
        return Answer(picks=tuple(ranked[: min(blow.stagger, max(good, blow.stagger - target.face_down))]))
    options = sorted(plays.reactions(scene, me, hand), key=lambda play: keep_worth(me.cards[play.card]))
    if not (options and policy.react):
        return PASS
    return Answer(options[0]) if scene.step == "soak" or _boost_pays(scene, me, hand, options[0]) else PASS


def _boost_pays(scene: FightScene, me: FightCharacter, hand: list[str], play: FightPlay) -> bool:
    if scene.stack and isinstance(scene.effect_of(scene.stack[-1]), fx.ContestEffect):
        ahead = rolls.margin(scene) * (1 if scene.rolls[0].seat == me.seat else -1)
        # A card that the stagger would take anyway is free, but only a draw saves the rest.
        return ahead == -1 and len(hand) > 1 and keep_worth(me.cards[play.card]) < 2
    kind = plays.roll_of(scene, me.seat).kind
    return sum(rolls.boost_of(me, name, kind) for name in hand) >= rolls.shortfalls(scene)[me.seat]


def _stake(scene: FightScene, me: FightCharacter, action: FightPlay) -> float:
    """What this team gains if the action wins its roll. Below 0 when it is an enemy's."""
    effect = scene.effect_of(action)
    if isinstance(effect, fx.AttackEffect) and action.target is not None:
        worth = hit_worth(scene, scene.characters[action.seat], effect, scene.characters[action.target])
        if effect.inflicts != "none" and any(play.seat == action.target for play in scene.stack[:-1]):
            worth += LUCK / 2
    else:
        worth = (
            5
            if isinstance(effect, fx.HideEffect)
            else 3 * CARD
            if isinstance(effect, fx.ContestEffect)
            else 0
        )
    return worth if scene.characters[action.seat].team == me.team else -worth


def _answer_stack(policy: FightPolicy, scene: FightScene, me: FightCharacter, hand: list[str]) -> Answer:
    top = scene.stack[-1]
    stake = _stake(scene, me, top) if plays.holds(scene, top) else 0
    if not stake and len(scene.stack) == 1 and top.priority != "slow":
        return PASS
    chance = rolls.chance(scene, top, scene.modifiers) if stake else None
    moment = _Moment(policy, scene, me, hand, stake, 1.0 if chance is None else chance)
    best: Scored | None = None
    for name in dict.fromkeys(hand):
        card = me.cards[name]
        cost = 0.2 + keep_worth(card) * (0.15 if len(hand) > me.hold else 0.3)
        for use in plays.uses(scene, me, card):
            if use[3] and not isinstance(use[1], fx.AttackEffect):
                continue
            judge = _modifiers if use[1].kind == "modifier" else _responses
            for worth, play in judge(moment, card, use):
                if me.hidden and play.target not in (None, me.seat) and not is_blow(use[1]):
                    worth -= 4
                if worth - cost > (best[0] if best else 0):
                    best = worth - cost, play
    if best is None:
        return PASS
    contested = policy.reveal and scene.effect_of(best[1]).kind == "action"
    sharper = rolls.worth_revealing(me, rolls.stat_roll(me, "perception"), hand) if contested else []
    return Answer(best[1], sharper[0] if sharper else None)


def _modifiers(moment: _Moment, card: CombatCard, use: plays.Use) -> Iterator[Scored]:
    policy, scene, me, _, stake, odds = moment
    top = scene.stack[-1]
    for_me = top.target in (None, me.seat)
    blocks = policy.block == "allies" or (policy.block == "me" and for_me)
    if not (policy.strike if stake > 0 else stake and blocks):
        return
    for play in plays.aimed(scene, me, card, use):
        after = rolls.chance(scene, top, [*scene.modifiers, play]) or 0
        counter = _counter_worth(scene, use[1]) * (1 - after)
        yield (after - odds) * stake + counter - (LUCK / 5 if any(map(is_blow, card.effects)) else 0), play


def _counter_worth(scene: FightScene, modifier: fx.Effect) -> float:
    if not isinstance(modifier, fx.DefendEffect):
        return 0
    in_melee = getattr(scene.effect_of(scene.stack[-1]), "reach", None) == "melee"
    return modifier.stagger * CARD + modifier.damage * LUCK * in_melee


def _responses(moment: _Moment, card: CombatCard, use: plays.Use) -> Iterator[Scored]:
    policy, scene, me, hand, stake, odds = moment
    top, (place, effect, priority, raised) = scene.stack[-1], use
    actor, coming = scene.characters[top.seat], scene.effect_of(top)
    danger = -stake * odds if stake < 0 else 0
    dodged = _blow_being_dodged(scene, me)
    if isinstance(effect, fx.AttackEffect) and policy.strike:
        for play in plays.aimed(scene, me, card, use):
            target = scene.characters[play.target or 0]
            worth = hit_worth(scene, me, effect, target)
            if target is actor and (effect.inflicts != "none" or effect.damage > target.luck):
                worth += danger + (_stake(scene, me, dodged) if dodged else 0)
            # Out of turn, a blow is free of the target's shield if the target has played already.
            yield (rolls.chance(scene, play) or 0) * worth, play
    elif isinstance(effect, fx.MoveEffect):
        to, worth = None, 0.0
        if policy.dodge and danger and top.target == me.seat and isinstance(coming, fx.AttackEffect):
            keen = any(is_blow(each) for name in hand if name != card.name for each in me.cards[name].effects)
            to, worth = footwork.escape(scene, me, card, actor.at, coming.reach, keen), danger
        elif policy.strike and dodged and dodged.seat == me.seat and top.to:
            blow = scene.effect_of(dodged)
            assert isinstance(blow, fx.AttackEffect)
            to, short = footwork.approach(scene, me, card, top.to, blow.reach)
            worth = 0 if short else _stake(scene, me, dodged) * (rolls.chance(scene, dodged) or 0)
        if to and to != me.at:
            yield worth, FightPlay(me.seat, card.name, place, priority, raised, to=to)
    elif isinstance(effect, fx.SlideEffect) and danger and getattr(coming, "reach", None) == "melee":
        wanted = policy.dodge if top.target == me.seat else policy.block == "allies"
        if wanted and (shove := shove_away(scene, me, card, use, actor)):
            yield danger * 0.6, shove


def _blow_being_dodged(scene: FightScene, me: FightCharacter) -> FightPlay | None:
    """This team's attack, when the top action is its target's attempt to get away from it."""
    if len(scene.stack) < 2:
        return None
    under, top = scene.stack[-2:]
    blow = scene.effect_of(under)
    attacker = scene.characters[under.seat]
    if attacker.team != me.team or under.target != top.seat or not isinstance(blow, fx.AttackEffect):
        return None
    escapes = top.direction or (top.to and not scene.within(blow.reach, attacker.at, top.to))
    return under if escapes else None
