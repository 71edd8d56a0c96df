"""From stage to stage: what happens by itself after a step, and whom play then waits for."""

from characters.rules import (
    attendance,
    awards,
    challenges,
    closing,
    declaring,
    interludes,
    quirks,
    scenes,
    tribal,
    turns,
)
from characters.rules.events import StoryMovedOn
from characters.rules.play import Play
from characters.rules.state import StoryState
from characters.rules.view import StoryWait


def advance(play: Play) -> None:
    state = play.state
    stage = None
    while stage != state.stage != "over":
        stage = state.stage
        attendance.deal_in(play)
        if attendance.too_few(state):
            return
        for mechanic in (awards, challenges, quirks, tribal, interludes):
            mechanic.settle(play)
        if state.interlude:
            return
        if stage == "turn":
            turns.advance(play)
        elif state.ending:
            closing.advance(play)
        elif stage == "opening":
            scenes.advance_opening(play)
        elif stage == "map" and state.most_are_ready():
            play.tell(StoryMovedOn("map_agreed"))
            play.enter("invasions")
        elif stage == "invasions" and not tribal.setup_waits(state):
            scenes.begin(play)
        elif stage == "between" and state.most_are_ready():
            scenes.end_scene(play)
        elif stage == "between":
            declaring.keep_floor_open(play)


def waits(state: StoryState) -> list[StoryWait]:
    if state.stage == "over" or attendance.too_few(state) or interludes.being_played(state.interlude):
        return []
    main = quirks.relay_waits(state) or _of_the_stage(state)
    return [*quirks.accusation_waits(state), *main, *awards.waits(state)]


def floor_is_open(state: StoryState) -> bool:
    if state.stage == "between":
        return not (state.ending or state.interlude or awards.waits(state) or tribal.setup_waits(state))
    return state.stage == "last_call"


def _of_the_stage(state: StoryState) -> list[StoryWait]:
    if state.turn:
        return turns.waits(state, state.turn)
    if state.interlude:
        return interludes.waits(state, state.interlude)
    if floor_is_open(state):
        return declaring.waits(state)
    match state.stage:
        case "map":
            return tribal.shaping_waits(state)
        case "opening":
            return scenes.opening_waits(state)
        case "final_seven" | "farewell":
            return closing.waits(state)
        case _:
            return [] if state.ending else tribal.setup_waits(state)
