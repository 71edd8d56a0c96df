"""Pages' names as people say and type them: whole words, whatever their case and accents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from posixpath import basename
from typing import NamedTuple

from django.utils import timezone

from campaigns.chronicle.services import search_index
from campaigns.chronicle.services.phrases import phrases_of
from campaigns.declarations.search import Indexed
from campaigns.kernel.names import name_key
from campaigns.kernel.search_terms import Word, words_in
from campaigns.models import Member
from campaigns.play.wording import HIDDEN
from campaigns.world.models import NameRole, Page, PageKind, PageName
from campaigns.world.models.pages import LONGEST_KEY
from campaigns.world.services.links import link_key, link_to, visible_names
from campaigns.world.services.visibility import visible_pages

INDEX = Indexed("world_pagename", findable="new.until IS NULL", columns="search_terms, until")
SUGGESTIONS = 10
OPENINGS_AT_ONCE = 10_000
_STOP = re.compile(r"[.!?;\n。！？]")


class Found(NamedTuple):
    start: int
    end: int
    name: PageName

    @property
    def page(self) -> Page:
        return self.name.page


def _words(text: str) -> list[Word]:
    return list(words_in(text))


def _is_thread(page: Page) -> bool:
    return page.kind == PageKind.THREAD


def _opening(words: Sequence[Word]) -> str:
    return " ".join(word.term for word in words[:2])[:LONGEST_KEY]


def fill_keys(name: PageName) -> PageName:
    """A name such as “A” or “12” would be heard in every other line, so only links find it."""
    words = _words(name.words)
    said = "".join(word.term for word in words)
    distinct = (len(said) > 1 and not said.isdigit()) or any(word.unspaced for word in words)
    spoken = distinct and name.role != NameRole.FILE and name.words != HIDDEN
    name.key, name.opening = link_key(name.words), _opening(words) if spoken else ""
    return name


def names_for(page: Page) -> list[PageName]:
    names = [(NameRole.TITLE, page.title), *((NameRole.ALIAS, each) for each in page.aliases)]
    if page.path and link_key(page.path) != link_key(page.title):
        names.append((NameRole.FILE, basename(page.path)))
    return [
        fill_keys(PageName(campaign_id=page.campaign_id, page=page, role=role, words=words))
        for role, words in names
    ]


def store_names(page: Page, is_new: bool) -> None:
    wanted = {(each.role, each.words): each for each in names_for(page)}
    current = () if is_new else page.names.filter(until=None).order_by("pk")
    if gone := [each.pk for each in current if wanted.pop((each.role, each.words), None) is None]:
        page.names.filter(pk__in=gone).update(until=timezone.now())
    PageName.objects.bulk_create(wanted.values())


def find_names(member: Member, texts: Sequence[str], first: Sequence[PageName] = ()) -> list[list[Found]]:
    """Where each text names a page, in order. Of names that overlap, the longest wins.

    It looks up the texts' own words, so the number of pages does not matter.
    The names in `first` count even if they are former ones, and win over their namesakes.
    """
    lines = [_words(text) for text in texts]
    heard = list({each for words in lines for at in range(len(words)) for each in _openings(words, at)})
    current: list[PageName] = []
    for at in range(0, len(heard), OPENINGS_AT_ONCE):
        current += visible_names(member).filter(until=None, opening__in=heard[at : at + OPENINGS_AT_ONCE])
    current.sort(
        key=lambda each: (_is_thread(each.page), each.role != NameRole.TITLE, each.page.secret, each.pk)
    )
    names: dict[str, dict[int, dict[tuple[str, ...], PageName]]] = defaultdict(lambda: defaultdict(dict))
    for name in [*first, *current]:
        terms = tuple(word.term for word in _words(name.words))
        names[name.opening][len(terms)].setdefault(terms, name)

    def found_in(text: str, words: list[Word]) -> Iterable[Found]:
        terms = [word.term for word in words]
        for at, word in enumerate(words):
            for opening in _openings(words, at):
                for length, named in names.get(opening, {}).items():
                    if name := named.get(tuple(terms[at : at + length])):
                        end = words[at + length - 1].end
                        if _STOP.search(name.words) or not _STOP.search(text, word.start, end):
                            yield Found(word.start, end, name)

    favoured = {each.page_id for each in first}
    return [_apart(found_in(text, words), favoured) for text, words in zip(texts, lines, strict=True)]


def _openings(words: Sequence[Word], at: int) -> set[str]:
    return {_opening(words[at : at + 1]), _opening(words[at : at + 2])}


def _apart(found: Iterable[Found], favoured: set[int]) -> list[Found]:
    """A thread gives way, since its title is often a whole line with somebody's name in it."""

    def rank(each: Found) -> tuple[bool, int]:
        return _is_thread(each.page) and each.page.pk not in favoured, each.start - each.end

    taken: set[int] = set()
    kept = []
    for each in sorted(found, key=rank):
        if taken.isdisjoint(span := range(each.start, each.end)):
            taken.update(span)
            kept.append(each)
    return sorted(kept, key=lambda each: each.start)


def complete(member: Member, typed: str) -> list[Page]:
    """The pages with a name whose words begin as these do, the closest first. With none, the latest."""
    if not name_key(typed):
        return list(visible_pages(member).order_by("-updated_at")[:SUGGESTIONS])
    names = visible_names(member).filter(until=None)
    near = list(names.filter(key=link_key(typed)).order_by("pk")[:SUGGESTIONS])
    if phrases := phrases_of(typed):
        forms = [each.forms for each in phrases]
        near += search_index.matching(names, INDEX, member.campaign_id, forms, most=2 * SUGGESTIONS)
    wanted = " ".join(word.term for word in _words(typed))

    def rank(name: PageName) -> tuple[object, ...]:
        said = " ".join(word.term for word in _words(name.words))
        return said != wanted, _is_thread(name.page), not said.startswith(wanted), len(said)

    return list(dict.fromkeys(each.page for each in sorted(near, key=rank)))[:SUGGESTIONS]


def links_to(pages: Sequence[Page]) -> list[str]:
    """What to write between the brackets for each. Namesakes among them are told apart by their folders."""
    keys = Counter(link_key(page.title) for page in pages)
    return [link_to(page, keys[link_key(page.title)] > 1) for page in pages]
