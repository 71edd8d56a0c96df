"""What is worked out from a page's text, and stored with it: its words, names and links."""

import re

from django.utils.text import Truncator

from campaigns.declarations.search import Indexed
from campaigns.kernel.search_terms import search_terms
from campaigns.world.models import Page, PageKind
from campaigns.world.services.links import store_links
from campaigns.world.services.markdown.outline import Outline
from campaigns.world.services.names import store_names

INDEX = Indexed("world_page")
THREAD = "§thread"
"""A term of every thread, so that looking for threads skips the other pages. No real word is like it."""
EXCERPT = 240
_PROPERTY_NAME = re.compile(r"^[^:\n]*:", re.MULTILINE)
MOST_TERM_BYTES = 900_000
"""PostgreSQL indexes less than a megabyte of a row. No language comes near it within a page's length."""


def fill_words(page: Page, outline: Outline) -> Page:
    page.words = "\n".join(filter(None, [page.summary, outline.words]))
    opening = f"{page.summary} {outline.prose or outline.words}"[: 4 * EXCERPT]
    page.excerpt = Truncator(" ".join(opening.split())).chars(EXCERPT)[:EXCERPT]
    values = _PROPERTY_NAME.sub("", page.front_matter)
    own = search_terms("\n".join([page.title, *page.aliases, page.summary, page.settlement, values]))
    terms = " ".join(filter(None, [THREAD if page.kind == PageKind.THREAD else "", own, outline.terms]))
    page.search_terms = terms.encode()[:MOST_TERM_BYTES].decode(errors="ignore").strip()
    return page


def store(page: Page, outline: Outline) -> None:
    is_new = page.pk is None
    fill_words(page, outline).save()
    store_names(page, is_new)
    store_links(page, outline.pages, is_new)
