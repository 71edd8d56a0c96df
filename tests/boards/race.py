"""A race for tests to read like play. Ann, in seat 0, goes first; her goal is area 3, on the left."""

from contextlib import contextmanager

import pytest

from boards.rules.game import BOARD
from boards.rules.hexes import PIECES
from boards.rules.samples import samples
from boards.rules.state import BoardSetup
from campaigns.kernel import Refusal
from tests.support.rules import Match, ScriptedDice

ANN, BO, CY, DI, ED, FLO = range(6)
DOORSTEPS = {0: ("-3,-1", "-4,-1"), 2: ("4,-3", "5,-4"), 4: ("-1,4", "-1,5")}


class Race(Match):
    def __init__(self, seats=3, **setup):
        super().__init__(BOARD, BoardSetup(seats, **setup), ScriptedDice(6, *[1] * (seats - 1)))
        self.seats = range(seats)

    @property
    def position(self):
        return self.state.position

    @property
    def turn(self):
        return self.position.turn

    def player(self, seat):
        return self.position.players[seat]

    def place(self, seat, *hexes):
        """Stand a seat's rearmost pieces on these hexes."""
        for index, at in enumerate(hexes):
            self.position.put(seat * PIECES + index, at)

    def rolls(self, *dice):
        self.dice.rolls += dice

    def move(self, path):
        return self.do(self.turn.seat, "move", step=path)

    def legal(self):
        return {option.value for option in self.offer(self.turn.seat, "move").fields["step"].options}

    def pass_turns(self, count=1):
        for _ in range(count):
            self.stay_silent(self.turn.seat)

    def pass_rounds(self, count):
        self.pass_turns(count * len(self.seats))

    def score(self):
        """Whoever has the turn scores in one move, from the doorstep of their goal."""
        seat = self.turn.seat
        start, end = DOORSTEPS[self.player(seat).area]
        last = max(index for index, at in enumerate(self.player(seat).pieces[:6]) if at)
        self.position.put(seat * PIECES + last, start)
        return self.move(f"{start} {end}")

    def votes(self, *choices):
        for seat, choice in enumerate(choices):
            self.do(seat, "vote", vote=choice)

    def all_vote(self, choice="yea"):
        self.votes(*[choice] * len(self.seats))

    def earn_proposal(self):
        """Reach a proposal, and then take the point and the move back so that only the note is new."""
        before = self.position.fork()
        self.score()
        self.state.position = before

    def enact(self, *clauses, text="A rule", **more):
        self.earn_proposal()
        self.do(self.turn.seat, "propose", text=text, clauses=list(clauses), **more)
        self.all_vote()

    def enact_sample(self, key):
        args = samples(self.position)[key].args()
        self.enact(*args.pop("clauses"), **args)

    def log(self):
        return [self.read(event.what.sentence()) for event in self.events]

    @contextmanager
    def refused(self, code, saying=""):
        before = self.state
        with pytest.raises(Refusal) as caught:
            yield
        assert caught.value.code == code, caught.value.message
        assert saying in self.read(caught.value.message)
        assert self.state is before


def set_to(parameter, value, **more):
    return {"type": "set", "parameter": parameter, "value": value, **more}


def forbid(act, **more):
    return {"type": "forbid", "act": act, **more}


def permit(ability, **more):
    return {"type": "permit", "ability": ability, **more}


def add(piece, *hexes):
    return {"type": "add", "piece": piece, "hexes": list(hexes)}


def on(event, *effects, **more):
    effects = [{"kind": each} if isinstance(each, str) else each for each in effects]
    return {"type": "on", "event": event, "effects": effects, **more}


def repeal(note):
    return {"type": "repeal", "note": note}
