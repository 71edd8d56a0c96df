"""The start of a session's chapter in the book, for the session's own page."""

from copy import copy
from itertools import islice
from typing import NamedTuple

from campaigns.chronicle.services.book.contents import STEPS_AT_ONCE, told
from campaigns.chronicle.services.book.html import written
from campaigns.declarations.book import Portraits
from campaigns.models import GameSession
from campaigns.play.adapter import adapters

MOST_STEPS = 3 * STEPS_AT_ONCE
MOST_BLOCKS = 20


class Excerpt(NamedTuple):
    passages: list[str]
    """As HTML."""
    whole: bool


def excerpt_of(session: GameSession) -> Excerpt | None:
    """A game with a log of its own is read there instead."""
    adapter = adapters().get(session.game)
    if adapter is None or adapter.own_log:
        return None
    # A chapter reads the log as far as `seq`, so this bounds the queries however long the session ran.
    opening = copy(session)
    opening.seq = min(session.seq, MOST_STEPS)
    chapter = adapter.chapter(opening)
    # The page shows the faces already.
    words = (
        each for each in (told(opening) if chapter is None else chapter) if not isinstance(each, Portraits)
    )
    blocks = list(islice(words, MOST_BLOCKS + 1))
    whole = len(blocks) <= MOST_BLOCKS and opening.seq == session.seq
    return Excerpt([written(each) for each in blocks[:MOST_BLOCKS]], whole) if blocks else None
