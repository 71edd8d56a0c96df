"""Lay out a route by hand, and walk it in the words that players would use."""

from msgspec.structs import replace

from campaigns.kernel import ChildEnded
from decks.expedition.reward_trials import STARTING_DECKS
from decks.expedition.rules.content import lairs
from decks.expedition.rules.content.obstacles import OBSTACLES
from decks.expedition.rules.content.oddities import ODDITIES
from decks.expedition.rules.fights import fight_at
from decks.expedition.rules.game import EXPEDITION
from decks.expedition.rules.state import ExpeditionRecruit, ExpeditionSetup, ExpeditionStop, cards_in
from tests.support.rules import NAMES, Match, ScriptedDice, seeded_dice

LAIRS = {"fight": lairs.SHALLOWS, "elite": lairs.ELITES, "boss": lairs.BOSSES}


def recruit(deck="Fighter", **more):
    tracks = tuple(replace(track, key=track.name) for track in STARTING_DECKS[deck])
    return ExpeditionRecruit(**{"deck": deck, "tracks": tracks, "character": True, **more})


def stop(name, exits):
    if name in LAIRS:
        return ExpeditionStop(name, exits, LAIRS[name][0])
    if name == "camp":
        return ExpeditionStop(name, exits)
    if name == "obstacle":
        return ExpeditionStop(name, exits, obstacle=OBSTACLES[0])
    return ExpeditionStop("event", exits, oddity=next(each for each in ODDITIES if each.name == name))


def set_out(*rows, party=("Fighter",), dice=(), **options):
    """Each row is one stop, or several with | between them. The boss comes after the last."""
    recruits = tuple(recruit(each) if isinstance(each, str) else each for each in party)
    trip = Trip(EXPEDITION, ExpeditionSetup(recruits=recruits, **options), seeded_dice(0))
    rows = [row.split("|") for row in (*rows, "boss")]
    exits = [tuple(range(len(row))) for row in rows[1:]] + [()]
    trip.state.route = tuple(
        tuple(stop(name, to) for name in row) for row, to in zip(rows, exits, strict=True)
    )
    trip.dice = ScriptedDice(*dice)
    return trip


class Trip(Match):
    def __init__(self, *args):
        super().__init__(*args)
        self.ann, self.bo, self.cy = (Hero(self, seat) for seat in range(3))

    @property
    def log(self):
        return [self.read(event.what.sentence()) for event in self.events]

    @property
    def asked(self):
        seats = range(len(self.state.heroes))
        return [NAMES[seat].lower() for seat in seats if any(offer.awaited for offer in self.offers(seat))]

    @property
    def fight(self):
        return fight_at(self.state, self.state.stop, self.state.going)

    def go(self, choice=0):
        """Everybody who is asked votes the same way."""
        for seat in self.state.voters:
            self.do(seat, "vote", choice=choice)
        return self

    def fought(self, won=True, put_out=(), called_off=False):
        party, number = self.state.party, self.game.child(self.state).number
        beaten = tuple(hero.seat for hero in put_out) if won else party
        ended = ChildEnded(number, played=party, winners=party if won else (), beaten=beaten)
        self.notify(ChildEnded(number, called_off=True) if called_off else ended)
        return self

    def decline_all(self):
        for hero in self.state.heroes:
            while self.offers(hero.seat, "decline"):
                self.do(hero.seat, "decline")
        return self


class Hero:
    def __init__(self, trip, seat):
        self.trip, self.seat = trip, seat

    def __getattr__(self, name):
        return getattr(self.trip.state.heroes[self.seat], name)

    @property
    def cards(self):
        return [card.name for card in cards_in(self.tracks)]

    @property
    def may(self):
        return [offer.type for offer in self.trip.offers(self.seat)]

    def options(self, type, field):
        return [option.value for option in self.trip.offer(self.seat, type).fields[field].options]

    def does(self, type, **args):
        self.trip.do(self.seat, type, **args)

    def votes(self, choice):
        self.does("vote", choice=choice)
