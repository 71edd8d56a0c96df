"""Relay: a game that is nothing but child sessions of Pebbles, with a point for each one that a seat wins."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.kernel import ChildEnded, ChildWanted, Command, Game, Number, Offer, Score, ScoreLine
from campaigns.play.adapter import Adapter, ChildPlan, ChildSeat
from tests.tinygame.rules import steady

ADAPTER = f"{__name__}.RelayAdapter"


class RelayState(Struct, frozen=True):
    seats: int
    legs: int
    ended: tuple[ChildEnded, ...] = ()
    running: bool = False
    mine: tuple[int, ...] = ()


class RelayGo(Command, frozen=True):
    pass


class Relay(Game):
    name = "relay"
    title = "Relay"
    min_seats = 1
    max_seats = 4
    state_type = view_type = RelayState
    commands = {"go": RelayGo}
    happenings = ()
    bots = {"steady": lambda view, offers, dice: steady(view, offers, dice)._replace(args={})}

    def start(self, setup, dice):
        return RelayState(*setup), []

    def view(self, state, seats):
        return replace(state, mine=tuple(sorted(seats)))

    def offers(self, view):
        return [Offer(seat=0, type="go", label="Go", awaited=True)] if 0 in view.mine else []

    def apply(self, state, question, command, dice):
        return replace(state, running=True), []

    def default(self, state, question, dice):
        return self.apply(state, question, RelayGo(), dice)

    def child(self, state):
        return ChildWanted(len(state.ended) + 1, "pebbles") if state.running else None

    def notify(self, state, notice, dice):
        if isinstance(notice, ChildEnded):
            return replace(state, ended=(*state.ended, notice), running=False), []
        return state, []

    def end(self, state, dice):
        return replace(state, legs=0, running=False), []

    def over(self, state):
        return len(state.ended) >= state.legs

    def score(self, state):
        wins = tuple(sum(seat in each.winners for each in state.ended) for seat in range(state.seats))
        winners = tuple(seat for seat, count in enumerate(wins) if count == max(wins))
        return Score(winners, wins, tuple((ScoreLine("Legs", count),) for count in wins))


class RelayAdapter(Adapter):
    game = Relay()

    def option_fields(self, campaign):
        return {"legs": Number(title="Legs", least=1, most=9, default=2, required=False)}

    def setup(self, seating):
        return len(seating.seats), seating.options["legs"]

    def plan_child(self, seating, state):
        """The seats run in reverse, so that a test notices if the two tables' numbers are confused."""
        seats = [ChildSeat(seat) for seat in reversed(range(state.seats))]
        return ChildPlan(f"Leg {len(state.ended) + 1}", {"pile": 3}, seats)
