"""What a book is made of. Every string in a block is plain text, which each edition escapes."""

from collections.abc import Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    level: int
    """2 for a part or a session, 3 within one."""
    words: str
    anchor: str = ""
    over: str = ""
    """A small line above it, such as "Session 3"."""


class Portrait(NamedTuple):
    url: str
    name: str = ""


class Portraits(NamedTuple):
    """A row of faces. An edition that cannot hold pictures leaves it out, so say nothing only here."""

    portraits: Sequence[Portrait]


class Picture(NamedTuple):
    """An uploaded picture, as wide as the page. Like a row of faces, it may be left out."""

    url: str
    caption: str = ""


class Paragraph(NamedTuple):
    words: str


class Direction(NamedTuple):
    """A stage direction, or any other aside in the book's own voice."""

    words: str


class Speech(NamedTuple):
    speaker: str
    words: str
    cue: str = ""
    struck: bool = False


class Roll(NamedTuple):
    waves: Sequence[Sequence[int]]
    """The faces of the first throw, and then of each that followed from it."""

    @property
    def words(self) -> str:
        return f"The dice show {', then '.join(', '.join(map(str, wave)) for wave in self.waves)}."


class Break(NamedTuple):
    """A gap within a chapter, as between two turns."""


class Quotation(NamedTuple):
    words: str
    source: str = ""


class Item(NamedTuple):
    words: str
    term: str = ""
    anchor: str = ""
    """Where the term leads."""


class Items(NamedTuple):
    items: Sequence[Item]


class Scores(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = (
    Heading | Portraits | Picture | Paragraph | Direction | Speech | Roll | Break | Quotation | Items | Scores
)
