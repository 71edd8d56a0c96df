"""Runs a fight from one question to the next."""

from collections.abc import Callable

from decks.rules import harm, obstacles, plans, resolving, rolls, stack, team_turn, turns
from decks.rules.events import FightAnswerSealed, FightConceded
from decks.rules.scene import FightScene, Step
from decks.rules.state import Answer, Fight

ASK: dict[Step, Callable[[FightScene], list[int]]] = {
    "prepare": turns.ask_prepare,
    "choose": team_turn.ask_choose,
    "respond": stack.ask_answers,
    "modify": stack.ask_answers,
    "reveal": rolls.ask_reveal,
    "react": rolls.ask_react,
    "soak": harm.ask_soak,
    "stagger": harm.ask_stagger,
}
"""Whom a step waits for. These are given the public scene and nothing else."""

CLOSE: dict[Step, Callable[[Fight], Step]] = {
    "approach": obstacles.approach,
    "prepare": turns.close_prepare,
    "round": turns.begin_round,
    "choose": stack.close_choose,
    "respond": stack.close_answers,
    "modify": stack.close_answers,
    "resolve": resolving.resolve,
    "reveal": rolls.close_reveal,
    "react": rolls.close_react,
    "outcome": resolving.outcome,
    "soak": harm.close_soak,
    "stagger": harm.close_stagger,
    "drop": stack.drop,
}
"""What a step does once its answers are in. Each names the next step."""


def run(fight: Fight, step: Step) -> None:
    scene = fight.scene
    fight.answers.clear()
    while step != "over":
        scene.step = step
        if (ask := ASK.get(step)) and (asking := ask(scene)):
            scene.asking = asking
            scene.prompt += 1
            return
        step = CLOSE[step](fight)
    scene.step, scene.asking = "over", []


def answer(fight: Fight, seat: int, reply: Answer) -> None:
    """Take a legal answer, and go on if it was the last one needed."""
    scene = fight.scene
    if scene.step == "choose" and seat in fight.plans:
        plans.follow(fight, seat, reply)
    fight.answers[seat] = reply
    scene.asking = (
        [] if scene.step == "choose" and reply.play else [each for each in scene.asking if each != seat]
    )
    if not scene.asking:
        run(fight, CLOSE[scene.step](fight))
    else:
        fight.whisper(FightAnswerSealed(seat, reply.play.card if reply.play else reply.card), seat)


def concede(fight: Fight, seat: int) -> None:
    """Only between stacks, so nothing is left half resolved."""
    fight.tell(FightConceded(seat), seat)
    harm.put_out(fight, fight.scene.characters[seat])
    run(fight, turns.finish_if_decided(fight) or "choose")
