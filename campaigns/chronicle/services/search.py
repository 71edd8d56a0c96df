"""The one search, over every app's sources: things before lines, and within a source the newest first."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any, Literal
from uuid import UUID

from django.db.models import Q, QuerySet
from msgspec import Struct, convert

from campaigns.chronicle.services.phrases import Span, phrases_of, punctuation_of, spans_of
from campaigns.chronicle.services.search_index import NEWEST, matching
from campaigns.declarations.search import Source, sources
from campaigns.kernel import limits
from campaigns.kernel.refusal import Malformed
from campaigns.models import Member, Text

PAGE, GROUP, LONGEST_QUERY = 20, 5, 200
LEAD, SNIPPET = 70, 260
PLACES_TRIED = 10


class SnippetPart(Struct):
    text: str
    match: bool


class SearchHit(Struct):
    kind: Literal["house_rule", "recap", "line"]
    title: str
    session: UUID | None
    author: str | None
    snippet: list[SnippetPart]
    url: str


class Finding(Struct):
    """Something that a search found. `id` is that of its row, and more kinds may be added."""

    kind: str
    id: int
    title: str
    label: str
    picture: str | None
    session: UUID | None
    author: str | None
    snippet: list[SnippetPart]
    url: str


class Group(Struct):
    kind: str
    heading: str
    hits: list[Finding]
    more: bool


def findable_texts() -> QuerySet[Text]:
    return Text.objects.filter(public=True, hidden=False, withdrawn=False)


class Query:
    def __init__(self, member: Member, typed: str) -> None:
        if len(typed) > LONGEST_QUERY:
            raise Malformed(f"A search may have {LONGEST_QUERY} characters at most.", "too_long")
        self.member, self.typed = member, typed
        self.phrases, self.punctuation = phrases_of(typed), punctuation_of(typed)

    def rows(self, source: Source, most: int, before: int = NEWEST) -> list[tuple[int, Any]]:
        """Each with its place, which falls from one to the next. The best have places above any id."""
        if not self.punctuation:
            return []
        rows = source.rows(self.member)
        ids = source.best(self.member, self.typed) if source.best and self.phrases else ()
        places = {pk: place for place, pk in zip(range(NEWEST - 1, 0, -1), ids, strict=False)}
        best = rows.in_bulk([pk for pk in ids if places[pk] < before]) if ids else {}
        found = [(places[pk], best[pk]) for pk in ids if pk in best][:most]
        if len(found) < most:
            rest = self._newest(source, rows.exclude(pk__in=ids), most - len(found), before)
            found += [(row.pk, row) for row in rest]
        return found

    def _newest(self, source: Source, rows: QuerySet[Any], most: int, before: int) -> Iterator[Any]:
        if self.phrases and source.index:
            wanted = [each.forms for each in self.phrases] + [[([source.term], False)]] * bool(source.term)
            return iter(matching(rows, source.index, self.member.campaign_id, wanted, most, before))
        rows = rows.filter(pk__lt=before).order_by("-pk")
        if not self.phrases:
            return iter(rows.filter(*(Q(words__contains=part) for part in self.punctuation))[:most])
        return islice((row for row in rows if self._is_in(row.words)), most)

    def _is_in(self, words: str) -> bool:
        return all(any(spans_of([phrase], words)) for phrase in self.phrases)

    def finding(self, source: Source, row: Any) -> Finding:
        shown = source.show(row)
        return Finding(
            kind=source.kind,
            id=row.pk,
            title=shown.title,
            label=shown.label,
            picture=shown.picture,
            session=shown.session,
            author=shown.author.name if shown.author else None,
            snippet=self._snippet(row.words),
            url=shown.url,
        )

    def _snippet(self, words: str) -> list[SnippetPart]:
        if not self.phrases:
            marks = re.finditer("|".join(map(re.escape, self.punctuation)), words)
            return snippet(words, [each.span() for each in islice(marks, SNIPPET)])
        for start, end in self._stretches(words):
            if spans := [(start + a, start + b) for a, b in spans_of(self.phrases, words[start:end])]:
                return snippet(words, spans)
        return snippet(words, [])

    def _stretches(self, words: str) -> Iterator[Span]:
        """Splitting a long page into terms is slow, so only the likely parts of one are split."""
        if len(words) > limits.TEXT:
            beginnings = "|".join(re.escape(each.terms[0][:5]) for each in self.phrases)
            for found in islice(re.finditer(rf"\b(?:{beginnings})", words, re.IGNORECASE), PLACES_TRIED):
                yield found.start(), found.start() + 2 * SNIPPET
        yield 0, limits.TEXT


def find(member: Member, typed: str, kind: str = "", cursor: str = "") -> tuple[list[Finding], str | None]:
    """A page of what is found, of one kind or of all, and the cursor of the next."""
    if kind and kind not in sources():
        raise Malformed(f"The kinds of thing to search for are {', '.join(sources())}.")
    return _page(Query(member, typed), [kind] if kind else list(sources()), cursor)


def overview(member: Member, typed: str) -> list[Group]:
    """The first few from each source that has any."""
    query = Query(member, typed)
    found = ((source, query.rows(source, GROUP + 1)) for source in sources().values())
    return [
        Group(
            each.kind, each.heading, [query.finding(each, row) for _, row in rows[:GROUP]], len(rows) > GROUP
        )
        for each, rows in found
        if rows
    ]


def search(campaign: UUID, typed: str, cursor: str = "") -> tuple[list[SearchHit], str | None]:
    """The kinds that the first release had, since its clients may fail on any other."""
    # Every member sees the same of these.
    found, following = _page(
        Query(Member(campaign_id=campaign), typed), ["house_rule", "recap", "line"], cursor
    )
    return convert(found, list[SearchHit], from_attributes=True), following


def _page(query: Query, kinds: Sequence[str], cursor: str) -> tuple[list[Finding], str | None]:
    place = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,19})", cursor or f"0-{NEWEST}")
    if not place or (first := int(place[1])) >= len(kinds):
        raise Malformed("`cursor` must be as the last page's `next` gave it.")
    found: list[tuple[str, Source, Any]] = []
    for number, source in enumerate((sources()[kind] for kind in kinds[first:]), first):
        if len(found) <= PAGE:
            before = min(int(place[2]), NEWEST) if number == first else NEWEST
            rows = query.rows(source, PAGE + 1 - len(found), before)
            found += [(f"{number}-{at}", source, row) for at, row in rows]
    hits = [query.finding(source, row) for _, source, row in found[:PAGE]]
    return hits, found[PAGE - 1][0] if len(found) > PAGE else None


def snippet(words: str, spans: list[Span]) -> list[SnippetPart]:
    """The text around the first match. Matches may overlap, and come in any order."""
    first = max(0, min(min(spans)[0] - LEAD, len(words) - SNIPPET)) if spans else 0
    last = first + SNIPPET
    marked = {at for start, end in spans for at in range(start, min(end, last))}
    runs = groupby(enumerate(words[first:last], first), lambda each: each[0] in marked)
    parts = [SnippetPart("".join(letter for _, letter in run), match) for match, run in runs]
    gap = [SnippetPart("…", False)]
    return gap * (first > 0) + parts + gap * (last < len(words))
