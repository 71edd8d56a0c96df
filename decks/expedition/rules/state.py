"""An expedition's state. Its one secret is what waits at the stops ahead."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.kernel import Dice
from campaigns.kernel.telling import Telling
from decks.expedition.rules.places import Ambush, ExpeditionObstacle, ExpeditionOddity
from decks.rules.cards import CardCopies, CombatCard, CombatTrack, merged
from decks.rules.encounters import CombatEncounter

StopKind = Literal["fight", "elite", "obstacle", "event", "camp", "boss"]
Phase = Literal["fork", "fight", "event", "choices", "over"]
Ending = Literal["won", "lost", "turned_back"]
Danger = Literal["gentle", "usual", "grim"]
ChoiceKind = Literal["card", "track", "further_track", "improve", "camp", "obstacle", "scar"]

MOST_HEROES = 5
MOST_TRACKS_WON = 5
STOPS = (6, 8)
USUAL_STOPS = 7


class ExpeditionTrack(Struct, frozen=True):
    key: str
    """Of the campaign's track that it began as. One that was won on the way has none."""
    name: str
    cards: tuple[CombatCard, ...]

    @classmethod
    def of(cls, track: CombatTrack, key: str = "") -> "ExpeditionTrack":
        return cls(key, track.name, tuple(entry.card for entry in track.cards for _ in range(entry.copies)))

    @property
    def entries(self) -> tuple[CardCopies, ...]:
        return merged(CardCopies(card, 1) for card in self.cards)

    def swapped(self, name: str, card: CombatCard) -> "ExpeditionTrack":
        """With one copy of the named card replaced."""
        place = [each.name for each in self.cards].index(name)
        return replace(self, cards=(*self.cards[:place], card, *self.cards[place + 1 :]))


Tracks = tuple[ExpeditionTrack, ...]


def cards_in(tracks: Tracks) -> list[CombatCard]:
    return [card for track in tracks for card in track.cards]


class ExpeditionRecruit(Struct, frozen=True, kw_only=True):
    """A hero on setting out."""

    deck: str
    tracks: Tracks
    home: str = ""
    """The key of the campaign's deck that the changes go back to. With none, they make a new deck."""
    bot: bool = False
    """A companion, who votes only when no person can."""
    character: bool = False
    """Only a character can bear a scar."""


class ExpeditionLair(Struct, frozen=True):
    """An encounter, and what the expedition calls it. A group's own words are references to prose."""

    encounter: CombatEncounter
    name: str
    text: str
    own: bool = False
    weight: float = 1.0
    """It multiplies both the number of the foes and their luck."""


class ExpeditionSetup(Struct, frozen=True, kw_only=True):
    recruits: tuple[ExpeditionRecruit, ...]
    stops: int = USUAL_STOPS
    danger: Danger = "usual"
    own_cards: tuple[CombatCard, ...] = ()
    own_tracks: tuple[CombatTrack, ...] = ()
    own_lairs: tuple[ExpeditionLair, ...] = ()


class ExpeditionStop(Struct, frozen=True):
    kind: StopKind
    exits: tuple[int, ...]
    """The lanes of the next row that it leads to."""
    lair: ExpeditionLair | None = None
    obstacle: ExpeditionObstacle | None = None
    oddity: ExpeditionOddity | None = None

    @property
    def words(self) -> tuple[str, str]:
        """Its name and its description."""
        place = self.lair or self.obstacle or self.oddity
        return (
            (place.name, place.text)
            if place
            else ("A Dry Spot", "It is dry by local standards. Somebody lights a fire.")
        )


class ExpeditionPending(Struct, frozen=True):
    """A choice that is a hero's own. What it offers is dealt when its turn comes."""

    kind: ChoiceKind
    found_in: str = ""
    number: int = 0
    """0 until it is dealt."""
    cards: tuple[CombatCard, ...] = ()
    tracks: Tracks = ()


class ExpeditionHero(Struct):
    seat: int
    recruit: ExpeditionRecruit
    tracks: Tracks
    wounds: int = 0
    present: bool = True
    pending: tuple[ExpeditionPending, ...] = ()
    passed: tuple[StopKind, ...] = ()
    """The stops that it was at and got through."""
    scar: str = ""


class ExpeditionOmens(Struct, frozen=True):
    """What events have done to the fights ahead."""

    ambush: Ambush = "none"
    luck: int = 0
    boss: int = 0
    """How many steps stronger the boss is, or weaker if below 0."""


class ExpeditionState(Struct, kw_only=True):
    route: tuple[tuple[ExpeditionStop, ...], ...]
    heroes: list[ExpeditionHero]
    danger: Danger
    own_cards: tuple[CombatCard, ...]
    own_tracks: tuple[CombatTrack, ...]
    phase: Phase = "fork"
    trail: tuple[int, ...] = ()
    """The lane taken in each row so far."""
    party: tuple[int, ...] = ()
    """Who went to the latest stop."""
    votes: dict[int, int | None] = {}
    """By seat. Null is silence."""
    omens: ExpeditionOmens = ExpeditionOmens()
    mapped: bool = False
    questions: int = 0
    """Counts the votes and choices, so that each has a name of its own."""
    fights: int = 0
    retreats: int = 0
    """Fights called off since one was last fought out."""
    ending: Ending | None = None

    @property
    def stop(self) -> ExpeditionStop:
        return self.route[len(self.trail) - 1][self.trail[-1]]

    @property
    def lanes_ahead(self) -> tuple[int, ...]:
        return self.stop.exits if self.trail else tuple(range(len(self.route[0])))

    @property
    def going(self) -> list[ExpeditionHero]:
        return [self.heroes[seat] for seat in self.party]

    @property
    def voters(self) -> list[int]:
        if self.phase not in ("fork", "event"):
            return []
        here = [hero for hero in (self.heroes if self.phase == "fork" else self.going) if hero.present]
        return [hero.seat for hero in [hero for hero in here if not hero.recruit.bot] or here]


class Journey(Telling[ExpeditionState]):
    """A state that is being changed in place, with the dice and the events so far."""

    @classmethod
    def on_copy_of(cls, state: ExpeditionState, dice: Dice) -> "Journey":
        return cls(
            replace(state, heroes=[replace(hero) for hero in state.heroes], votes=dict(state.votes)), dice
        )

    def next_question(self) -> int:
        self.state.questions += 1
        return self.state.questions
