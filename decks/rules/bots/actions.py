"""How `steady` spends its team's turn. It sees the public scene and its own hand, as a player does."""

from collections.abc import Iterator

from msgspec.structs import replace

from decks.rules import effects as fx
from decks.rules import footwork, hands, plays, rolls
from decks.rules.bots.worth import CARD, LUCK, hit_worth, keep_worth
from decks.rules.cards import CombatCard
from decks.rules.footwork import is_blow
from decks.rules.grid import distance
from decks.rules.openings import exploited
from decks.rules.scene import FightCharacter, FightPlay, FightScene
from decks.rules.state import PASS, Answer

Scored = tuple[float, FightPlay]


def prepare(me: FightCharacter) -> Answer:
    return Answer(card=max(me.cards.values(), key=keep_worth).name)


def choose(scene: FightScene, me: FightCharacter, hand: list[str]) -> Answer:
    spare = len(hand) - me.hold
    cards = [me.cards[name] for name in dict.fromkeys(hand)]
    attacks = [(card, effect) for card in cards for effect in card.effects if is_blow(effect)]
    best: Scored | None = None
    for card in cards:
        for use in plays.uses(scene, me, card) if card.effects else ():
            if not isinstance(use[1], fx.MoveEffect):
                for play in _aims(scene, me, card, use):
                    score = _action_worth(scene, me, hand, play, use[1], bool(attacks)) - _cost(card, spare)
                    if best is None or score > best[0]:
                        best = score, play
    if best is None or best[0] < LUCK / 4:
        move = _best_move(scene, me, hand, cards, spare)
        best = move if best is None or move[0] > best[0] else best
        if best is move and me.hidden and attacks and _stand_off(scene, me):
            best = move[0], replace(move[1], priority="fast", raised=True)
    return Answer(best[1]) if spare > 0 or best[0] > 0 else PASS


def _stand_off(scene: FightScene, me: FightCharacter) -> bool:
    """If both teams hide, nobody can ever be targeted. The side that is not ahead has to show itself."""
    enemies = scene.team(1 - me.team)
    if not all(enemy.hidden for enemy in enemies):
        return False
    return sum(ally.luck for ally in scene.team(me.team)) <= sum(enemy.luck for enemy in enemies)


def _cost(card: CombatCard, spare: int) -> float:
    """Spare cards must go anyway. The last ones are a shield or a dodge for later."""
    return keep_worth(card) * 0.3 if spare > 0 else min(keep_worth(card), 2.5) + 0.5


def _aims(scene: FightScene, me: FightCharacter, card: CombatCard, use: plays.Use) -> Iterator[FightPlay]:
    effect, raised = use[1], use[3]
    if raised and not isinstance(effect, fx.AttackEffect):
        return
    if not isinstance(effect, fx.SlideEffect):
        yield from plays.aimed(scene, me, card, use)
    elif not me.hidden:
        for enemy in scene.team(1 - me.team):
            if distance(me.at, enemy.at) == 1 and (shove := shove_away(scene, me, card, use, enemy)):
                yield shove


def shove_away(
    scene: FightScene, me: FightCharacter, card: CombatCard, use: plays.Use, enemy: FightCharacter
) -> FightPlay | None:
    """The slide that takes an enemy straight away from here."""
    place, effect, priority, raised = use
    direction = footwork.AWAY[_sign(enemy.at[0] - me.at[0]), _sign(enemy.at[1] - me.at[1])]
    if (
        not plays.may_target(scene, me, effect, enemy)
        or plays.slide_end(scene, enemy, direction, 1) == enemy.at
    ):
        return None
    return FightPlay(me.seat, card.name, place, priority, raised, enemy.seat, None, direction)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _action_worth(
    scene: FightScene, me: FightCharacter, hand: list[str], play: FightPlay, effect: fx.Effect, armed: bool
) -> float:
    target = me if play.target is None else scene.characters[play.target]
    match effect:
        case fx.AttackEffect():
            bonus = exploited(scene, me, effect, target).bonus
            edge = bonus + scene.heat - (0 if effect.ignores_armor else target.armor)
            worth = rolls.hits_in_36(edge) / 36 * hit_worth(scene, me, effect, target) + 0.1 * play.raised
            if play.priority != "slow" or not target.hand_size or _can_follow_up(me, hand, play.card):
                return worth if is_blow(effect) or not me.hidden else -LUCK
            # Any card dodges a slow blow, so it waits until the target's hand is as empty as it will get.
            others = sum(not any(map(is_blow, me.cards[name].effects)) for name in hand)
            return -LUCK if target.hand_size > target.hold and others else worth * 0.25
        case fx.ContestEffect():
            edge = hands.best_stat(me, hand, "muscle") - hands.best_stat(target, target.face_up, "muscle")
            if me.hidden or not target.hand_size:
                return -LUCK
            return CARD * (min(2, target.hand_size) * rolls.hits_in_36(edge) / 36 + armed * 0.5)
        case fx.HideEffect():
            return -LUCK if _stand_off(scene, me) else 4
        case fx.DrawEffect():
            return CARD * effect.cards
        case fx.HealEffect():
            return LUCK * 0.8 * min(effect.luck, target.full_luck - target.luck)
        case fx.SlideEffect():
            return -LUCK if armed else 0.6
    return 0


def _can_follow_up(me: FightCharacter, hand: list[str], card: str) -> bool:
    """Whether a combo in hand could stop or chase a dodge."""
    return any(
        isinstance(effect, fx.AttackEffect | fx.MoveEffect) and effect.combo and fx.RANK[effect.priority] > 1
        for name in hand
        if name != card
        for effect in me.cards[name].effects
    )


def _best_move(
    scene: FightScene, me: FightCharacter, hand: list[str], cards: list[CombatCard], spare: int
) -> Scored:
    enemy = footwork.quarry(scene, me)
    held = [(name, effect) for name in hand for effect in me.cards[name].effects if is_blow(effect)]
    reach = footwork.striking_reach(scene, me, hand)
    in_reach = scene.within(reach, me.at, enemy.at)
    best: Scored | None = None
    for card in sorted(cards, key=keep_worth):
        to, short = footwork.approach(scene, me, card, enemy.at, reach)
        keeps_a_blow = len(held) > sum(map(is_blow, card.effects))
        gain = 4 if keeps_a_blow and not short and not in_reach and not enemy.hidden else 0
        score = gain - 0.15 * short - _cost(card, spare)
        if best is None or score > best[0]:
            best = score, FightPlay(me.seat, card.name, None, to=None if to == me.at else to)
        if not short and (gain or in_reach or not held):
            break
    assert best, "a character with no cards is not asked"
    return best
