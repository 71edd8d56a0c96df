"""The world in the book. Like the rest of it, a page there is plain text, and no secret one is in it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.db.models import Q, QuerySet
from markdown_it.token import Token

from campaigns.declarations.book import (
    Block,
    Break,
    Direction,
    Heading,
    Item,
    Items,
    Paragraph,
    Picture,
    Quotation,
    Scores,
)
from campaigns.kernel.direction import isolated
from campaigns.kernel.grammar import listed
from campaigns.kernel.names import name_key
from campaigns.models import Campaign
from campaigns.world.models import Page, PageKind
from campaigns.world.models.images import image_url
from campaigns.world.services.markdown.outline import words_of
from campaigns.world.services.markdown.parsing import parse
from campaigns.world.services.visibility import shown_to

PAGES_AT_ONCE = 50


def _in_order(rows: QuerySet[Page]) -> Iterator[Page]:
    """By kind and title. Only a few bodies are in memory at a time."""
    listing = sorted(
        (PageKind.values.index(kind), settled is not None, name_key(title), pk)
        for pk, kind, title, settled in rows.values_list("pk", "kind", "title", "settled_at")
    )
    ids = [pk for *_, pk in listing]
    for some in (ids[at : at + PAGES_AT_ONCE] for at in range(0, len(ids), PAGES_AT_ONCE)):
        found = rows.select_related("settled_by").defer("words", "search_terms").in_bulk(some)
        yield from (found[pk] for pk in some)


def _public(campaign: Campaign) -> QuerySet[Page]:
    return Page.objects.filter(shown_to([]), campaign=campaign)


def pages(campaign: Campaign) -> Iterator[Block]:
    # The cast has a part of its own, so a figure is here only for what has been written about them.
    rows = _public(campaign).exclude(kind=PageKind.THREAD).filter(Q(figure="") | ~Q(body=""))
    for page in _in_order(rows):
        yield from _entry(page)


def threads(campaign: Campaign) -> Iterator[Block]:
    for page in _in_order(_public(campaign).filter(kind=PageKind.THREAD)):
        yield from _entry(page)
        if page.settlement:
            yield Quotation(page.settlement, page.settled_by.name if page.settled_by else "")


def _entry(page: Page) -> Iterator[Block]:
    yield Heading(3, page.title)
    aliases = f", also called {listed(map(isolated, page.aliases))}" if page.aliases else ""
    yield Direction(page.label + aliases)
    if page.picture_id:
        yield Picture(image_url(page.picture_id, "medium"))
    start = depth = 0
    for end, token in enumerate(tokens := parse(page.body), 1):
        if (depth := depth + token.nesting) == 0:
            yield from _blocks(tokens[start:end])
            start = end
    if "![" in page.body:
        yield from (
            Picture(each.medium_url)
            for each in page.embeds.order_by("created_at")
            if each.pk != page.picture_id
        )


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    """One block of the top level, with all that it holds."""
    lines = [words for each in tokens if (words := words_of(each))]
    match tokens[0].type:
        case "hr":
            yield Break()
        case "table_open":
            rows = (row for ends, row in groupby(tokens, lambda each: each.type == "tr_close") if not ends)
            cells = [[words_of(each) for each in row if each.type == "inline"] for row in rows]
            heads, *body = [row + [""] * (max(map(len, cells)) - len(row)) for row in cells if row] or [[]]
            if heads:
                yield Scores(heads, body)
        case _ if not lines:
            return
        case "heading_open":
            yield Heading(4, lines[0])
        case "bullet_list_open":
            yield Items([Item(each) for each in lines])
        case "ordered_list_open":
            yield Items([Item(each, f"{number}.") for number, each in enumerate(lines, 1)])
        case "blockquote_open":
            yield Quotation("\n".join(lines))
        case _:
            yield Paragraph("\n".join(lines))
