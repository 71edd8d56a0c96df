from msgspec import Struct

from campaigns.kernel import Move, Number
from campaigns.kernel.table.state import LovedLine
from campaigns.play.adapter import Adapter
from tests.tinygame.rules import Pebbles


class PebblesOrders(Struct, forbid_unknown_fields=True):
    always_take: int = 0


class PebblesAdapter(Adapter):
    game = Pebbles()
    blurb = "Take turns drawing from a pile."
    private_type = PebblesOrders
    answers_for_players = True

    def option_fields(self, campaign):
        return {"pile": Number(title="Pebbles", least=1, most=1_000_000, default=12, required=False)}

    def setup(self, seating):
        return len(seating.seats), seating.options["pile"]

    def joiner(self, seating):
        return None

    def best_loved(self, session, state):
        return [LovedLine(state.boast, None, 1)] if state.boast else []

    def answer_for(self, view, offers, private, pace, dice):
        take = next((offer for offer in offers if offer.type == "take"), None)
        return Move(take, {"count": private.always_take}) if take and private.always_take else None
