"""Setting a scene, and agreeing that it is over."""

from collections.abc import Iterator

from campaigns.kernel import Flag, Offer, Question
from characters.rules import awards, challenges, facts
from characters.rules.commands import StoryNod, StoryProclaim, StoryReady
from characters.rules.events import (
    StoryHandRaised,
    StoryMovedOn,
    StoryPassed,
    StoryProclaimed,
    StorySceneBegan,
)
from characters.rules.play import Play
from characters.rules.prompts import awaited, optional, spoken
from characters.rules.state import StoryOpening, StoryState
from characters.rules.view import StoryView, StoryWait

MOST_NOMINATED = 40
"""Opening proclamations that an award can name: five laps of a full table."""


def begin(play: Play) -> None:
    state = play.state
    state.scene += 1
    play.enter("opening")
    state.opening = StoryOpening(state.present)
    play.tell(StorySceneBegan(state.scene))


def _opening(state: StoryState) -> StoryOpening:
    assert state.opening is not None
    return state.opening


def proclaim(play: Play, question: Question, command: StoryProclaim) -> None:
    opening, seat = _opening(play.state), question.seat
    line = play.write(seat, command.text.ref)
    facts.establish(play, line, "opening", command.lasting)
    facts.fade(play)
    opening.lines = [*opening.lines, line][-MOST_NOMINATED:]
    opening.to_speak.remove(seat)
    if opening.first is None:
        opening.first = seat
    play.tell(StoryProclaimed(**play.placing(line), lasting=command.lasting), seat)


def proclaim_nothing(play: Play, question: Question) -> None:
    _opening(play.state).to_speak.remove(question.seat)
    play.tell(StoryPassed(question.seat, "proclaim"), question.seat)


def say_ready(play: Play, question: Question, command: StoryReady) -> None:
    play.state.ready[question.seat] = command.ready
    play.tell(StoryHandRaised(question.seat, "opening", command.ready), question.seat)


def count_as_ready(play: Play, question: Question) -> None:
    say_ready(play, question, StoryReady())


def advance_opening(play: Play) -> None:
    state, opening = play.state, _opening(play.state)
    opening.to_speak = state.only_present(opening.to_speak)
    if opening.to_speak:
        return
    against = sum(state.ready.get(seat) is False for seat in state.present)
    if state.most_are_ready():
        play.tell(StoryMovedOn("play_starts"))
        finish_opening(play)
    elif 2 * against >= len(state.present):
        state.ready = {}
        opening.lap += 1
        opening.to_speak = state.present
        play.tell(StoryMovedOn("another_lap"))


def finish_opening(play: Play) -> None:
    awards.open_round(play, "opening", _opening(play.state).lines)
    play.state.opening = None
    play.enter("between")


def opening_waits(state: StoryState) -> list[StoryWait]:
    opening = _opening(state)
    subject = f"opening:{state.scene}:{opening.lap}"
    speakers = opening.to_speak
    if state.pace == "live" and not state.together and opening.first is not None:
        speakers = [seat for seat in state.clockwise(opening.first - 1) if seat in speakers][:1]
    # By post a player says "ready" in the same visit as their proclamation, which saves the table a wait.
    voting = state.pace == "post" or not opening.to_speak
    voters = [seat for seat in state.present if seat not in opening.to_speak and seat not in state.ready]
    return [
        *(StoryWait(seat, "proclaim", subject) for seat in speakers),
        *(StoryWait(seat, "ready", subject) for seat in voters if voting),
    ]


def call_for_end(play: Play, question: Question, command: StoryNod) -> None:
    state, seat = play.state, question.seat
    state.ready[seat] = not state.ready.get(seat, False)
    play.tell(StoryHandRaised(seat, "scene_end", state.ready[seat]), seat)


def end_scene(play: Play) -> None:
    awards.close_all(play)
    challenges.close_all(play)
    facts.forget_scene(play)
    play.state.relay = None
    play.tell(StoryMovedOn("scene_over"))
    begin(play)


def proclaim_offer(view: StoryView, wait: StoryWait) -> Offer:
    return awaited(
        wait,
        "Where are we and what's going on?",
        {"text": spoken("Your proclamation"), **facts.lasting_field(view)},
        help="State one fact about the world. It is true because you say so, if it contradicts no other.",
        rule="opening",
    )


def ready_offer(view: StoryView, wait: StoryWait) -> Offer:
    return awaited(
        wait,
        "Is the scene set?",
        {"ready": Flag(title="Ready to play", required=False, default=True, help="Or else another lap.")},
        help="Play starts when more than half of the table is ready.",
        rule="scene-end",
    )


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    if view.stage == "between" and view.may_declare:
        raised = view.ready.get(seat, False)
        yield optional(
            seat,
            "end_scene",
            "Play on after all" if raised else "End the scene",
            subject=f"{'lower' if raised else 'raise'}:{view.scene}",
            help="The scene ends when more than half of the table wants it to. Only lasting facts stay.",
            rule="scene-end",
        )
