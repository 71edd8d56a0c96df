"""Set up a fight in the middle of a round, and play it in the words that players would use."""

from decks.rules import engine, library
from decks.rules.cards import CardCopies, Combatant, CombatCard
from decks.rules.encounters import CombatMap, square_name
from decks.rules.fight import COMBAT
from decks.rules.orders import FightOrders, answer_for
from decks.rules.setup import Entrant, FightSetup, opening
from decks.rules.state import Fight
from tests.support.rules import NAMES, Match, ScriptedDice

YARD = CombatMap(("A...........", *["............"] * 5))
BLANK = CombatCard(name="Blank", speed=1)
SEATS = {name.lower(): seat for seat, name in enumerate(NAMES)}
SQUARES = {"ann": "D3", "bo": "E3", "cy": "D4", "di": "E4"}


def square(name):
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def use(card, at=None, effect=0, **more):
    """A step of a plan."""
    return {"card": card, "effect": effect, "target": SEATS.get(at), **more}


def move(card, towards=None, to=None):
    return use(card, towards, None, to=to and square(to))


def deck_holding(hand):
    """The hand, made up to fifteen with cards that do nothing."""
    cards = [
        card if isinstance(card, CombatCard) else library.CARDS[card] for card in hand if card != BLANK.name
    ]
    entries = [CardCopies(card, cards.count(card)) for card in dict.fromkeys(cards)]
    return Combatant(name="Test", cards=(*entries, CardCopies(BLANK, 15 - len(cards))))


def duel(dice=(), at=None, ground=YARD, decks=None, tempo="classic", round=1, bots=(), **hands):
    """Ann and Cy against Bo and Di, each next to the other. It is Ann's team's turn in this round."""
    squares, decks = SQUARES | (at or {}), decks or {}
    entrants = tuple(
        Entrant(decks.get(name) or deck_holding(hand), SEATS[name] % 2, square(squares[name]), name in bots)
        for name, hand in hands.items()
    )
    fight = Fight(opening(FightSetup(entrants=entrants, map=ground, tempo=tempo)), ScriptedDice(*dice))
    for me, hand in zip(fight.scene.characters, hands.values(), strict=True):
        fight.hands[me.seat] = [getattr(card, "name", card) for card in hand]
        me.face_down = len(hand)
    fight.scene.round = round
    engine.run(fight, "choose")
    return Talk(Resumed(fight), fight.dice)


class Resumed(type(COMBAT)):
    def __init__(self, fight):
        self.fight = fight

    def start(self, setup, dice):
        return self.fight.outcome()


class Talk(Match):
    def __init__(self, game, dice, setup=None):
        super().__init__(game, setup, dice)
        self.ann, self.bo, self.cy, self.di = (Player(self, seat) for seat in range(4))

    @property
    def scene(self):
        return self.state.scene

    @property
    def asked(self):
        return [NAMES[seat].lower() for seat in self.scene.asking]

    @property
    def log(self):
        return [self.read(event.what.sentence()) for event in self.events if event.audience == "public"]

    def follow_orders(self, pace="live", **orders):
        """Plans and standing orders answer, until everyone who is asked has to do so in person."""
        for seat in self.scene.asking:
            if move := answer_for(self.view(seat), self.offers(seat), FightOrders(**orders), pace, self.dice):
                self.answer(*move)
                return self.follow_orders(pace, **orders)
        return self

    def settle(self):
        """Everybody lets the stack resolve."""
        while self.scene.step not in ("choose", "over"):
            self.stay_silent(self.scene.asking[0])
        return self


class Player:
    def __init__(self, fight, seat):
        self.fight = fight
        self.seat = seat

    def __getattr__(self, name):
        return getattr(self.fight.scene.characters[self.seat], name)

    @property
    def hand(self):
        return sorted(self.fight.view(self.seat).hand(self.seat))

    @property
    def square(self):
        return square_name(self.at)

    @property
    def choices(self):
        offers = self.fight.offers(self.seat, "play")
        return [option.value for offer in offers for option in offer.fields["play"].options]

    def wait_for(self, *steps):
        """Everybody passes until this player is asked at one of these steps."""
        while not (self.fight.scene.step in steps and self.seat in self.fight.scene.asking):
            assert self.fight.scene.step not in ("choose", "over"), f"never asked to {steps}"
            self.fight.stay_silent(self.fight.scene.asking[0])
        return self

    def plays(self, card, at=None, to=None, effect=1, raised=False, towards=None, **more):
        aim = to or ("" if at is None else f"@{SEATS[at]}") + (f":{towards}" if towards else "")
        self.fight.do(self.seat, "play", play=f"{card}/{effect}{'+' if raised else ''}/{aim}", **more)

    def moves(self, card, to=None, **more):
        self.plays(card, to=to, effect="move", **more)

    def modifies(self, card, on=None, effect=1):
        self.wait_for("respond", "modify").plays(card, at=on or NAMES[self.seat].lower(), effect=effect)

    def reveals(self, card):
        self.wait_for("reveal").fight.do(self.seat, "reveal", card=card)

    def reacts(self, card, effect=1):
        self.wait_for("react").plays(card, effect=effect)

    def soaks(self, card):
        self.wait_for("soak").plays(card)

    def plans(self, *steps, keep=()):
        self.fight.do(self.seat, "plan", steps=list(steps), keep=list(keep))

    @property
    def plan(self):
        return self.fight.view(self.seat).hands[0].plan

    def passes(self):
        self.fight.do(self.seat, "pass")
