"""One page of the world, with its mentions and its history."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.kernel.refusal import Conflict, Malformed, or_404
from campaigns.models import Member, Role
from campaigns.play.viewing import read_number
from campaigns.web.rendering import page_of
from campaigns.world.models import Page, PageRevision
from campaigns.world.services import mentions, pages, rendering, threads, visibility
from campaigns.world.services.browsing import tiles_of
from campaigns.world.services.differences import differences
from campaigns.world.services.figures import face_of
from campaigns.world.services.spoken import linked

LATEST_MENTIONS, MENTIONS_ON_A_PAGE, REVISIONS_ON_A_PAGE = 8, 50, 20


def page_and_member(request: HttpRequest, page_id: int) -> tuple[Page, Member]:
    page, request.member = visibility.page_for(access.actor_of(request), page_id)  # type: ignore[attr-defined]
    return page, request.member  # type: ignore[attr-defined]


def show(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return render(request, f"world/{template}.html", {"tab": "world", **context}, status=status)


def all_about(me: Member, page: Page) -> dict[str, Any]:
    """What a page shows, whether by itself or on the sheet of a character or an NPC."""
    return {
        "page": page,
        "face": face_of(page),
        "html": rendering.render_page(me, page),
        "threads": threads.threads_about(me, page),
        "linking": tiles_of(mentions.pages_linking(me, page)),
        "may_edit": visibility.may_edit(me, page),
        "may_delete": visibility.may_delete(me, page),
        **lines_heard(me, page, None, LATEST_MENTIONS),
    }


def lines_heard(me: Member, page: Page, before: int | None, most: int) -> dict[str, Any]:
    lines = mentions.lines_naming(me, page, before, most + 1)
    return {
        "lines": lines[:most],
        "named": linked(me, (line.text for line in lines)),
        "before": lines[most - 1].id if len(lines) > most else None,
    }


@login_required
def page_view(request: HttpRequest, page_id: int) -> HttpResponse:
    page, me = page_and_member(request, page_id)
    if request.method == "POST":
        return _act_on(request, me, page)
    if page.sheet_url:
        return redirect(page.sheet_url)
    return show(request, "page", all_about(me, page))


def _act_on(request: HttpRequest, me: Member, page: Page) -> HttpResponse:
    access.require(me, Role.PLAYER)
    match request.POST.get("do"):
        case "reveal":
            pages.reveal(me, page)
            messages.success(request, "Everyone in the campaign can now read this.")
        case "settle":
            line = request.POST.get("line", "")
            try:
                threads.settle(me, page, line)
            except Conflict:
                messages.warning(request, f"Somebody settled it just before you. Your line was: {line}")
        case "reopen":
            threads.reopen(me, page)
        case "delete":
            pages.delete_page(me, page)
            messages.success(request, f"“{page.title}” has been deleted.")
            return redirect("world", me.campaign_id)
        case _:
            raise Malformed("Choose to reveal, settle, reopen or delete.")
    return redirect(page)


@login_required
def all_mentions(request: HttpRequest, page_id: int) -> HttpResponse:
    page, me = page_and_member(request, page_id)
    before = read_number(request.GET, "before")
    return show(request, "mentions", {"page": page, **lines_heard(me, page, before, MENTIONS_ON_A_PAGE)})


@login_required
def history(request: HttpRequest, page_id: int) -> HttpResponse:
    page, me = page_and_member(request, page_id)
    revisions = pages.revisions_of(me, page)
    if request.method == "POST":
        access.require(me, Role.PLAYER)
        wanted = revisions.filter(pk=read_number(request.POST, "restore") or 0)
        pages.restore(me, or_404(wanted.first()))
        messages.success(request, "That version is back. The one that it replaced is in the history.")
        return redirect(page)
    listed = page_of(request, revisions.defer("body"), REVISIONS_ON_A_PAGE)
    context = {"subject": page, "page": listed, "may_edit": visibility.may_edit(me, page)}
    if listed:
        chosen = or_404(revisions.filter(pk=read_number(request.GET, "revision") or listed[0].pk).first())
        earlier = revisions.filter(pk__lt=chosen.pk).first() or PageRevision()
        changes = {
            "Title": (earlier.title, chosen.title),
            "Other names": ("\n".join(earlier.aliases), "\n".join(chosen.aliases)),
            "Text": (earlier.body, chosen.body),
        }
        context |= {
            "chosen": chosen,
            "changes": [(name, differences(old, new)) for name, (old, new) in changes.items() if old != new],
            "current": (chosen.title, chosen.aliases, chosen.body) == (page.title, page.aliases, page.body),
        }
    return show(request, "history", context)
