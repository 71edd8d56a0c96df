"""What scoring takes from a finished story: its best-loved lines, and its marks on the campaign."""

from django.db.models import Sum

from campaigns.house_rules.services.rules import propose_from_play
from campaigns.kernel.prose import text_numbers
from campaigns.kernel.table.state import LovedLine
from campaigns.models import GameSession
from campaigns.play.adapter import Seating
from campaigns.play.wording import HIDDEN
from characters.models import Award, CanonFact, CopyKind, Entry, EntryKind, Summoning
from characters.rules.closing import credit
from characters.rules.state import Player, StoryState
from characters.rules.summoning import NEW_NPC
from characters.services.aftermath import CharacterAftermath, NpcAftermath, Worsening, apply_aftermath
from characters.services.copies import reading, save_with
from characters.services.recording import npc_key

BEST_LOVED = 5


def best_loved(session: GameSession) -> list[LovedLine]:
    """By the Thingies that other players gave for them. A Drawback claim is nobody's praise."""
    gifts = Award.objects.filter(
        session=session, withdrawn=False, giver_seat__isnull=False, entry__isnull=False
    )
    lines = gifts.values("entry", "entry__text", "seat").annotate(points=Sum("thingies"))
    return [
        LovedLine(line["entry__text"], line["seat"], line["points"])
        for line in lines.order_by("-points", "-entry")[:BEST_LOVED]
    ]


def settle(seating: Seating, state: StoryState) -> None:
    characters = [_aftermath(state, player) for player in state.players]
    apply_aftermath(seating.session, characters, _summoned(seating.session, state))
    _add_canon(seating, state)
    _propose_house_rules(seating.session)


def _propose_house_rules(session: GameSession) -> None:
    """Only now, so that nobody votes on a Gnobbit's suggestion that is then undone."""
    suggestions = Entry.objects.filter(session=session, kind=EntryKind.SUGGESTION, withdrawn=False)
    numbers = [number for text in suggestions.values_list("text", flat=True) for number in text_numbers(text)]
    for text in session.texts.filter(number__in=numbers).select_related("author").order_by("number"):
        propose_from_play(text)


def _aftermath(state: StoryState, player: Player) -> CharacterAftermath:
    names = {each.key: each.name for each in state.inabilities}
    return CharacterAftermath(
        key=player.sheet.key,
        earned=player.thingies,
        unspent=credit(player),
        level_downs=tuple(
            Worsening(
                inability=down.inability,
                drawback=down.drawback,
                word=down.word,
                inability_name=names[down.inability],
            )
            for down in player.level_downs
        ),
    )


def _summoned(session: GameSession, state: StoryState) -> list[NpcAftermath]:
    # What an NPC came with is left out, since somebody may have reworded or removed it meanwhile.
    gained = {
        npc_key(session, npc.key): tuple(
            each for each in npc.drawbacks if text_numbers(each) or npc.key.startswith(NEW_NPC)
        )
        for npc in state.cast
    }
    rows = Summoning.objects.filter(session=session, withdrawn=False).exclude(npc_key="")
    return [
        NpcAftermath(
            key=row.npc_key,
            name=row.name,
            ranks={row.inability: row.rank},
            drawbacks=gained.get(row.npc_key, ()),
            summoner=row.member,
        )
        for row in rows.select_related("member").order_by("pk")
    ]


def _add_canon(seating: Seating, state: StoryState) -> None:
    session = seating.session
    for fact in state.facts:
        if fact.pinned and fact.kind != "canon" and HIDDEN not in reading(session, CopyKind.CANON, fact.text):
            author = None if fact.seat is None else seating.seats[fact.seat].member
            row = CanonFact(campaign=seating.campaign, session=session, author=author)
            save_with(row, session, CopyKind.CANON, fact.text)
