"""What each page is made from, for the change feed, which cannot render thousands after each edit.

A page's state must change whenever its reader would read it differently, and may change a little more often.
It must never depend on a page that the reader may not see.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, Sum

from campaigns.changes.services.stamps import digest
from campaigns.chronicle.services.search import findable_texts
from campaigns.kernel import limits
from campaigns.kernel.search_terms import STEM, words_in
from campaigns.models import Member
from campaigns.world.models import PageEmbed, PageLink, PageName
from campaigns.world.models.pages import LONGEST_KEY
from campaigns.world.services.links import visible_names
from campaigns.world.services.threads import open_threads
from campaigns.world.services.visibility import seen_by, visible_pages, visible_revisions

Grouped = defaultdict[Any, list[Any]]
OWN_COLUMNS = (
    *("updated_at", "author", "title", "kind", "aliases", "secret", "picture", "portrait", "looks"),
    *("excerpt", "figure", "path", "settled_at", "settled_by", "settlement"),
)


def page_states(member: Member) -> dict[int, Any]:
    """Each page's own columns, and what its `html`, `mentions` and `threads` take from other pages."""
    pages = visible_pages(member).annotate(embeds_pages=Q(body__contains="![["))
    own = {pk: columns for pk, *columns in pages.values_list("pk", "embeds_pages", *OWN_COLUMNS)}
    columns = ("page", "key", "opening", "search_terms", "pk", "until", "page__path", "page__secret")
    names = list(visible_names(member).order_by("pk").values_list(*columns))
    links = PageLink.objects.filter(seen_by(member, "page__")).order_by("pk")
    linked = list(links.values_list("page", "key"))
    embeds = PageEmbed.objects.filter(seen_by(member, "page__")).order_by("pk")

    edited = {pk: columns[1] for pk, columns in own.items()}
    meant = _digests((key, (page, *ranked_by)) for page, key, _, _, *ranked_by in names)
    keys_in = _grouped(linked)
    pictures = _grouped((page, rest) for page, *rest in embeds.values_list("page", "image", "image__name"))
    html = {pk: (edited[pk], [meant.get(key) for key in keys_in[pk]], pictures[pk]) for pk in own}
    embedded = _digests((key, html.get(page)) for page, key, *_ in names)

    linking = _digests((key, (page, edited.get(page))) for page, key in linked)
    threads = _digests(
        (opening, (pk, edited.get(pk)))
        for pk, title, words in open_threads(member).values_list("pk", "title", "words")
        for opening in _openings([word.term for word in words_in(f"{title}\n{words[: limits.TEXT]}")])
    )
    # Where names overlap in a line the longest wins, so a new “Barrow King” takes mentions from “King”.
    runs = _digests((run, pk) for _, _, _, terms, pk, until, *_ in names if not until for run in _runs(terms))
    named = _grouped(
        (page, (meant[key], linking.get(key), threads.get(opening), [*map(runs.get, _overlaps(terms))]))
        for page, key, opening, terms, *_ in names
    )
    return {
        pk: (columns, html[pk], embeds_pages and [*map(embedded.get, keys_in[pk])], named[pk])
        for pk, (embeds_pages, *columns) in own.items()
    }


def spoken_states(member: Member, session: UUID) -> dict[int, Any]:
    """The lines of one session that may name each page.

    Secret pages are among them, and the feed passes over those. To leave them out here would take the table
    of pages, and then every edit of a page would have every session read again.
    """
    edition = PageName.objects.filter(campaign=member.campaign_id).aggregate(Count("pk"), Sum("pk"))
    pages = _pages_by_opening(member.campaign_id, *edition.values())
    lines = findable_texts().filter(session=session).order_by("pk")
    return _grouped(
        (page, shown)
        for terms, *shown in lines.values_list(
            "search_terms", "pk", "words", "author__name", "session__title"
        )
        for page in {page for opening in _openings(_terms(terms)) for page in pages.get(opening, ())}
    )


@lru_cache(maxsize=8)
def _pages_by_opening(campaign: UUID, *edition: int) -> Grouped:
    """Every session needs the same. A name's words never change, so `edition` need only follow the ids."""
    return _grouped(
        PageName.objects.filter(campaign=campaign).exclude(opening="").values_list("opening", "page")
    )


def revision_states(member: Member) -> dict[int, Any]:
    revisions = visible_revisions([member]).filter(page__campaign=member.campaign_id)
    return {pk: rest for pk, *rest in revisions.values_list("pk", "page", "author", "title", "secret")}


def _grouped(pairs: Iterable[tuple[Any, Any]]) -> Grouped:
    groups: Grouped = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _digests(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, str]:
    """A group may be part of thousands of states, so it is summed up once."""
    return {key: digest(values) for key, values in _grouped(pairs).items()}


def _terms(stored: str) -> tuple[str, ...]:
    return tuple(stored.partition(STEM)[0].split())


def _openings(terms: Sequence[str]) -> set[str]:
    return {each[:LONGEST_KEY] for each in (*terms, *map(" ".join, pairwise(terms)))}


def _runs(stored: str) -> Iterator[tuple[str, ...]]:
    """Each run of a name's words. An empty term marks its beginning and its end."""
    marked = ("", *_terms(stored), "")
    return (
        marked[start:end] for start, end in combinations(range(len(marked) + 1), 2) if any(marked[start:end])
    )


def _overlaps(stored: str) -> list[tuple[str, ...]]:
    """The runs of the names that hold this one, begin as it ends, or end as it begins."""
    terms = _terms(stored)
    return [terms, *(run for cut in range(1, len(terms)) for run in (("", *terms[cut:]), (*terms[:cut], "")))]
