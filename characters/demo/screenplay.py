"""A session written out beforehand. Lines come in the order that the rules ask for them.

Players go by name, and a fact or a Drawback by any few of its words.
"""

from typing import Any

from msgspec import Struct

from campaigns.kernel.ballot import Vote
from characters.lore.rolling import CharacterDraft


class ScreenplayLine(Struct, forbid_unknown_fields=True):
    by: str
    text: str
    plays_to: str = ""
    plays_to_npc: bool = False
    canon: bool = False
    accusation: str = ""
    """The speaker has agreed with the last question, and is caught at it."""


class Interlude(Struct, forbid_unknown_fields=True):
    """A fight with one NPC. Bots choose the cards, so its lines must suit any outcome."""

    call: ScreenplayLine
    npc: str
    deck: str
    mishaps: list[str]
    """One for each hero who might be put out."""


class Turn(Struct, forbid_unknown_fields=True):
    action: ScreenplayLine
    inability: str
    hindrances: dict[str, str]
    interview: list[ScreenplayLine]
    best_question: str
    dice: list[int]
    consequences: list[ScreenplayLine]
    favourites: list[str]
    """Each player's Thingie goes to the first of these who is somebody else."""
    summons: dict[str, dict[str, Any]] = {}
    strike_citing: str = ""
    then: Interlude | None = None


class Amendment(Struct, forbid_unknown_fields=True):
    """The rule change that the Gnobbit owes, and how the campaign takes it."""

    line: ScreenplayLine
    debate: list[ScreenplayLine]
    votes: dict[str, Vote]


class WorldPage(Struct, forbid_unknown_fields=True):
    by: str
    title: str
    kind: str
    body: str
    aliases: list[str] = []
    settled: str = ""


class Screenplay(Struct, forbid_unknown_fields=True):
    title: str
    opening: list[ScreenplayLine]
    favourites: list[str]
    turns: list[Turn]
    final_seven: dict[str, str]
    level_downs: dict[str, dict[str, str]]
    amendment: Amendment
    recaps: dict[str, str]
    cliffhanger: ScreenplayLine
    pages: list[WorldPage]
    characters: dict[str, CharacterDraft] = {}
