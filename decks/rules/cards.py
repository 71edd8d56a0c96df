"""Cards, the tracks that they come in, and the characters that they make."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from decks.rules.effects import Effect

Stat = Literal["perception", "muscle", "speed"]

TRACK_SIZE = 5


class CombatCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    perception: int = 0
    muscle: int = 0
    speed: int = 0
    jump: bool = False
    """Its move is a jump, which clears creatures and pits."""
    effects: tuple[Effect, ...] = ()

    def stat(self, stat: Stat) -> int:
        return self.perception if stat == "perception" else self.muscle if stat == "muscle" else self.speed


class CardCopies(Struct, frozen=True, forbid_unknown_fields=True):
    card: CombatCard
    copies: int


class CombatTrack(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    cards: tuple[CardCopies, ...]


class Combatant(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A hero or a monster, which is to say a deck."""

    name: str
    cards: tuple[CardCopies, ...]
    luck: int | None = None
    """Left out, it is the fight's standard. So is `armor`."""
    armor: int | None = None
    hold: int = 1
    wounds: int = 0
    """How many of its cards are Wounds from an expedition. They are drawn, and belong to no track."""

    @property
    def size(self) -> int:
        return sum(each.copies for each in self.cards) - self.wounds

    @property
    def draw(self) -> int:
        """One card a round for each track's worth of cards."""
        return self.size // TRACK_SIZE


def merged(entries: Iterable[CardCopies]) -> tuple[CardCopies, ...]:
    """The same cards, with each listed once."""
    counts: Counter[CombatCard] = Counter()
    for entry in entries:
        counts[entry.card] += entry.copies
    return tuple(CardCopies(card, copies) for card, copies in counts.items())


def of_tracks(
    name: str, *tracks: CombatTrack, luck: int | None = None, armor: int | None = None, hold: int = 1
) -> Combatant:
    cards = merged(entry for track in tracks for entry in track.cards)
    return Combatant(name=name, cards=cards, luck=luck, armor=armor, hold=hold)
