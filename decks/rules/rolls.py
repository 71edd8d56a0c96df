"""Revealing, rolling and reacting: the part of resolving an action that is the same for all of them."""

from collections.abc import Iterable, Sequence

from decks.rules import effects as fx
from decks.rules import hands
from decks.rules.cards import Stat
from decks.rules.events import FightObstacleRolled, FightReacted, FightRolled
from decks.rules.openings import exploited
from decks.rules.plays import roll_of, watchers
from decks.rules.scene import FightCharacter, FightPlay, FightRoll, FightScene, Step
from decks.rules.state import Fight

_WINS = {edge: sum(mine + edge > theirs for mine in range(6) for theirs in range(6)) for edge in range(-6, 7)}


def hits_in_36(edge: int) -> int:
    """The attacker's chance, with a bonus this much above the defender's. The defender wins ties."""
    return _WINS[max(-6, min(6, edge))]


def rolls_for(scene: FightScene, action: FightPlay, modifiers: Sequence[FightPlay] = ()) -> list[FightRoll]:
    """The rolls that an action calls for, with all that is known before anybody reveals."""
    me, effect = scene.characters[action.seat], scene.effect_of(action)
    card = me.cards[action.card]
    target = me if action.target is None else scene.characters[action.target]
    if isinstance(effect, fx.AttackEffect):
        armor = 0 if effect.ignores_armor else target.armor
        attack = FightRoll(me.seat, "attack", exploited(scene, me, effect, target).bonus + scene.heat)
        rolls = [attack, FightRoll(target.seat, "defense", armor)]
    elif isinstance(effect, fx.ContestEffect):
        rolls = [stat_roll(me, "muscle", card.muscle), stat_roll(target, "muscle")]
    elif isinstance(effect, fx.HideEffect) and (enemies := watchers(scene, me)):
        rolls = [
            stat_roll(me, "perception", card.perception),
            *(stat_roll(each, "perception") for each in enemies),
        ]
    elif isinstance(effect, fx.SlideEffect) and target.team != me.team:
        # Muscle is called for, though no die is rolled.
        return [stat_roll(target, "muscle")]
    else:
        return []
    for modifier in modifiers:
        for roll in rolls:
            if roll.seat == modifier.target:
                roll.extra += _shift(scene.effect_of(modifier))
    return rolls


def stat_roll(me: FightCharacter, stat: Stat, own: int = 0) -> FightRoll:
    """A face-up card counts without asking. Stats never add up across cards."""
    return FightRoll(me.seat, stat, max(own, hands.best_stat(me, me.face_up, stat)))


def _shift(effect: fx.Effect) -> int:
    if isinstance(effect, fx.DistractEffect):
        return -effect.penalty
    return effect.bonus if isinstance(effect, fx.DefendEffect | fx.AidEffect) else 0


def chance(scene: FightScene, action: FightPlay, modifiers: Sequence[FightPlay] = ()) -> float | None:
    """That the acting character wins its roll, if nothing more is played or revealed."""
    rolls = rolls_for(scene, action, modifiers)
    if len(rolls) < 2:
        return None
    mine, *others = rolls
    if len(others) == 1:
        return hits_in_36(mine.bonus - others[0].bonus) / 36
    total = 0.0
    for die in range(1, 7):
        beats_all = 1.0
        for other in others:
            beats_all *= max(0, min(6, die + mine.bonus - other.bonus - 1)) / 6
        total += beats_all / 6
    return total


def rounded(chance: float | None) -> float | None:
    return None if chance is None else round(chance, 4)


def stat_called(roll: FightRoll) -> Stat | None:
    return None if roll.kind == "attack" or roll.kind == "defense" else roll.kind


def worth_revealing(me: FightCharacter, roll: FightRoll, names: Iterable[str]) -> list[str]:
    """The cards that would do better than what counts already, best first."""
    if not (stat := stat_called(roll)):
        return []
    better = {name for name in names if me.cards[name].stat(stat) > roll.stat}
    return sorted(better, key=lambda name: (-me.cards[name].stat(stat), name))


def ask_reveal(scene: FightScene) -> list[int]:
    return [
        roll.seat
        for roll in scene.rolls
        if worth_revealing(me := scene.characters[roll.seat], roll, me.could_hold())
    ]


def close_reveal(fight: Fight) -> Step:
    scene = fight.scene
    for roll in scene.rolls:
        answer, stat = fight.answers.get(roll.seat), stat_called(roll)
        if answer and answer.card and stat:
            roll.stat = hands.reveal(fight, scene.characters[roll.seat], answer.card, stat)
    if scene.obstacles:
        die = fight.dice.roll()
        scene.to_beat = die + scene.obstacles[0].difficulty
        fight.tell(FightObstacleRolled(die, scene.to_beat))
    elif isinstance(scene.effect_of(scene.stack[-1]), fx.SlideEffect):
        return "outcome"
    for roll in scene.rolls:
        roll.die = fight.dice.roll()
        fight.tell(FightRolled(roll.seat, roll.kind, roll.die, roll.bonus), roll.seat)
    scene.declined = []
    return "react"


def margin(scene: FightScene) -> int:
    """By how much the acting character is ahead. It needs 1 to win."""
    return scene.rolls[0].total - max(roll.total for roll in scene.rolls[1:])


def shortfalls(scene: FightScene) -> dict[int, int]:
    """What each character would have to add to change the outcome, the losing side first."""
    if scene.obstacles:
        return {roll.seat: scene.to_beat - roll.total for roll in scene.rolls if roll.total < scene.to_beat}
    mine, *others = scene.rolls
    ahead = margin(scene)
    if isinstance(scene.effect_of(scene.stack[-1]), fx.ContestEffect):
        # Every point moves the stagger, so the winner is asked too.
        return {roll.seat: 1 for roll in (scene.rolls[::-1] if ahead > 0 else scene.rolls)}
    return {other.seat: mine.total - other.total for other in others} if ahead > 0 else {mine.seat: 1 - ahead}


def boost_of(me: FightCharacter, name: str, kind: fx.RollKind) -> int:
    best = 0
    for effect in me.cards[name].effects:
        if isinstance(effect, fx.BoostEffect) and kind in effect.rolls:
            best = max(best, effect.bonus)
    return best


def _most_it_could_add(me: FightCharacter, kind: fx.RollKind) -> int:
    unseen = sorted([boost_of(me, name, kind) for name in me.unseen], reverse=True) if me.face_down else []
    return sum(boost_of(me, name, kind) for name in me.face_up) + sum(unseen[: me.face_down])


def ask_react(scene: FightScene) -> list[int]:
    for seat, short in shortfalls(scene).items():
        me = scene.characters[seat]
        if seat in scene.declined or me.interrupted:
            continue
        if _most_it_could_add(me, roll_of(scene, seat).kind) >= short:
            return [seat]
    return []


def close_react(fight: Fight) -> Step:
    scene = fight.scene
    for seat, answer in fight.answers.items():
        if answer.play and isinstance(effect := scene.effect_of(answer.play), fx.BoostEffect):
            me, roll = scene.characters[seat], roll_of(scene, seat)
            me.discards.append(hands.take(fight, me, answer.play.card))
            roll.extra += effect.bonus
            fight.tell(FightReacted(seat, answer.play.card, roll.total), seat)
            if not scene.obstacles:
                scene.declined = []
        else:
            scene.declined.append(seat)
    return "react" if fight.answers else "outcome"
