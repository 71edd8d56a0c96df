"""Search over what the whole table has seen: house rules, then recaps, then lines of play, newest first."""

import re
from collections.abc import Iterator
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse
from msgspec import Struct

from campaigns.chronicle import index
from campaigns.chronicle.models import Recap
from campaigns.house_rules.models import HouseRule
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import Malformed
from campaigns.models import Text

PAGE, LONGEST_QUERY = 20, 200
LEAD, SNIPPET = 70, 260
NEWEST = 2**62
Kind = Literal["house_rule", "recap", "line"]
_TERM = re.compile(r'["“”„]([^"“”„]*)["“”„]|([^\s"“”„]+)')
_UNSPACED = re.compile("[\u0e00-\u0eff\u2600-\u27bf\u2e80-\u9fff\U0001f000-\U0003ffff]")
"""Emoji, and scripts with no spaces between words. The indexes cannot pick these out."""


class SnippetPart(Struct):
    text: str
    match: bool


class SearchHit(Struct):
    kind: Kind
    title: str
    session: UUID | None
    author: str | None
    snippet: list[SnippetPart]
    url: str


def findable_texts() -> QuerySet[Text]:
    return Text.objects.filter(public=True, hidden=False, withdrawn=False)


def _sources(campaign: UUID) -> Iterator[tuple[Kind, index.Indexed, QuerySet[Any]]]:
    yield "house_rule", index.RULES, HouseRule.objects.filter(campaign=campaign, hidden=False)
    yield "recap", index.RECAPS, Recap.objects.filter(campaign=campaign).select_related("session")
    yield "line", index.TEXTS, findable_texts().filter(session__campaign=campaign).select_related("session")


def terms_of(query: str) -> list[str]:
    """Words, and phrases in quotes. Nothing else is an operator, so nothing is a syntax error."""
    if len(query) > LONGEST_QUERY:
        raise Malformed(f"A search may have {LONGEST_QUERY} characters at most.", "too_long")
    terms = [term for pair in _TERM.findall(one_line(query)) if (term := "".join(pair).strip())]
    return [term for term in terms if _has_word(term) or _UNSPACED.search(term)] or terms


def _has_word(term: str) -> bool:
    return any(map(str.isalnum, term))


def search(campaign: UUID, query: str, cursor: str = "") -> tuple[list[SearchHit], str | None]:
    """A page of hits, and the cursor of the next."""
    terms = terms_of(query)
    if not (place := re.fullmatch(r"([0-2])-([0-9]{1,19})", cursor or f"0-{NEWEST}")):
        raise Malformed("`cursor` must be as the last page's `next` gave it.")
    found: list[tuple[str, SearchHit]] = []
    for number, (kind, indexed, rows) in enumerate(_sources(campaign) if terms else ()):
        if number < int(place[1]) or len(found) > PAGE:
            continue
        before = min(int(place[2]), NEWEST) if number == int(place[1]) else NEWEST
        rows, most = rows.select_related("author"), PAGE + 1 - len(found)
        if all(_has_word(term) and not _UNSPACED.search(term) for term in terms):
            matches = index.matching(rows, indexed, campaign, terms, before, most)
        else:
            matches = _containing(rows.filter(pk__lt=before), terms, most)
        found += [(f"{number}-{row.pk}", _hit(kind, row, marked)) for row, marked in matches]
    return [hit for _, hit in found[:PAGE]], found[PAGE - 1][0] if len(found) > PAGE else None


def _containing(rows: QuerySet[Any], terms: list[str], most: int) -> list[tuple[Any, str]]:
    found = rows.filter(*(Q(words__icontains=term) for term in terms)).order_by("-pk")[:most]
    pattern = re.compile("|".join(map(re.escape, terms)), re.IGNORECASE)
    return [(row, pattern.sub(rf"{index.START}\g<0>{index.STOP}", row.words)) for row in found]


def _hit(kind: Kind, row: Any, marked: str) -> SearchHit:
    if kind == "house_rule":
        title, url = f"{row} ({row.get_status_display().lower()})", row.get_absolute_url()
    elif kind == "recap":
        title, url = f"Recap of {row.session}", row.get_absolute_url()
    else:
        title, url = str(row.session), reverse("chronicle_line", args=[row.session_id, row.number])
    author = row.author.name if row.author else None
    return SearchHit(kind, title, row.session_id, author, snippet(row.words, marked), url)


def snippet(words: str, marked: str) -> list[SnippetPart]:
    """The stretch round the first match. `marked` gives the places; the characters come from `words`."""
    lengths = [len(piece) for piece in re.split(f"[{index.START}{index.STOP}]", marked)]
    first = max(0, min(lengths[0] - LEAD, len(words) - SNIPPET)) if len(lengths) > 1 else 0
    parts, at = [], 0
    for number, length in enumerate(lengths):
        if text := words[max(at, first) : min(at + length, first + SNIPPET)]:
            parts.append(SnippetPart(text, number % 2 == 1))
        at += length
    gap = [SnippetPart("…", False)]
    return gap * (first > 0) + parts + gap * (first + SNIPPET < len(words))
