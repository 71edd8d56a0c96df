"""Play a game's pure rules the way the server does, with no database."""

import random

import msgspec

from campaigns.kernel import Dice, Scribe
from campaigns.kernel.offers import read_command
from campaigns.kernel.prose import REFERENCE

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def seeded_dice(seed):
    return Dice(random.Random(seed).randrange)


class ScriptedDice(Dice):
    """Rolls what it is told to, picks the first item and leaves piles in order."""

    def __init__(self, *rolls):
        super().__init__(lambda count: 0)
        self.rolls = list(rolls)

    def roll(self, sides=6):
        assert self.rolls, "the rules rolled a die that the test did not script"
        assert 1 <= self.rolls[0] <= sides
        self.used = True
        return self.rolls.pop(0)

    def shuffled(self, items):
        self.used = True
        return list(items)


class Match:
    """One game in progress. Every answer goes through an offer and its fields."""

    def __init__(self, game, setup, dice):
        self.game = game
        self.dice = dice
        self.scribe = Scribe()
        self.events = []
        self.take(game.start(setup, dice))

    def take(self, outcome):
        self.state, events = outcome
        self.events += events
        return list(events)

    def view(self, *seats):
        return self.game.view(self.state, frozenset(seats))

    def offers(self, seat, type=None, subject=None):
        return [
            offer
            for offer in self.game.offers(self.view(seat))
            if type in (None, offer.type) and subject in (None, offer.subject)
        ]

    def offer(self, seat, type, subject=None):
        found = self.offers(seat, type, subject)
        assert found, f"seat {seat} has no {type!r} among {[each.type for each in self.offers(seat)]}"
        return found[0]

    def answer(self, offer, args):
        command = read_command(self.game.commands[offer.type], offer.fields, args, self.scribe)
        return self.take(self.game.apply(self.state, offer.question, command, self.dice))

    def do(self, seat, type, /, **args):
        return self.answer(self.offer(seat, type), args)

    def stay_silent(self, seat):
        offer = next(offer for offer in self.offers(seat) if offer.awaited)
        return self.take(self.game.default(self.state, offer.question, self.dice))

    def notify(self, notice):
        return self.take(self.game.notify(self.state, notice, self.dice))

    def end(self):
        return self.take(self.game.end(self.state, self.dice))

    def read(self, value):
        """A sentence or label as players would see it."""

        def words(match):
            number = int(match[2])
            return self.scribe.written[number - 1].words if match[1] == "t" else NAMES[number]

        return REFERENCE.sub(words, value)

    def happened(self, kind):
        return [event.what for event in self.events if isinstance(event.what, kind)]


def frozen(value):
    return msgspec.json.encode(msgspec.to_builtins(value, str_keys=True), order="deterministic")
