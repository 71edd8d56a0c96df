"""The story in a campaign's book: what is known, and each session as a script."""

from collections.abc import Iterator
from itertools import islice

from campaigns.chronicle.services.book.contents import session_anchor
from campaigns.declarations.book import Block, Break, Direction, Heading, Item, Items, Paragraph, Roll, Speech
from campaigns.kernel.direction import isolated
from campaigns.models import Campaign, GameSession
from characters.models import AwardKind, CanonFact, EntryKind
from characters.services import script

ENTRIES_AT_ONCE = 500


def canon(campaign: Campaign) -> Iterator[Block]:
    if facts := CanonFact.objects.filter(campaign=campaign).order_by("pk"):
        yield Items([Item(fact.text) for fact in facts])


def chapter(session: GameSession) -> Iterator[Block]:
    for scene, _ in script.scenes_of(session):
        yield Heading(3, str(scene))
        entries, turn, last = script.entries_of(scene).iterator(ENTRIES_AT_ONCE), None, ""
        while some := list(islice(entries, ENTRIES_AT_ONCE)):
            for passage in script.passages(scene, some):
                if passage.turn not in (None, turn):
                    turn = passage.turn
                    yield Break()
                for line in passage.lines:
                    yield _block(line, last)
                    yield from _claims(line)
                    last = line.entry.text
                    if child := line.child:
                        yield Items([Item("", f"Session {child.number}: {child}", session_anchor(child))])


def _claims(line: script.ScriptLine) -> Iterator[Block]:
    if any(claim.kind == AwardKind.TAKEN_BACK for claim in line.claims):
        return
    for claim in line.claims:
        if claim.kind in (AwardKind.DRAWBACK, AwardKind.NPC, AwardKind.MAP):
            yield Direction(f"A Thingie for “{isolated(claim.drawback)}”.")


def _block(line: script.ScriptLine, last: str) -> Block:
    entry = line.entry
    if entry.kind == EntryKind.ROLL:
        return Roll([[die["face"] for die in wave] for wave in entry.dice])
    if entry.number is None:
        # On paper, a direction that quotes the line above it is a stutter.
        last = isolated(last)
        quotes_last = entry.text.endswith(f": {last}")
        return Direction(f"{entry.text.removesuffix(last)}the line above." if quotes_last else entry.text)
    if entry.seat is None:
        return Paragraph(entry.text)
    words = f"Yes, but... {entry.text}" if entry.kind == EntryKind.CONSEQUENCE else entry.text
    return Speech(entry.speaker, words, entry.cue, line.overruled)
