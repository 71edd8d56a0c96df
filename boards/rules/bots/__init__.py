"""Bots. Like any player, they see only their own view and offers."""

from collections.abc import Sequence

from boards.rules.bots import politics
from boards.rules.bots.racing import Racer
from boards.rules.bots.temperament import TEMPERAMENTS, Temperament
from boards.rules.view import BoardView
from campaigns.kernel import Bot, Choice, Dice, Move, Offer, Words


class Player:
    def __init__(self, temperament: Temperament) -> None:
        self.temperament = temperament

    def __call__(self, view: BoardView, offers: Sequence[Offer], dice: Dice, /) -> Move:
        offer = next(offer for offer in offers if offer.awaited)
        optional = {each.type: each for each in offers}
        position, seat = view.position, offer.seat
        if offer.type == "move":
            if "call_clear" in optional and self._wants_a_clear(view, dice):
                return Move(optional["call_clear"], {})
            first, *rest = Racer(position, self.temperament, dice).choose()
            then = {"then": " ".join(step.end for step in rest)} if rest else {}
            return Move(offer, {"step": f"{first.start}>{first.end}", **then})
        assert view.motion
        if offer.type == "vote":
            return Move(offer, {"vote": politics.ballot(position, view.motion, seat, self.temperament)})
        if offer.type == "punish":
            note = position.note(view.motion.note)
            lenient = view.motion.offender == seat or (note and note.rule.punishment)
            return Move(offer, {} if lenient else {"preset": self.temperament.sentence})
        full = "replaces" in offer.fields
        args = None if full else politics.proposal(position, seat, self.temperament, dice)
        return Move(offer, args) if args else Move(optional["decline"], {})

    def _wants_a_clear(self, view: BoardView, dice: Dice) -> bool:
        position = view.position
        # Only now and then, so that a bot which keeps losing the vote does not hold up every round.
        if position.turn.steps or not position.notes or dice.below(4):
            return False
        return politics.burden(position, position.turn.seat) > 1.5 + self.temperament.patience


def random_mover(view: BoardView, offers: Sequence[Offer], dice: Dice, /) -> Move:
    """Answers what is awaited by chance: the yardstick for the others."""
    offer = next(offer for offer in offers if offer.awaited)
    args: dict[str, str | int] = {}
    for name, field in offer.fields.items():
        if field.required and isinstance(field, Choice):
            args[name] = dice.pick(field.options).value
        elif field.required and isinstance(field, Words):
            args[name] = "Talk like a pirate"
    return Move(offer, args)


BOTS: dict[str, Bot] = {name: Player(temperament) for name, temperament in TEMPERAMENTS.items()}
