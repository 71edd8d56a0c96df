"""The world at a glance, for its front page."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import (
    BooleanField,
    Count,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Window,
)
from django.db.models.functions import RowNumber

from campaigns.models import Member
from campaigns.world.models import NameRole, Page, PageKind, PageName
from campaigns.world.services.figures import Face, face_of
from campaigns.world.services.visibility import visible_pages

ON_A_SHELF = 6
HEADINGS = {kind: "People" if kind == PageKind.PERSON else f"{kind.label}s" for kind in PageKind}


class Tile(NamedTuple):
    page: Page
    face: Face

    @property
    def url(self) -> str:
        return self.face.sheet or self.page.get_absolute_url()


class Shelf(NamedTuple):
    kind: PageKind
    heading: str
    pages: int


def tiles_of(pages: Iterable[Page]) -> list[Tile]:
    return [Tile(page, face_of(page)) for page in pages]


def shelves(member: Member) -> list[Shelf]:
    """The kinds that have any pages."""
    counts = dict(visible_pages(member).values_list("kind").annotate(Count("pk")))
    return [Shelf(kind, heading, counts[kind]) for kind, heading in HEADINGS.items() if kind in counts]


def highlights(member: Member) -> list[Tile]:
    """A few of each kind but threads. Those with a picture come first, and then the latest."""
    pictured = ExpressionWrapper(Q(picture__isnull=False) | ~Q(figure=""), BooleanField())
    order = [pictured.desc(), F("updated_at").desc(), F("pk").desc()]
    pages = visible_pages(member).exclude(kind=PageKind.THREAD)
    ranked = pages.annotate(place=Window(RowNumber(), partition_by="kind", order_by=order))
    chosen = list(ranked.filter(place__lte=ON_A_SHELF).values_list("pk", flat=True))
    return tiles_of(pages.filter(pk__in=chosen).order_by(*order))


def of_kind(member: Member, kind: str) -> QuerySet[Page]:
    """From A to Z, except that threads go by date, the open ones first."""
    pages = visible_pages(member).filter(kind=kind)
    if kind == PageKind.THREAD:
        return pages.order_by(F("settled_at").desc(nulls_first=True), "-pk")
    titles = PageName.objects.filter(page=OuterRef("pk"), role=NameRole.TITLE, until=None)
    return pages.order_by(Subquery(titles.values("search_terms")[:1]), "pk")


def written(member: Member) -> QuerySet[Page]:
    """Latest first, without the pages that characters and NPCs get by themselves while those are blank."""
    return visible_pages(member).filter(Q(figure="") | ~Q(body="")).order_by("-updated_at", "-pk")
