"""...but wicked stuff happens: the roll, and a consequence for each wicked die."""

from typing import TypeVar

from campaigns.kernel import Many, Number, Offer, Question
from characters.rules import claims, facts
from characters.rules.commands import StoryProclaim, StoryRoll
from characters.rules.events import (
    StoryConsequence,
    StoryConsequenceSealed,
    StoryConsequencesRevealed,
    StoryDiceTyped,
    StoryDiePassed,
    StoryRolled,
)
from characters.rules.odds import outcome
from characters.rules.play import Play
from characters.rules.prompts import awaited, spoken
from characters.rules.setup import StoryOptions
from characters.rules.state import SealedConsequence, StoryTurn, StoryWickedDie
from characters.rules.view import StoryView, StoryWait, number

Die = TypeVar("Die", bound=StoryWickedDie)

MOST_TYPED_WAVES = 12
"""After this many explosions in a row on real dice, the server rolls what is left."""


def dice_to_roll(turn: StoryTurn, options: StoryOptions) -> int:
    return sum(outcome(face, options) == "explodes" for face in turn.waves[-1]) if turn.waves else turn.pool


def roll(play: Play, question: Question | None = None, command: StoryRoll | None = None) -> None:
    state, turn = play.state, play.turn
    if command and command.faces:
        turn.waves.append(list(command.faces))
        turn.typed = True
        if (more := dice_to_roll(turn, state.options)) and len(turn.waves) < MOST_TYPED_WAVES:
            play.tell(StoryDiceTyped(turn.seat, turn.waves[-1], more), turn.seat)
            return
    while count := dice_to_roll(turn, state.options):
        turn.waves.append([play.dice.roll(state.options.die_sides) for _ in range(count)])
    outcomes = [[outcome(face, state.options) for face in wave] for wave in turn.waves]
    wicked = sum(face != "safe" for wave in outcomes for face in wave)
    if ring := state.clockwise(turn.seat):
        turn.wicked = [StoryWickedDie(index + 1, ring[index % len(ring)]) for index in range(wicked)]
    turn.rolled = True
    play.tell(
        StoryRolled(
            scene=state.scene,
            turn=turn.number,
            seat=turn.seat,
            sides=state.options.die_sides,
            waves=turn.waves,
            outcomes=outcomes,
            wicked=wicked,
            real=turn.typed,
        ),
        turn.seat,
    )


def _die(play: Play, question: Question) -> StoryWickedDie:
    return next(die for die in play.turn.wicked if die.number == number(question))


def proclaim(play: Play, question: Question, command: StoryProclaim) -> None:
    state, die = play.state, _die(play, question)
    play.turn.wicked.remove(die)
    written = SealedConsequence(
        die=die.number,
        seat=question.seat,
        text=command.text.ref,
        lasting=command.lasting,
        drawback=command.drawback,
        cell=command.cell,
    )
    if not (state.together and (play.turn.wicked or state.sealed)):
        _say(play, written)
        return
    state.sealed = sorted([*state.sealed, written], key=lambda each: each.die)
    if play.turn.wicked:
        play.tell(StoryConsequenceSealed(written.seat, written.die), written.seat)


def reveal(play: Play) -> None:
    """Once the last is written, or the pace has changed to one that seals nothing."""
    state = play.state
    if state.sealed and not (state.together and play.turn.wicked):
        play.tell(StoryConsequencesRevealed(len(state.sealed)))
        for written in state.sealed:
            _say(play, written)
        state.sealed = []


def _say(play: Play, written: SealedConsequence) -> None:
    line = play.write(written.seat, written.text)
    lasting = written.lasting and facts.room_to_last(play.state.facts)
    play.turn.consequences.append(line)
    facts.establish(play, line, "consequence", lasting)
    play.tell(StoryConsequence(**play.placing(line), lasting=lasting), line.seat)
    claims.claim(play, line, written)


def pass_die(play: Play, question: Question) -> None:
    pass_left(play, _die(play, question), play.turn.wicked)


def pass_left(play: Play, die: Die, dice: list[Die]) -> None:
    die.passed_by.append(die.holder)
    heir = next((seat for seat in play.state.clockwise(die.holder) if seat not in die.passed_by), None)
    play.tell(StoryDiePassed(die.holder, heir), die.holder)
    if heir is None:
        dice.remove(die)
    else:
        die.holder = heir


def skip_the_absent(play: Play) -> None:
    for die in list(play.turn.wicked):
        if die.holder not in play.state.present:
            pass_left(play, die, play.turn.wicked)


def waits(turn: StoryTurn) -> list[StoryWait]:
    return [StoryWait(die.holder, "proclaim", f"wicked:{turn.number}:{die.number}") for die in turn.wicked]


def roll_offer(view: StoryView, wait: StoryWait) -> Offer:
    assert view.turn is not None
    count, sides = dice_to_roll(view.turn, view.options), view.options.die_sides
    face = Number(title="Face", least=1, most=sides)
    faces = Many(title="What you rolled", item=face, least=count, most=count, unique=False, required=False)
    return awaited(
        wait,
        f"Roll {count}d{sides}{' more' if view.turn.waves else ''}",
        {"faces": faces},
        help="Type in what your real dice show, or leave it to the server. The log says which.",
        rule="dice",
    )


def proclaim_offer(view: StoryView, wait: StoryWait) -> Offer:
    assert view.turn is not None
    sealed = view.together and len(view.turn.wicked) + len(view.sealed) > 1
    return awaited(
        wait,
        "...but wicked stuff happens",
        {
            "text": spoken(f"Consequence {number(wait)}"),
            **(claims.claim_fields(view, wait.seat) if wait.seat == view.turn.seat else {}),
            **facts.lasting_field(view),
        },
        help="The action succeeded, and nothing may undo that. Say what awkward thing came of it."
        + (" Nobody sees it until all are in." if sealed else ""),
        rule="consequences",
    )
