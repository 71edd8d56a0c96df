"""What a list turned out to hold, gathered line by line."""

import re
from collections import Counter

from msgspec import Struct

from campaigns.kernel.refusal import TooLarge
from decks.lists.names import Catalogue, tidy
from decks.rules.cards import CombatCard

MOST_LINES = 1_000
MOST_COPIES = 999
NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WHOLE = re.compile(r"(?:[x×] ?)?\+?(\d{1,9})(?:[.,]0{1,2})?(?: ?[x×]| cop(?:y|ies))?", re.IGNORECASE)


class ListedCard(Struct, frozen=True):
    name: str
    copies: int


class ListRemark(Struct, frozen=True):
    line: int
    message: str


class DeckList(Struct):
    cards: list[ListedCard]
    problems: list[ListRemark]
    """Lines that could not be read. They add no cards."""
    title: str | None
    notes: list[ListRemark]
    """Lines that were understood and need no mending, such as a title, a heading or a comment."""


def refuse_past_limit(lines: int) -> None:
    if lines > MOST_LINES:
        raise TooLarge(f"A deck list may have {MOST_LINES:,} lines or entries at most.")


def whole_number(typed: str) -> int | None:
    typed = tidy(typed).lower()
    if typed in NUMBER_WORDS:
        return NUMBER_WORDS.index(typed) + 1
    found = _WHOLE.fullmatch(typed)
    return int(found[1]) if found else None


def quoted(text: str) -> str:
    text = "".join(each if each.isprintable() else " " for each in text[:200]).strip()
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


class Tally:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.copies: Counter[str] = Counter()
        self.title: str | None = None
        self.problems: list[ListRemark] = []
        self.notes: list[ListRemark] = []

    def problem(self, line: int, message: str) -> None:
        self.problems.append(ListRemark(line, message))

    def note(self, line: int, message: str) -> None:
        self.notes.append(ListRemark(line, message))

    def add(self, line: int, card: CombatCard, count: str) -> None:
        copies = whole_number(count)
        if copies is None or copies > MOST_COPIES:
            shown = quoted(count) if count.strip() else "an empty cell"
            self.problem(
                line, f"{card.name} needs a whole number of copies, up to {MOST_COPIES}, not {shown}."
            )
        elif copies == 0:
            self.note(line, f"{card.name} has 0 copies, so it is left out.")
        else:
            self.copies[card.name] += copies

    def unknown(self, line: int, name: str) -> None:
        if self.catalogue.track(name):
            self.problem(line, f"{quoted(name)} is a track, not a card. List its cards under it.")
            return
        guess = self.catalogue.nearest(name, 60) or self.catalogue.mentioned(name)
        hint = f"Did you mean “{guess}”?" if guess else "Write one card a line, such as “2x Clobber”."
        self.problem(line, f"No card is called {quoted(name)}. {hint}")

    def total(self, line: int, claimed: int, since: int = 0) -> None:
        """A total may be of everything above it, or of the cards since the last heading."""
        counted = self.copies.total()
        if claimed in (counted, counted - since):
            self.note(line, f"The total of {claimed} is right.")
        else:
            self.problem(line, f"This gives a total of {claimed}, but the lines above it hold {counted}.")

    def result(self) -> DeckList:
        return DeckList(
            [ListedCard(name, copies) for name, copies in self.copies.items()],
            sorted(self.problems, key=lambda remark: remark.line),
            self.title,
            sorted(self.notes, key=lambda remark: remark.line),
        )
