"""Preparation, rounds, passing, and the end of a fight."""

from typing import Literal

from decks.rules import hands
from decks.rules.events import (
    FightBegan,
    FightEnded,
    FightHeatRose,
    FightPrepared,
    FightRoundBegan,
    FightTurnPassed,
)
from decks.rules.scene import FightScene, Step
from decks.rules.state import Fight


def ask_prepare(scene: FightScene) -> list[int]:
    return [me.seat for me in scene.standing() if scene.ambush in (None, me.team) and len(me.cards) > 1]


def close_prepare(fight: Fight) -> Step:
    scene = fight.scene
    for me in scene.standing():
        if scene.ambush in (None, me.team):
            answer = fight.answers.get(me.seat)
            card = answer.card if answer and answer.card else me.unseen[0]
            hands.receive(fight, me, [card], FightPrepared(me.seat, card))
    if scene.ambush is None:
        die = fight.dice.roll()
        scene.lead = 0 if die <= 3 else 1
        fight.tell(FightBegan(scene.lead, die))
    else:
        scene.lead = scene.ambush
        fight.tell(FightBegan(scene.lead, None))
    return "round"


def begin_round(fight: Fight) -> Step:
    scene = fight.scene
    if scene.round == scene.numbers.rounds:
        return finish(fight, None, "rounds")
    if scene.round:
        scene.lead = 1 - scene.lead
    scene.round += 1
    scene.active, scene.passes = scene.lead, 0
    fight.tell(FightRoundBegan(scene.round, scene.lead))
    if scene.heat:
        fight.tell(FightHeatRose(scene.heat))
    for me in scene.standing():
        me.drew_with = []
        hands.draw(fight, me, me.draw)
    return "choose"


def pass_turn(fight: Fight) -> Step:
    scene = fight.scene
    fight.tell(FightTurnPassed(scene.active))
    scene.passes += 1
    scene.active = 1 - scene.active
    return "round" if scene.passes == 2 else "choose"


def finish_if_decided(fight: Fight) -> Step | None:
    teams = {me.team for me in fight.scene.characters if not me.out}
    return None if len(teams) == 2 else finish(fight, next(iter(teams), None), "last_standing")


def finish(
    fight: Fight, winner: int | None, reason: Literal["last_standing", "rounds", "called_off"]
) -> Step:
    scene = fight.scene
    scene.winner = winner
    scene.stack, scene.modifiers, scene.rolls, scene.blow, scene.obstacles = [], [], [], None, ()
    fight.tell(FightEnded(winner, reason))
    return "over"
