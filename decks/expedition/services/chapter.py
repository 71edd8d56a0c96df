"""An expedition in the campaign's book, a stop at a time. Its fights have chapters of their own."""

from collections.abc import Iterator

from campaigns.chronicle.services.book.contents import public_events
from campaigns.declarations.book import Block, Direction, Heading, Paragraph
from campaigns.models import GameSession

_UNTOLD = {"way_chosen", "reward_declined"}
_NEW_PARAGRAPH = {"stop_reached", "scarred", "expedition_ended"}


def chapter_of(session: GameSession) -> Iterator[Block]:
    sentences: list[str] = []
    for event in public_events(session):
        if event.type in _NEW_PARAGRAPH and sentences:
            yield Paragraph(" ".join(sentences))
            sentences = []
        if event.type == "stop_reached":
            yield Heading(3, event.data["name"], over=f"Stop {event.data['number']}")
            if event.data["text"]:
                yield Direction(event.data["text"])
        elif event.type not in _UNTOLD:
            sentences.append(event.text)
    if sentences:
        yield Paragraph(" ".join(sentences))
