"""The story in a campaign's book: who is in it, and each session as a script."""

from collections.abc import Iterator
from itertools import islice

from campaigns.archive.book.blocks import Block, Direction, Heading, Item, Items, Paragraph, Speech
from campaigns.models import Campaign, GameSession
from characters.models import CanonFact, Character, EntryKind, Npc, Scene
from characters.services import script

ENTRIES_AT_ONCE = 500


def cast(campaign: Campaign) -> Iterator[Block]:
    characters = Character.objects.filter(campaign=campaign).select_related("player")
    for each in characters.prefetch_related("drawbacks").order_by("retired", "pk"):
        yield Heading(3, each.name)
        facts = [f"{each.race} {each.character_class}".strip(), f"played by {each.player}"]
        yield Direction(", ".join(filter(None, [*facts, "retired" if each.retired else ""])))
        if each.about:
            yield Paragraph(each.about)
        if drawbacks := [Item(drawback.text) for drawback in each.drawbacks.all()]:
            yield Items(drawbacks)
    # A setting brings many whom the table has never met.
    if met := Npc.objects.filter(campaign=campaign).exclude(author=None, session=None).order_by("pk"):
        yield Heading(3, "Others")
        yield Items([Item(each.about or f"{each.race} {each.character_class}", each.name) for each in met])


def canon(campaign: Campaign) -> Iterator[Block]:
    if facts := CanonFact.objects.filter(campaign=campaign).order_by("pk"):
        yield Items([Item(fact.text) for fact in facts])


def chapter(session: GameSession) -> Iterator[Block]:
    for scene in Scene.objects.filter(session=session, withdrawn=False).order_by("number"):
        entries, first = script.entries_of(scene).iterator(ENTRIES_AT_ONCE), True
        while some := list(islice(entries, ENTRIES_AT_ONCE)):
            if first:
                yield Heading(3, str(scene))
                first = False
            for passage in script.passages(scene, some):
                yield from map(_block, passage.lines)


def _block(line: script.Line) -> Block:
    entry = line.entry
    if entry.kind == EntryKind.ROLL:
        faces = ", then ".join(", ".join(str(die["face"]) for die in wave) for wave in entry.dice)
        return Direction(f"The dice show {faces}.")
    if entry.number is None:
        return Direction(entry.text)
    words = f"Yes, but... {entry.text}" if entry.kind == EntryKind.CONSEQUENCE else entry.text
    return Speech(entry.speaker, words, entry.cue, line.overruled)
