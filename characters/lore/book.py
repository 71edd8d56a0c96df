"""Everything that a setting says, whether it came from a file, the editor or the API."""

import unicodedata
from typing import TypeVar

from msgspec import Struct

from campaigns.kernel import limits
from campaigns.kernel.names import name_key
from characters.rules.setup import RANK_WORDS, Quirk

FEWEST_INABILITIES = 3
MOST_INABILITIES = 6
MOST_ENTRIES = 60
"""Of rank words, races, classes or NPCs."""
MOST_PLACES = 100
MOST_NAMES = 200
WORD = 45
"""The length of a rank word, an Inability's name or a name's half. Two halves fit in one name."""
DRAWBACK = 500
ABOUT = 1_000
LONGEST_SPELLING = 4
"""The most characters that Unicode composes into one."""

QUIRKS: dict[Quirk, str] = {
    "": "Nothing: the players keep to it unaided",
    "hesitation": "At a hesitation, the others supply the next words",
    "never_agrees": "Caught agreeing, must make an accusation",
    "feared_letter": "Panics at the sight of one letter",
    "rule_change": "Must propose a house rule by the end, or confess",
}


class SettingInability(Struct, frozen=True, kw_only=True):
    name: str
    covers: str = ""
    key: str = ""
    """What ranks are filed under. Left out, it is made from the name. Keep it when you rename."""


class SettingRace(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""
    drawback: str
    quirk: Quirk = ""
    letter: str = ""
    """Only with the quirk `feared_letter`."""


class SettingClass(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""
    drawback: str
    deck: str = ""
    """What its members fight with until they have a deck of their own. Deck combat gives it its meaning."""


class SettingPlace(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""


class SettingNpc(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""
    home: str = ""
    race: str = ""
    character_class: str = ""
    ranks: dict[str, int] = {}
    """By Inability key or name, from 1 to 6."""
    drawback: str


class SettingBook(Struct, frozen=True, kw_only=True):
    name: str
    about: str = ""
    inabilities: tuple[SettingInability, ...]
    rank_words: tuple[str, ...] = RANK_WORDS
    races: tuple[SettingRace, ...]
    classes: tuple[SettingClass, ...]
    places: tuple[SettingPlace, ...] = ()
    npcs: tuple[SettingNpc, ...] = ()
    names: tuple[str, ...] = ()
    own_drawbacks: tuple[str, ...] = ()
    """Suggestions for the Drawback that a player invents."""

    def race_called(self, name: str) -> SettingRace | None:
        return _called(self.races, name)

    def class_called(self, name: str) -> SettingClass | None:
        return _called(self.classes, name)

    def inability_called(self, name: str) -> SettingInability | None:
        return inability_among(self.inabilities, name)

    def word_for(self, rank: int) -> str:
        """Empty when the rank is worse than the setting has a word for."""
        return self.rank_words[rank - 1] if rank <= len(self.rank_words) else ""


Named = TypeVar("Named", SettingInability, SettingRace, SettingClass)


def _called(entries: tuple[Named, ...], name: str) -> Named | None:
    """A setting may hold two names that only look alike, so the closer spelling comes first."""
    for compared in (key_spelling, name_key):
        wanted = compared(name)
        if found := next((each for each in entries if compared(each.name) == wanted), None):
            return found
    return None


def inability_among(inabilities: tuple[SettingInability, ...], name: str) -> SettingInability | None:
    """An exact key comes first, because a renamed Inability's key may be another's name."""
    return next((each for each in inabilities if each.key == name), None) or _called(inabilities, name)


def key_spelling(name: str) -> str:
    """What the keys of Inabilities and NPCs are made from. They are stored, so this must never change."""
    # Normalising is quadratic in a run of accents, and no name is longer than this.
    cut = " ".join(name.split())[: LONGEST_SPELLING * limits.NAME]
    return " ".join(unicodedata.normalize("NFKC", cut).casefold().split())


def key_for(name: str) -> str:
    return key_spelling(name).replace(" ", "-")[:WORD]
