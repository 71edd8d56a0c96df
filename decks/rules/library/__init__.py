"""Everything that comes in the box, by name."""

from campaigns.kernel.names import name_key
from decks.rules.library import cleric, enemies, given, places

HERO_TRACKS = {"Fighter": given.FIGHTER_TRACKS, "Rogue": given.ROGUE_TRACKS, "Cleric": cleric.CLERIC_TRACKS}
ENEMY_TRACKS = enemies.ENEMY_TRACKS

HEROES = {hero.name: hero for hero in (given.FIGHTER, given.ROGUE, cleric.CLERIC)}
HERO_BLURBS = {
    "Fighter": "hits hard and blocks",
    "Rogue": "runs, hides and stabs",
    "Cleric": "heals and smites",
}
ENEMIES = {enemy.name: enemy for enemy in enemies.ENEMIES}
TRACKS = {track.name: track for tracks in (HERO_TRACKS | ENEMY_TRACKS).values() for track in tracks}
CARDS = {entry.card.name: entry.card for track in TRACKS.values() for entry in track.cards}
ENCOUNTERS = {encounter.name: encounter for encounter in places.ENCOUNTERS}
ARENA = places.ARENA

GIVEN_CARDS = frozenset(entry.card.name for hero in (given.FIGHTER, given.ROGUE) for entry in hero.cards)
"""From the design notes. Every other card is this project's own."""


def hero_called(name: str) -> str | None:
    """A preset hero's name, however it was typed."""
    return next((hero for hero in HEROES if name_key(hero) == name_key(name)), None)
