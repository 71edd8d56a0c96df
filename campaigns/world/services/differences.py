"""What changed between two texts, line by line and then word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Literal, NamedTuple

CONTEXT_LINES = 2
MOST_PAIRS = 250_000
"""Comparing takes time by the product of the two lengths. Past this, all of one gives way to the other."""


class Piece(NamedTuple):
    change: Literal["same", "removed", "added", "skipped"]
    text: str


def differences(before: str, after: str) -> list[Piece]:
    """Long stretches that did not change are cut down to the lines beside a change."""
    runs = list(_runs(*(f"{text}\n".splitlines(keepends=True) if text else [] for text in (before, after))))
    pieces: list[Piece] = []
    for place, (old, new) in enumerate(runs):
        if old == new:
            pieces += _context(old, first=place == 0, last=place == len(runs) - 1)
        else:
            for gone, come in _runs(*(re.findall(r"\w+ *|\s+|.", "".join(lines)) for lines in (old, new))):
                if gone == come:
                    pieces.append(Piece("same", "".join(gone)))
                else:
                    pieces += Piece("removed", "".join(gone)), Piece("added", "".join(come))
    return [piece for piece in pieces if piece.text]


def _context(lines: list[str], first: bool, last: bool) -> list[Piece]:
    head, tail = [] if first else lines[:CONTEXT_LINES], [] if last else lines[-CONTEXT_LINES:]
    if len(head) + len(tail) >= len(lines):
        return [Piece("same", "".join(lines))]
    return [Piece("same", "".join(head)), Piece("skipped", "…"), Piece("same", "".join(tail))]


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Pairs of stretches that make up both lists. The two of a pair are equal, or differ throughout."""
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    gone, come = old[start : len(old) - end], new[start : len(new) - end]
    if start:
        yield old[:start], new[:start]
    if len(gone) * len(come) > MOST_PAIRS:
        yield gone, come
    else:
        yield from (
            (gone[a:b], come[c:d]) for _, a, b, c, d in SequenceMatcher(None, gone, come).get_opcodes()
        )
    if end:
        yield old[-end:], new[-end:]


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
