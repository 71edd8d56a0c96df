"""Debts, promises and mysteries, which stay open until somebody settles them with a line."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.chronicle.services.phrases import Form
from campaigns.chronicle.services.search_index import matching
from campaigns.kernel import limits
from campaigns.kernel.fields import check_text
from campaigns.kernel.refusal import Conflict, Refusal
from campaigns.models import Member
from campaigns.world.models import Page, PageKind, PageLink
from campaigns.world.services import contents, mentions
from campaigns.world.services.markdown.outline import outline_of
from campaigns.world.services.names import find_names
from campaigns.world.services.pages import locked
from campaigns.world.services.visibility import LONG_COLUMNS, visible_pages


def open_threads(member: Member) -> QuerySet[Page]:
    return visible_pages(member).filter(kind=PageKind.THREAD, settled_at=None).order_by("-pk")


def settle(member: Member, page: Page, line: str) -> Page:
    return _set(member, page, check_text("line", line, title="How it was settled"))


def reopen(member: Member, page: Page) -> Page:
    return _set(member, page, "")


def _set(member: Member, page: Page, line: str) -> Page:
    body, outline = page.body, outline_of(page.body)
    with transaction.atomic():
        page = locked(member, page)
        if page.kind != PageKind.THREAD:
            raise Refusal("not_a_thread", "Only a thread can be settled or reopened.")
        if line == page.settlement:
            return page
        if line and not page.is_open:
            raise Conflict(
                "already_settled", "This thread is settled already. Reopen it to settle it otherwise."
            )
        page.settlement = line
        page.settled_at, page.settled_by = (timezone.now(), member) if line else (None, None)
        contents.fill_words(page, outline if page.body == body else outline_of(page.body)).save()
    return page


def threads_about(member: Member, page: Page) -> list[Page]:
    """The open threads that link to it or say its name, the newest first."""
    names = mentions.names_of(page)
    if not (forms := mentions.forms_of(names)):
        return []
    rows = open_threads(member).exclude(pk=page.pk).defer(None).defer(*set(LONG_COLUMNS) - {"words"})
    wanted: list[list[Form]] = [forms, [([contents.THREAD], False)]]
    threads = matching(rows, contents.INDEX, page.campaign_id, wanted, 2 * mentions.MOST)
    by_id = {each.pk: each for each in threads}
    links = list(PageLink.objects.filter(page__in=by_id, key__in={each.key for each in names}))
    for link in links:
        link.page = by_id[link.page_id]
    # A link says which of two namesakes is meant, so it overrules the words.
    unlinked = [each for each in by_id.values() if each.pk not in {link.page_id for link in links}]
    heard = mentions.spoken(names)
    said = find_names(member, [f"{each.title}\n{each.words[: limits.TEXT]}" for each in unlinked], heard)
    about = {link.page_id for link in mentions.leading_to(member, page, links)}
    about |= {
        each.pk for each, found in zip(unlinked, said, strict=True) if any(f.name in heard for f in found)
    }
    return [thread for pk, thread in by_id.items() if pk in about][: mentions.MOST]
