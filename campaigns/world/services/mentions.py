"""Where a page comes up. Nothing is stored: lines are looked up in the search index when it is read.

So a move costs nothing more, and mentions follow undo, hiding, mending, aliases and reveals by themselves.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from campaigns.chronicle.searching import TEXTS, line_url
from campaigns.chronicle.services.phrases import Form
from campaigns.chronicle.services.search import findable_texts, snippet
from campaigns.chronicle.services.search_index import NEWEST, matching
from campaigns.kernel.search_terms import words_in
from campaigns.models import Member, Step
from campaigns.world.models import NameRole, Page, PageLink, PageName
from campaigns.world.services.links import Directory
from campaigns.world.services.names import find_names
from campaigns.world.services.visibility import LONG_COLUMNS, seen_by

MOST = 20
MOST_NAMES = 100
ROUNDS = 10
"""A line with “King” in it may turn out to name the Barrow King, so more are read than are wanted."""


class Mention(NamedTuple):
    id: int
    text: str
    url: str
    where: str
    author: str | None
    at: datetime


def names_of(page: Page) -> list[PageName]:
    return list(page.names.order_by("-pk")[:MOST_NAMES])


def spoken(names: Iterable[PageName]) -> list[PageName]:
    """A former title still counts for what was said while it stood. An alias that was taken off does not."""
    return [each for each in names if each.opening and (each.until is None or each.role == NameRole.TITLE)]


def forms_of(names: Iterable[PageName]) -> list[Form]:
    said = (tuple(word.term for word in words_in(each.words)) for each in names)
    return [(terms, False) for terms in dict.fromkeys(said) if terms]


def lines_naming(member: Member, page: Page, before: int | None = None, most: int = MOST) -> list[Mention]:
    """Public lines of play, the newest first. `before` is the id of the last one that the caller has."""
    names = spoken(names_of(page))
    step = Step.objects.filter(session=OuterRef("session"), seq=OuterRef("seq")).values("at")
    texts = findable_texts().filter(session__campaign=page.campaign_id).select_related("session", "author")
    dated = texts.annotate(at=Coalesce(Subquery(step), "session__created_at"))
    mentions: list[Mention] = []
    for _ in range(ROUNDS if names else 0):
        lines = list(matching(dated, TEXTS, page.campaign_id, [forms_of(names)], 2 * most, before or NEWEST))
        for line, found in zip(lines, find_names(member, [each.words for each in lines], names), strict=True):
            own = [each for each in found if each.name in names]
            if spans := [(start, end) for start, end, name in own if not name.until or line.at < name.until]:
                text = "".join(part.text for part in snippet(line.words, spans))
                author = line.author.name if line.author else None
                mentions.append(Mention(line.pk, text, line_url(line), str(line.session), author, line.at))
        if len(mentions) >= most or len(lines) < 2 * most:
            break
        before = lines[-1].pk
    return mentions[:most]


def leading_to(member: Member, page: Page, links: Sequence[PageLink]) -> list[PageLink]:
    directory = Directory(member, (each.name for each in links))
    return [each for each in links if directory.find(each.name, each.page, each.created_at) == page]


def pages_linking(member: Member, page: Page, most: int = MOST) -> list[Page]:
    """The other pages with a link that leads here, the latest link first."""
    links = PageLink.objects.filter(seen_by(member, "page__"), campaign=page.campaign_id).exclude(page=page)
    # One query for each name reads only the end of the index, however many pages link here.
    keys = sorted({each.key for each in names_of(page)})
    latest = [Q(pk__in=links.filter(key=key).order_by("-pk").values("pk")[: 3 * most]) for key in keys]
    found = PageLink.objects.filter(reduce(or_, latest, Q(pk__in=[]))).select_related("page__picture")
    light = found.defer(*(f"page__{each}" for each in LONG_COLUMNS)).order_by("-pk")
    return list(dict.fromkeys(each.page for each in leading_to(member, page, list(light))))[:most]
