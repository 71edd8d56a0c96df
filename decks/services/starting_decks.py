"""The deck that a class starts with, for a character who has none of their own."""

import re
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.kernel.names import name_key
from characters.lore.book import SettingBook
from characters.lore.files import BUILT_IN, CAVE, built_in
from decks.rules import library
from decks.rules.cards import Combatant, CombatTrack, of_tracks
from decks.rules.checks import MOST_TRACKS

_TRACKS = {name_key(track.name): track for tracks in library.HERO_TRACKS.values() for track in tracks}


class StartingDeck(NamedTuple):
    name: str
    tracks: tuple[CombatTrack, ...]
    unknown: str = ""
    """What the setting gives as the class's deck, if that names none."""

    @property
    def combatant(self) -> Combatant:
        return of_tracks(self.name, *self.tracks)


def tracks_named(deck: str) -> tuple[CombatTrack, ...]:
    """Those of a preset hero, or heroes' tracks with plus signs between them. Empty for anything else."""
    if preset := library.hero_called(deck):
        return library.HERO_TRACKS[preset]
    names = list(dict.fromkeys(name_key(part) for part in re.split("[+,]", deck)))
    known = 2 <= len(names) <= MOST_TRACKS and all(name in _TRACKS for name in names)
    return tuple(_TRACKS[name] for name in names) if known else ()


def starting_deck(character_class: str, books: Iterable[SettingBook]) -> StartingDeck:
    """What the first of these settings says that has a deck for the class.

    A campaign's copy of a built-in setting may be older than starting decks, so the originals come next.
    Failing those, the name picks one, so that a class always gets the same and two classes seldom do.
    """
    entries = (book.class_called(character_class) for book in (*books, *map(built_in, BUILT_IN)))
    usual = built_in(CAVE).classes
    picked = usual[zlib.crc32(name_key(character_class).encode()) % len(usual)]
    given = [entry.deck for entry in entries if entry and entry.deck]
    tracks = next(filter(None, map(tracks_named, (*given, character_class, picked.deck))))
    name = character_class if name_key(character_class) else "Adventurer"
    return StartingDeck(name, tracks, given[0] if given and not tracks_named(given[0]) else "")
