"""Search over what the whole table has seen: house rules, then recaps, then lines of play, newest first."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse
from msgspec import Struct

from campaigns.chronicle.models import Recap
from campaigns.chronicle.services import search_index
from campaigns.chronicle.services.phrases import Span, phrases_of, punctuation_of, spans_of
from campaigns.house_rules.models import HouseRule
from campaigns.kernel.direction import isolated
from campaigns.kernel.refusal import Malformed
from campaigns.models import Text

PAGE, LONGEST_QUERY = 20, 200
LEAD, SNIPPET = 70, 260
NEWEST = 2**62
Kind = Literal["house_rule", "recap", "line"]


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


def _sources(campaign: UUID) -> Iterator[tuple[Kind, search_index.Indexed, QuerySet[Any]]]:
    yield "house_rule", search_index.RULES, HouseRule.objects.filter(campaign=campaign, hidden=False)
    yield "recap", search_index.RECAPS, Recap.objects.filter(campaign=campaign).select_related("session")
    yield (
        "line",
        search_index.TEXTS,
        findable_texts().filter(session__campaign=campaign).select_related("session"),
    )


def search(campaign: UUID, query: str, cursor: str = "") -> tuple[list[SearchHit], str | None]:
    """A page of hits, and the cursor of the next."""
    if len(query) > LONGEST_QUERY:
        raise Malformed(f"A search may have {LONGEST_QUERY} characters at most.", "too_long")
    phrases, punctuation = phrases_of(query), punctuation_of(query)
    if not (place := re.fullmatch(r"([0-2])-([0-9]{1,19})", cursor or f"0-{NEWEST}")):
        raise Malformed("`cursor` must be as the last page's `next` gave it.")
    found: list[tuple[str, SearchHit]] = []
    for number, (kind, indexed, rows) in enumerate(_sources(campaign) if punctuation else ()):
        if number < int(place[1]) or len(found) > PAGE:
            continue
        before = min(int(place[2]), NEWEST) if number == int(place[1]) else NEWEST
        rows, most = rows.select_related("author"), PAGE + 1 - len(found)
        if phrases:
            indexed_rows = search_index.matching(rows, indexed, campaign, phrases, before, most)
            matches = [(row, list(spans_of(phrases, row.words))) for row in indexed_rows]
        else:
            matches = _containing(rows.filter(pk__lt=before), punctuation, most)
        found += [(f"{number}-{row.pk}", _hit(kind, row, spans)) for row, spans in matches]
    return [hit for _, hit in found[:PAGE]], found[PAGE - 1][0] if len(found) > PAGE else None


def _containing(rows: QuerySet[Any], parts: list[str], most: int) -> list[tuple[Any, list[Span]]]:
    found = rows.filter(*(Q(words__contains=part) for part in parts)).order_by("-pk")[:most]
    pattern = re.compile("|".join(map(re.escape, parts)))
    return [(row, [each.span() for each in pattern.finditer(row.words)]) for row in found]


def _hit(kind: Kind, row: Any, spans: list[Span]) -> SearchHit:
    if kind == "house_rule":
        title, url = f"{row} ({row.get_status_display().lower()})", row.get_absolute_url()
    elif kind == "recap":
        title, url = f"Recap of {isolated(str(row.session))}", row.get_absolute_url()
    else:
        title, url = str(row.session), reverse("chronicle_line", args=[row.session_id, row.number])
    author = row.author.name if row.author else None
    return SearchHit(kind, title, row.session_id, author, snippet(row.words, spans), url)


def snippet(words: str, spans: list[Span]) -> list[SnippetPart]:
    """The text around the first match. Matches may overlap, and come in any order."""
    first = max(0, min(min(spans)[0] - LEAD, len(words) - SNIPPET)) if spans else 0
    last = first + SNIPPET
    marked = {at for start, end in spans for at in range(start, min(end, last))}
    runs = groupby(enumerate(words[first:last], first), lambda each: each[0] in marked)
    parts = [SnippetPart("".join(letter for _, letter in run), match) for match, run in runs]
    gap = [SnippetPart("…", False)]
    return gap * (first > 0) + parts + gap * (last < len(words))
