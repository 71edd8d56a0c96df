"""The one way to write a page."""

from collections.abc import Container, Sequence
from copy import copy
from typing import Any, Unpack

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns import access
from campaigns.kernel.direction import isolated
from campaigns.kernel.names import name_key
from campaigns.kernel.refusal import Conflict, Forbidden, Malformed, Refusal, or_404
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role, User
from campaigns.world.models import Image, NameRole, Page, PageKind, PageRevision
from campaigns.world.models.pages import MOST_PAGES
from campaigns.world.services import contents, figures
from campaigns.world.services.drafts import Draft, Fields
from campaigns.world.services.image_access import shared, visible_images
from campaigns.world.services.images import delete_private_of, find_images, fits
from campaigns.world.services.markdown.outline import outline_of
from campaigns.world.services.visibility import may_delete, seen_by, visible_revisions


def write_page(member: Member, page: Page | None, **fields: Unpack[Fields]) -> Page:
    """Returns the page as it is now. A new one may turn out to be the blank page of a figure."""
    return write_drafts(member, [Draft(page, **fields)], beside_figures=False)[0]


@transaction.atomic
def write_drafts(member: Member, drafts: Sequence[Draft], beside_figures: bool = True) -> list[Page]:
    """`beside_figures` keeps a note that has the name of a figure who is written up already."""
    access.require(member, Role.PLAYER)
    lock_campaign(member.campaign_id)
    written = [_write(member, draft, beside_figures) for draft in drafts]
    # Other people's secret pages are not counted, or the refusal would tell how many there are.
    if any(draft.page is None for draft in drafts):
        _require_room(Page.objects.filter(seen_by(member)))
    return written


def _require_room(pages: QuerySet[Page]) -> None:
    if pages.count() > MOST_PAGES:
        raise Conflict("too_many_pages", f"A campaign may have {MOST_PAGES:,} pages at most.")


def locked(member: Member, page: Page) -> Page:
    """The page as it is now, for a player to change."""
    access.require(member, Role.PLAYER)
    return or_404(Page.objects.select_for_update().filter(seen_by(member), pk=page.pk).first())


def _write(member: Member, draft: Draft, beside_figures: bool) -> Page:
    page = locked(member, draft.page) if draft.page else Page(campaign=member.campaign, author=member)
    before = copy(page)
    for name, value in draft.fields.items():
        setattr(page, name, value)
    if page.pk and all(getattr(before, name) == value for name, value in draft.fields.items()):
        _embed(member, page, before, draft.outline.files, draft.came_with)
        return page
    _check(member, page, before)
    if blank := _figure_meant(page, before, beside_figures):
        if page.pk is None:
            ignored = {"title": blank.title, "kind": blank.kind}
            draft = copy(draft)
            draft.page, draft.fields = blank, draft.fields | ignored
            return _write(member, draft, beside_figures)
        figures.absorb(page, blank)
    if page.kind != PageKind.THREAD:
        page.settled_at, page.settled_by, page.settlement = None, None, ""
    outline = draft.outline if page.body == draft.body else outline_of(page.body)
    contents.store(page, outline)
    _embed(member, page, before, outline.files, draft.came_with)
    revealed = before.secret and not page.secret
    if revealed:
        _require_room(Page.objects.filter(campaign=page.campaign_id, secret=False))
        # What it was called in secret still leads links to it, but is not listened for in play.
        page.names.exclude(until=None).update(role=NameRole.ALIAS)
    if revealed or _wording(page) != _wording(before):
        page.revisions.create(author=member, secret=page.secret, **_wording(page))
    return page


def _wording(page: Page | PageRevision) -> dict[str, Any]:
    return {"title": page.title, "aliases": page.aliases, "body": page.body}


def _check(member: Member, page: Page, before: Page) -> None:
    if page.figure and (page.title, page.kind, page.secret) != (before.title, before.kind, False):
        raise Refusal(
            "follows_the_sheet",
            f"{isolated(before.title)} is in the cast, so their page is a person's, and for everyone. "
            "To rename them, change their sheet.",
        )
    withdrawn = page.pk and page.secret and not before.secret
    if withdrawn and (page.author_id != member.pk or page.revisions.exclude(author=member).exists()):
        raise Forbidden("Only a page that you alone have written can be made secret.", "authors_only")
    pictured = page.picture_id not in (None, before.picture_id)
    if pictured and not visible_images(member).filter(pk=str(page.picture_id)).exists():
        raise Malformed("There is no such picture in this campaign.")


def _figure_meant(page: Page, before: Page, beside_figures: bool) -> Page | None:
    """The blank page of the character or NPC of whom this page would be a second copy."""

    def person(page: Page) -> str:
        return name_key(page.title) if page.kind in figures.PERSONAL and not page.secret else ""

    if page.figure or person(page) in ("", person(before)):
        return None
    figure = figures.figure_called(page.campaign_id, page.title)
    if figure is None or figures.is_blank(figure):
        return figure
    if beside_figures:
        return None
    raise Conflict(
        "name_taken",
        f"{isolated(figure.title)} is in the cast, and has a page. Add to that, or choose another title.",
    )


def _embed(
    member: Member, page: Page, before: Page, files: list[str], came_with: Container[Image] | None
) -> None:
    """Neither an import nor mending a typo may show everyone a secret picture in place of a missing one."""

    def meant(name: str, image: Image) -> bool:
        if came_with is None:
            return name not in before.body or not _is_secret(image)
        return fits(name, image) and (image in came_with or not _is_secret(image))

    had = list(page.embeds.all()) if before.pk else []
    if files or had:
        found = find_images(member, files, had, page.path).items()
        page.embeds.set(image for name, image in found if image in had or page.secret or meant(name, image))


def _is_secret(image: Image) -> bool:
    on_a_secret_page = Q(pages__secret=True) | Q(embedded_in__secret=True)
    return Image.objects.filter(on_a_secret_page, ~shared(), pk=image.pk).exists()


@transaction.atomic
def mend_as_administrator(page: Page) -> None:
    """Saves its changed title or body, in a revision with no author."""
    contents.store(page, outline_of(page.body))
    page.revisions.create(**_wording(page))


def reveal(member: Member, page: Page) -> Page:
    return write_page(member, page, secret=False)


@transaction.atomic
def delete_page(member: Member, page: Page) -> None:
    page = locked(member, page)
    if page.figure:
        raise Refusal(
            "follows_the_sheet", "This is the page of somebody in the cast. Delete their sheet first."
        )
    if not may_delete(member, page):
        raise Forbidden("Only its author or an owner can delete a page.", "authors_only")
    page.delete()


def revisions_of(member: Member, page: Page) -> QuerySet[PageRevision]:
    return visible_revisions([member]).filter(page=page).select_related("author").order_by("-pk")


def restore(member: Member, revision: PageRevision) -> Page:
    """It becomes the newest revision, so nothing since is lost."""
    page = revision.page
    title = page.title if page.figure else revision.title
    return write_page(member, page, title=title, aliases=revision.aliases, body=revision.body)


def delete_secrets_of(instance: User, **kwargs: Any) -> None:
    """An owner may give a member with no account to anyone, who would then read them."""
    Page.objects.filter(secret=True, author__user=instance).delete()
    PageRevision.objects.filter(secret=True, author__user=instance).delete()
    delete_private_of(instance)
