from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.declarations.search import Indexed, Shown, Source
from campaigns.models import ChatLine, Member
from campaigns.world.models import Page, PageKind
from campaigns.world.services import names
from campaigns.world.services.contents import INDEX, THREAD
from campaigns.world.services.figures import face_of
from campaigns.world.services.visibility import seen_by


def _pages(member: Member) -> QuerySet[Any]:
    pages = Page.objects.filter(seen_by(member)).select_related("picture")
    return pages.defer("body", "search_terms", "front_matter")


def _show(page: Page) -> Shown:
    label = f"{page.label}, secret" if page.secret else page.label
    return Shown(page.title, page.get_absolute_url(), label, face_of(page).picture)


def _chat(member: Member) -> QuerySet[Any]:
    lines = ChatLine.objects.filter(member__campaign=member.campaign_id, hidden=False)
    return lines.select_related("member", "session")


def _show_chat(line: ChatLine) -> Shown:
    if session := line.session:
        return Shown(str(session), session.get_absolute_url(), "Chat", author=line.member, session=session.pk)
    url = reverse("campaign_chat", args=[line.campaign_id], query={"line": line.pk})
    return Shown("The campaign’s chat", url, "Chat", author=line.member)


SOURCES = [
    Source(
        "page",
        "Pages",
        lambda me: _pages(me).exclude(kind=PageKind.THREAD),
        _show,
        order=10,
        index=INDEX,
        best=lambda me, typed: [each.pk for each in names.complete(me, typed)],
    ),
    Source(
        "thread",
        "Threads",
        lambda me: _pages(me).filter(kind=PageKind.THREAD),
        _show,
        order=20,
        index=INDEX,
        term=THREAD,
    ),
    Source(
        "chat",
        "Chat",
        _chat,
        _show_chat,
        order=90,
        index=Indexed(
            "campaigns_chatline",
            "(SELECT campaign_id FROM campaigns_member WHERE id = new.member_id)",
            "NOT new.hidden",
            "search_terms, hidden",
        ),
    ),
]
INDEXES = [names.INDEX]
