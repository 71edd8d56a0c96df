"""Finding a card by its name as somebody typed it."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from campaigns.kernel import limits
from decks.rules.cards import CombatCard, CombatTrack

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ`", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad\ufe0f", "")
)
NEAR = 70
"""From this likeness, out of 100, a word is taken for a misspelt card rather than a title or a comment."""

FORMULA = re.compile(r"['=+\-@]")
"""A spreadsheet runs, or swallows the first character of, a cell that starts like this."""


def tidy(text: str) -> str:
    """Undo what word processors and web pages do to quotes, dashes, digits and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).split())


def fold(name: str) -> str:
    """Two names that fold alike are the same name."""
    return tidy(name).casefold()


class Catalogue:
    """The cards and tracks that a list may name. Of two with one name, the later wins."""

    def __init__(self, cards: Iterable[CombatCard], tracks: Iterable[CombatTrack] = ()) -> None:
        self._cards = {fold(card.name): card for card in cards}
        self._tracks = {fold(track.name): track for track in tracks}

    def card(self, typed: str) -> CombatCard | None:
        name = fold(typed)
        unquoted = name[1:-1].strip() if len(name) > 2 and name[0] == name[-1] and name[0] in "\"'" else name
        return self._cards.get(name) or self._cards.get(unquoted)

    def card_in_cell(self, cell: str) -> CombatCard | None:
        guarded = self.card(cell[1:]) if cell.startswith("'") and FORMULA.match(cell, 1) else None
        return guarded or self.card(cell) or self.card(cell.removeprefix("'"))

    def track(self, typed: str) -> CombatTrack | None:
        return self._tracks.get(fold(typed))

    def fit(self, text: str) -> int:
        """How many of the names that are not plain ASCII stand in the text."""
        names = [name for name in (*self._cards, *self._tracks) if not name.isascii()]
        folded = fold(text) if names else ""
        return sum(name in folded for name in names)

    def nearest(self, typed: str, likeness: int = NEAR) -> str | None:
        name = fold(typed)[: limits.NAME]
        found = process.extractOne(name, list(self._cards), scorer=fuzz.ratio, score_cutoff=likeness)
        return self._cards[found[0]].name if found else None

    def mentioned(self, typed: str) -> str | None:
        """The longest card name that stands in the text as whole words."""
        words = f" {' '.join(re.split(r'[ ,;:|()]+', fold(typed)))} "
        found = max((name for name in self._cards if f" {name} " in words), key=len, default=None)
        return self._cards[found].name if found else None
