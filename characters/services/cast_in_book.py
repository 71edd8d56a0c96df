"""The cast in a campaign's book: each character's face, sheet and career, and the NPCs who were met."""

from collections.abc import Iterator

from django.utils.module_loading import import_string

from campaigns import slots
from campaigns.declarations.book import Block, Direction, Heading, Item, Items, Paragraph, Portrait, Portraits
from campaigns.kernel.direction import isolated
from campaigns.models import Campaign
from campaigns.play.game_cards import game_card
from characters.models import Character, Npc
from characters.services.career import Outing, career_of


def cast(campaign: Campaign) -> Iterator[Block]:
    characters = Character.objects.filter(campaign=campaign).select_related("player", "campaign")
    for each in characters.prefetch_related("drawbacks", "level_downs").order_by("retired", "pk"):
        yield from _sheet(each)
    # A setting brings many whom the table has never met.
    met = Npc.objects.filter(campaign=campaign).exclude(author=None, session=None).order_by("pk")
    if others := list(met.prefetch_related("drawbacks")):
        yield Heading(3, "Others")
        yield Portraits([Portrait(each.portrait, each.name) for each in others])
        yield Items([Item(_known_of(each), each.name) for each in others])


def _sheet(character: Character) -> Iterator[Block]:
    yield Heading(3, character.name)
    yield Portraits([Portrait(character.portrait)])
    facts = [
        isolated(f"{character.race} {character.character_class}".strip()),
        f"played by {isolated(str(character.player))}",
    ]
    yield Direction(", ".join(filter(None, [*facts, "retired" if character.retired else ""])))
    if character.about:
        yield Paragraph(character.about)
    if drawbacks := character.drawbacks.all():
        yield Items([Item(each.text, "Scar" if each.scar else "") for each in drawbacks])
    for part in slots.declared("career_parts"):
        if part.book:
            yield from import_string(part.book)(character)
    if career := career_of(character):
        yield Direction("The career")
        yield Items([_told(outing) for outing in reversed(career)])


def _told(outing: Outing) -> Item:
    session = outing.session
    phrases = [outing.outcome.capitalize(), outing.summary, *outing.spoils]
    words = " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in phrases if each)
    title = session.title or game_card(session.game).title
    return Item(words, f"{session.number}. {title}", f"session-{session.number}")


def _known_of(npc: Npc) -> str:
    drawbacks = "; ".join(each.text for each in npc.drawbacks.all())
    return npc.about or drawbacks or f"{npc.race} {npc.character_class}"
