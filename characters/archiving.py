"""The story's rows in a campaign's archive, and its cast and canon in the book."""

from typing import Any

from msgspec import Struct

from campaigns.declarations.archive import AUTHORED, PLAY_RECORD, Kept
from characters import models
from characters.rules.events import Face
from characters.services import cast_in_book, chapter, world_pages

FIGURE = f"{AUTHORED} setting name about race character_class ranks retired portrait_seed picture"
SETTING_LISTS = "inabilities rank_words races classes places npcs names own_drawbacks"
RANKS = {"ranks": dict[str, int]}


class RolledDie(Struct):
    face: int
    outcome: Face


ARCHIVED = [
    # Its `clean` checks the lists together.
    Kept(
        models.Setting,
        f"{AUTHORED} name about current {SETTING_LISTS}",
        shapes=dict.fromkeys(SETTING_LISTS.split(), list[Any]),
    ),
    Kept(models.Character, f"{FIGURE} player quirk letter thingies credit sessions_played", shapes=RANKS),
    Kept(models.Npc, f"{FIGURE} home session", shapes=RANKS),
    Kept(models.Drawback, f"{AUTHORED} character npc text source scar session"),
    Kept(models.LevelDown, f"{AUTHORED} character inability inability_name word drawback session"),
    Kept(models.CanonFact, f"{AUTHORED} text session"),
    Kept(models.CopiedLine, "session kind key prose words"),
    Kept(models.Scene, f"{PLAY_RECORD} number"),
    Kept(
        models.Entry,
        f"{PLAY_RECORD} scene number turn kind seat member character speaker cue text about lasting dice "
        "interlude",
        shapes={"dice": list[list[RolledDie]]},
    ),
    Kept(models.Summoning, f"{PLAY_RECORD} scene turn seat member npc_key name goal inability rank drawback"),
    Kept(
        models.Award,
        f"{PLAY_RECORD} scene kind thingies seat member character winner giver_seat giver entry drawback",
    ),
]
AFTER_IMPORT = [world_pages.after_import]
BOOK_PARTS = [(10, "The cast", cast_in_book.cast), (20, "What is known", chapter.canon)]
