"""The page of a character or an NPC. Each has exactly one, whose title follows their name.

A game keeps the sheet, and tells this module when one is saved or deleted. No lock on the campaign is taken,
because the sheet's row is locked already, and scoring takes those two in the other order.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from campaigns.kernel.names import name_key
from campaigns.pictures.portraits import portrait_url
from campaigns.world.models import NameRole, Page, PageKind, PageName
from campaigns.world.models.images import image_url
from campaigns.world.models.pages import MOST_ALIASES
from campaigns.world.services import contents
from campaigns.world.services.links import link_key
from campaigns.world.services.markdown.outline import outline_of
from campaigns.world.services.names import names_for

PERSONAL = (PageKind.PERSON, PageKind.NOTE)
"""The kinds of page that are taken to be about whoever has their name. A vault's notes often have no kind."""


class Sheet(NamedTuple):
    figure: str
    name: str
    summary: str
    url: str
    looks: list[str]
    """The arguments of `portrait_url`."""
    portrait_id: UUID | None = None


class Face(NamedTuple):
    picture: str | None
    sheet: str | None


def face_of(page: Page) -> Face:
    """`picture` is the upload, or else the portrait."""
    if uploaded := page.picture_id or page.portrait_id:
        return Face(image_url(uploaded, "thumbnail"), page.sheet_url or None)
    return Face(portrait_url(*page.looks) if page.looks else None, page.sheet_url or None)


def is_blank(page: Page) -> bool:
    return not (page.body or page.aliases or page.picture_id or page.path or page.revisions.exists())


def _named(campaign_id: UUID, names: Collection[str]) -> QuerySet[PageName]:
    keys = {link_key(name) for name in names}
    current = PageName.objects.filter(campaign=campaign_id, key__in=keys, until=None, page__secret=False)
    return current.exclude(role=NameRole.FILE).select_related("page").order_by("-role", "pk")


def figure_called(campaign_id: UUID, title: str) -> Page | None:
    names = _named(campaign_id, [title]).filter(role=NameRole.TITLE).exclude(page__figure="")
    return next((each.page for each in names if name_key(each.words) == name_key(title)), None)


@transaction.atomic
def follow(campaign_id: UUID, sheets: Sequence[Sheet]) -> None:
    """A figure with nothing written yet takes over the page of a person who has their name."""
    pages = Page.objects.select_for_update().filter(campaign=campaign_id)
    own = {page.figure: page for page in pages.filter(figure__in=[each.figure for each in sheets])}
    seeking = [
        each
        for each in sheets
        if (page := own.get(each.figure)) is None or (page.title != each.name and is_blank(page))
    ]
    free = _named(campaign_id, [each.name for each in seeking]).filter(
        page__figure="", page__kind__in=PERSONAL
    )
    namesakes = [(name_key(each.words), each.page_id) for each in free]
    made = []
    for sheet in sheets:
        page = own.get(sheet.figure)
        theirs = [pk for key, pk in namesakes if key == name_key(sheet.name)] if sheet in seeking else []
        if theirs and (person := pages.filter(pk__in=theirs[:1], figure="", secret=False).first()):
            _adopt(person, sheet, page)
        elif page:
            _refresh(page, sheet)
        else:
            made.append(contents.fill_words(_described(Page(campaign_id=campaign_id), sheet), outline_of("")))
    Page.objects.bulk_create(made)
    PageName.objects.bulk_create(name for page in made for name in names_for(page))


def _described(page: Page, sheet: Sheet) -> Page:
    page.figure, page.title, page.summary, page.sheet_url, page.looks, page.portrait_id = sheet
    page.kind = PageKind.PERSON
    return page


def _sheet_of(page: Page) -> Sheet:
    return Sheet(page.figure, page.title, page.summary, page.sheet_url, page.looks, page.portrait_id)


def _refresh(page: Page, sheet: Sheet) -> None:
    if (page.title, page.summary) != (sheet.name, sheet.summary):
        # The name may come from a line that an owner has just hidden.
        page.revisions.filter(title=page.title).update(title=sheet.name)
        contents.store(_described(page, sheet), outline_of(page.body))
    elif _sheet_of(page) != sheet:
        # An import leaves these out, and filling them in is no change to the page.
        changed = ["updated_at"] if page.looks else []
        _described(page, sheet).save(update_fields=["sheet_url", "looks", "portrait", *changed])


def _adopt(person: Page, sheet: Sheet, blank: Page | None) -> None:
    names = [each for each in [person.title, *person.aliases] if name_key(each) != name_key(sheet.name)]
    person.aliases = names[:MOST_ALIASES]
    if blank:
        absorb(person, blank)
    contents.store(_described(person, sheet), outline_of(person.body))


def absorb(page: Page, blank: Page) -> None:
    """A saved page takes the place of a figure's blank one, in whatever pointed at that."""
    for relation in Page._meta.get_fields(include_hidden=True):
        if relation.one_to_many and (model := relation.related_model):
            column = relation.remote_field.name  # type: ignore[union-attr]
            model._base_manager.filter(**{column: blank}).update(**{column: page})  # type: ignore[union-attr]
    _described(page, _sheet_of(blank))
    blank.delete()


@transaction.atomic
def release(pages: QuerySet[Page]) -> None:
    """Their figures are gone. What people wrote about one stays, as the page of a person."""
    for page in pages.select_for_update():
        if is_blank(page):
            page.delete()
        else:
            contents.store(_described(page, Sheet("", page.title, "", "", [])), outline_of(page.body))
