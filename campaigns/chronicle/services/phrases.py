"""What a search asks for, and where a text has it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.kernel.prose import one_line
from campaigns.kernel.search_terms import stems_of, words_in

Span = tuple[int, int]
Form = tuple[Sequence[str], bool]
"""Terms side by side, and whether the last may be only the beginning of a word."""
_PART = re.compile(r'["“”„]([^"“”„]*)["“”„]|([^\s"“”„]+)')


@dataclass(frozen=True)
class Phrase:
    """Terms that must stand side by side."""

    terms: tuple[str, ...]
    begun: bool
    """The last of them may be only the beginning of a word."""

    @cached_property
    def forms(self) -> list[Form]:
        """The ways to match. A stem must be whole, or “cats” would find “cattle”."""
        stems = stems_of(self.terms)
        return [(self.terms, self.begun), (stems, False)] if stems else [(self.terms, self.begun)]


def phrases_of(query: str) -> list[Phrase]:
    """Words, and phrases in quotes. Nothing else is an operator, so nothing is a syntax error."""
    return [
        Phrase(tuple(word.term for word in words), not quoted and not words[-1].unspaced)
        for quoted, bare in _PART.findall(one_line(query))
        if (words := list(words_in(quoted or bare)))
    ]


def punctuation_of(query: str) -> list[str]:
    """What to look for when a query has no words."""
    return [part for pair in _PART.findall(one_line(query)) if (part := "".join(pair).strip())]


def spans_of(phrases: Sequence[Phrase], text: str) -> Iterator[Span]:
    words = list(words_in(text))
    terms = [word.term for word in words]
    stems = stems_of(terms)
    for phrase in dict.fromkeys(phrases):
        for found, (wanted, begun) in zip((terms, stems), phrase.forms, strict=False):
            *whole, last = wanted
            for end, term in enumerate(found[len(whole) :], len(whole)):
                start = end - len(whole)
                if (term.startswith(last) if begun else term == last) and found[start:end] == whole:
                    yield words[start].start, words[end].end
