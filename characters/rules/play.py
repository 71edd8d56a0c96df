"""One step in the making: a working copy of the state, and what has happened to it so far."""

from typing import TypedDict

from campaigns.kernel import Dice, Event, Happening, Text, public
from characters.rules.state import Reason, Stage, StoryLine, StoryState, StoryTurn


class Placing(TypedDict):
    """Where a line stands in the script: the fields that every `StoryEntry` has."""

    entry: int
    scene: int
    turn: int | None
    seat: int
    text: Text


class Play:
    def __init__(self, state: StoryState, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    @property
    def turn(self) -> StoryTurn:
        assert self.state.turn is not None
        return self.state.turn

    def tell(self, what: Happening, seat: int | None = None) -> None:
        self.events.append(public(what, seat))

    def write(self, seat: int, text: Text) -> StoryLine:
        self.state.entries += 1
        return StoryLine(self.state.entries, seat, text)

    def placing(self, line: StoryLine) -> Placing:
        turn = self.state.turn.number if self.state.turn else None
        return Placing(entry=line.entry, scene=self.state.scene, turn=turn, seat=line.seat, text=line.text)

    def next_number(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def earn(self, seat: int, reason: Reason, thingies: int = 1) -> None:
        earned = self.state.players[seat].earned
        earned[reason] = earned.get(reason, 0) + thingies

    def enter(self, stage: Stage) -> None:
        self.state.stage = stage
        self.state.ready = {}
        self.state.declined = []
        self.state.floor = None
