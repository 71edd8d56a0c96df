"""A fight's state: the public scene and the secrets beside it."""

from typing import Annotated

from msgspec import Meta, Struct

from campaigns.kernel import Dice, Event, Happening
from campaigns.kernel.telling import Telling
from decks.rules.encounters import Square
from decks.rules.scene import FightPlay, FightScene


class Answer(Struct, frozen=True):
    """A character's reply to the open question. With nothing in it, it is a pass."""

    play: FightPlay | None = None
    card: str | None = None
    """To reveal, or to prepare."""
    picks: tuple[str, ...] = ()
    """The face-up cards that a stagger takes. It takes the rest blind."""


PASS = Answer()


class FightPlanStep(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    card: str
    effect: Annotated[
        int | None, Meta(description="The action’s place on the card, from 0. Null is the plain move.")
    ] = None
    target: Annotated[
        int | None, Meta(description="The seat to aim at. A move closes in on it, wherever it is by then.")
    ] = None
    to: Annotated[Square | None, Meta(description="A square for a move to get as near to as it can.")] = None
    direction: Annotated[str | None, Meta(description="Which way a slide goes.")] = None


class FightPlan(Struct, frozen=True, kw_only=True):
    """After its steps, the cards that cannot be held are thrown away, and the turn is passed."""

    steps: tuple[FightPlanStep, ...] = ()
    keep: tuple[str, ...] = ()


class FightState(Struct):
    scene: FightScene
    hands: list[list[str]]
    """Face-down cards only. A draw pile has no order: each draw is a fresh pick."""
    answers: dict[int, Answer] = {}
    """Sealed until the last one is in."""
    plans: dict[int, FightPlan] = {}


class Fight(Telling[FightState]):
    """A state that is being changed in place, with the dice and the events so far."""

    def __init__(self, state: FightState, dice: Dice) -> None:
        super().__init__(state, dice)
        self.scene = state.scene
        self.hands = state.hands
        self.answers = state.answers
        self.plans = state.plans

    @classmethod
    def on_copy_of(cls, state: FightState, dice: Dice) -> "Fight":
        hands = [hand[:] for hand in state.hands]
        return cls(FightState(state.scene.copy(), hands, dict(state.answers), dict(state.plans)), dice)

    def whisper(self, what: Happening, seat: int) -> None:
        self.events.append(Event(what, (seat,), seat))

    def set_plan(self, seat: int, plan: FightPlan | None) -> None:
        self.scene.characters[seat].planned = plan is not None
        if plan is None:
            self.plans.pop(seat, None)
        else:
            self.plans[seat] = plan

    def hand(self, seat: int) -> list[str]:
        return self.scene.characters[seat].face_up + self.hands[seat]
