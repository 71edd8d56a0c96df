"""Characters and NPCs as a setting sees them, and as a session copies them."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import cast

from django.db.models import Case, QuerySet, When, prefetch_related_objects
from msgspec import Struct

from campaigns.kernel import Pace
from campaigns.models import Campaign, Member, Result, Seat
from campaigns.play.wording import HIDDEN
from characters.lore.book import SettingBook
from characters.models import Character, LevelDown, Npc, Setting
from characters.rules.setup import (
    EARMARK,
    MOST_CAST,
    DrawbackSource,
    Quirk,
    StoryDrawback,
    StoryInability,
    StoryNpc,
    StoryOptions,
    StorySetup,
    StorySheet,
)
from characters.services.settings import current_setting
from characters.services.understudy import UNDERSTUDY

UNNAMED_RANK = "indescribably"


class InabilityRank(Struct, frozen=True):
    key: str
    name: str
    rank: int
    word: str
    level_downs: int = 0


class Decline(Struct, frozen=True):
    level_down: LevelDown
    name: str
    rank: int
    word: str


def starting_ranks(character: Character, book: SettingBook) -> dict[str, int]:
    """One for each of the setting's Inabilities, whichever setting the character was made in.

    Inabilities that it has never been ranked in share out the ranks that it has not used. The order differs
    from one character to the next, and is the same every time.
    """
    keys = [each.key for each in book.inabilities]
    known = {key: character.ranks[key] for key in keys if key in character.ranks}
    unused = [rank for rank in range(1, len(keys) + 1) if rank not in known.values()]
    unranked = sorted(set(keys) - set(known), key=lambda key: zlib.crc32(f"{key}{character.key}".encode()))
    ranks = dict(zip(unranked, unused, strict=False)) | known
    return {key: ranks[key] for key in keys}


def ranks_of(character: Character, book: SettingBook) -> list[InabilityRank]:
    start = starting_ranks(character, book)
    ranks = []
    for inability in book.inabilities:
        downs = [down for down in character.level_downs.all() if down.inability == inability.key]
        rank = start[inability.key] + len(downs)
        word = book.word_for(rank) or (downs[-1].word if downs else "") or UNNAMED_RANK
        ranks.append(InabilityRank(inability.key, inability.name, rank, word, len(downs)))
    return ranks


def decline_of(character: Character, book: SettingBook) -> list[Decline]:
    """Its Level Downs in order, each with the rank that it led to."""
    ranks = character.ranks | starting_ranks(character, book)
    names = {each.key: each.name for each in book.inabilities}
    steps = []
    for down in character.level_downs.all():
        ranks[down.inability] = rank = ranks.get(down.inability, 1) + 1
        word = book.word_for(rank) or down.word or UNNAMED_RANK
        steps.append(Decline(down, names.get(down.inability, down.inability_name), rank, word))
    return steps


def npc_ranks(npc: Npc, book: SettingBook) -> list[InabilityRank]:
    return [
        InabilityRank(each.key, each.name, rank, book.word_for(rank) or UNNAMED_RANK)
        for each in book.inabilities
        if (rank := npc.ranks.get(each.key))
    ]


def veterans_of(campaign: Campaign) -> set[int]:
    """The ids of the members who have finished a story here. One with understudies was only practice."""
    practices = Result.objects.filter(session__campaign=campaign, called_off=False, placings__bot=UNDERSTUDY)
    seats = Seat.objects.filter(session__in=practices.values("session"))
    practised = Counter(each.get("character") for each in seats.values_list("choices", flat=True))
    rows = Character.objects.filter(campaign=campaign).values_list("player", "key", "sessions_played")
    return {player for player, key, played in rows if played > practised[key]}


def credit_of(character: Character, veterans: set[int]) -> int:
    """A newcomer to an older campaign starts with full credit. An old hand's new character does not."""
    return EARMARK if veterans and character.player_id not in veterans else character.credit


def sheets_of(campaign: Campaign, characters: Sequence[Character]) -> tuple[StorySheet, ...]:
    book, veterans = current_setting(campaign).book, veterans_of(campaign)
    prefetch_related_objects(list(characters), "drawbacks", "level_downs")
    return tuple(_sheet(character, book, veterans) for character in characters)


def sheet_of(character: Character) -> StorySheet:
    return sheets_of(character.campaign, [character])[0]


def _sheet(character: Character, book: SettingBook, veterans: set[int]) -> StorySheet:
    ranks = ranks_of(character, book)
    return StorySheet(
        key=character.key,
        name=character.name,
        race=character.race,
        character_class=character.character_class,
        ranks={each.key: each.rank for each in ranks},
        rank_words={each.key: each.word for each in ranks if not book.word_for(each.rank)},
        drawbacks=tuple(
            StoryDrawback(each.key, each.text, cast(DrawbackSource, each.source), each.scar)
            for each in character.drawbacks.all()
        ),
        quirk=cast(Quirk, character.quirk),
        letter=character.letter or "K",
        credit=credit_of(character, veterans),
    )


def cast_of(setting: Setting) -> tuple[StoryNpc, ...]:
    """When there are too many for a session: this setting's own, then those most lately seen."""
    book = setting.book
    npcs = Npc.objects.filter(campaign=setting.campaign_id, retired=False).prefetch_related("drawbacks")
    npcs = npcs.exclude(name=HIDDEN)
    chosen = npcs.order_by(Case(When(setting=setting, then=0), default=1), "-updated_at")[:MOST_CAST]
    return tuple(
        StoryNpc(
            key=npc.key,
            name=npc.name,
            ranks={each.key: each.rank for each in npc_ranks(npc, book)},
            drawbacks=tuple(each.text for each in npc.drawbacks.all()),
            own=npc.author_id is not None or npc.session_id is not None,
        )
        for npc in sorted(chosen, key=lambda npc: npc.pk)
    )


def story_setup(
    campaign: Campaign,
    characters: Sequence[Character],
    *,
    options: StoryOptions,
    pace: Pace,
    canon: Iterable[str] = (),
) -> StorySetup:
    setting = current_setting(campaign)
    book = setting.book
    return StorySetup(
        setting=book.name,
        inabilities=tuple(StoryInability(each.key, each.name, each.covers) for each in book.inabilities),
        rank_words=book.rank_words,
        sheets=sheets_of(campaign, characters),
        cast=cast_of(setting),
        places=tuple(place.name for place in book.places),
        canon=tuple(canon),
        options=options,
        pace=pace,
    )


def characters_of(member: Member) -> QuerySet[Character]:
    """Those that a member can bring to a session, the most lately made, changed or played first."""
    return Character.objects.filter(player=member, retired=False).order_by("-updated_at", "-id")


def find_character(campaign: Campaign, reference: object) -> Character | None:
    """By key, as sessions name it, or by id, as the API lists it."""
    rows, text = Character.objects.filter(campaign=campaign), str(reference)
    found = rows.filter(key=text).first() if text.isprintable() else None
    return found or (rows.filter(pk=text).first() if text.isdecimal() and len(text) <= 18 else None)
