"""Where a `[[link]]` leads. It depends only on the pages that its reader may see."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from posixpath import dirname, join, normpath

from django.db.models import QuerySet

from campaigns.kernel.names import name_key
from campaigns.models import Member
from campaigns.world.models import NameRole, Page, PageLink, PageName
from campaigns.world.models.pages import LONGEST_KEY, LONGEST_PATH
from campaigns.world.services.visibility import LONG_COLUMNS, seen_by

_SYNTAX = re.compile(r"[#|\[\]^]")


def _linkable(name: str) -> str:
    return " ".join(_SYNTAX.sub(" ", name).split())


def _whole_key(name: str) -> str:
    return name_key(_linkable(name.removesuffix(".md")))


def link_key(name: str) -> str:
    """What a link and a name share if one may lead to the other. Folders are not part of it."""
    return _whole_key(name).rpartition("/")[2].strip()[:LONGEST_KEY]


def link_to(page: Page, among_namesakes: bool = False) -> str:
    """What goes between the brackets."""
    name = _linkable(page.path if among_namesakes and page.path else page.title)
    return name if name == page.title else f"{name}|{' '.join(re.split(r'[][]', page.title)).strip()}"


def visible_names(member: Member) -> QuerySet[PageName]:
    names = PageName.objects.filter(seen_by(member, "page__"), campaign=member.campaign_id)
    long_columns = (f"page__{each}" for each in LONG_COLUMNS)
    return names.select_related("page__picture").defer(*long_columns)


class Directory:
    """The pages that some names could mean to a member."""

    def __init__(self, member: Member, names: Iterable[str]) -> None:
        self._names: dict[str, list[PageName]] = defaultdict(list)
        for each in visible_names(member).filter(key__in={link_key(name) for name in names}):
            self._names[each.key].append(each)

    def find(self, name: str, source: Page | None = None, written: datetime | None = None) -> Page | None:
        """`written` is when the link was first saved. A page that had the name since then keeps the link."""
        whole, folder = _whole_key(name), dirname(_whole_key(source.path)) if source else ""
        tail = "/" + normpath(join(folder, whole) if whole.startswith(".") else whole)

        def rank(each: PageName) -> tuple[object, ...]:
            path, alias = _whole_key(each.page.path), each.role == NameRole.ALIAS
            elsewhere = "/" in whole and not f"/{path}".endswith(tail) and _whole_key(each.words) != whole
            given_up = each.until is not None and (alias or written is None or each.until < written)
            return elsewhere, given_up, alias, each.page.secret, dirname(path) != folder, each.pk

        # “AC/DC” is not a page called “DC” in a folder.
        named = self._names.get(link_key(name), ())
        fitting = [each for each in named if "/" not in each.words or _whole_key(each.words) == whole]
        return min(fitting, key=rank).page if fitting else None


def written_at(page: Page) -> dict[str, datetime]:
    return dict(page.links.values_list("name", "created_at"))


def store_links(page: Page, names: Collection[str], is_new: bool) -> None:
    """A link that was there before keeps its date."""
    had = {} if is_new else dict(page.links.values_list("name", "pk"))
    wanted = dict.fromkeys(name for name in names if len(name) <= LONGEST_PATH)
    if gone := [pk for name, pk in had.items() if name not in wanted]:
        PageLink.objects.filter(pk__in=gone).delete()
    PageLink.objects.bulk_create(
        PageLink(campaign_id=page.campaign_id, page=page, name=name, key=link_key(name))
        for name in wanted
        if name not in had
    )
