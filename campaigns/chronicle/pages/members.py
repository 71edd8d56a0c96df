"""The chronicle's pages for members. The public link draws two of them too."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.chronicle.pages.endings import ending_form
from campaigns.chronicle.services import endings, public_links, recaps, search, timeline
from campaigns.chronicle.services.excerpt import excerpt_of
from campaigns.kernel.refusal import Malformed, or_404
from campaigns.models import Campaign, Member, Role
from campaigns.play.adapter import adapter_for
from campaigns.play.viewing import read_number
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph, reporting_to
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of, posted

CHAPTERS_ON_A_PAGE = 15


class RecapForm(EditForm, forms.Form):
    words = Paragraph(8, label="What should be remembered?")


def show(
    request: HttpRequest, name: str, campaign: Campaign, context: Any, status: int = 200
) -> HttpResponse:
    frame = {"campaign": campaign, "here": name, "root": reverse("chronicle", args=[campaign.pk])}
    return render(request, f"chronicle/{name}.html", frame | context, status=status)


def timeline_context(request: HttpRequest, campaign: Campaign, public_root: str = "") -> dict[str, Any]:
    sessions = timeline.with_chapters(timeline.sessions_played().filter(campaign=campaign, parent=None))
    page = page_of(request, sessions, CHAPTERS_ON_A_PAGE)
    return {"page": page, "chapters": timeline.chapters(page, public_root)}


@campaign_page()
def timeline_page(request: HttpRequest, me: Member) -> HttpResponse:
    return show(request, "timeline", me.campaign, timeline_context(request, me.campaign))


@campaign_page()
def chapter_page(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    played = timeline.sessions_played().filter(campaign=me.campaign)
    session = or_404(timeline.with_chapters(played).filter(number=number).first())
    mine = next((each for each in session.recaps.all() if each.author_id == me.pk), None)
    if doomed := read_number(request.POST, "delete"):
        for recap in session.recaps.filter(pk=doomed):
            recaps.delete_recap(me, recap)
        return redirect(request.path)
    if request.method == "POST":
        access.require(me, Role.PLAYER)
    ending = ending_form(request, me, session)
    if ending.is_valid():
        with reporting_to(ending):
            endings.change_ending(me, session, **ending.cleaned_data)
            return redirect(f"{request.path}#ending")
    sent = None if ending.is_bound else posted(request)
    form = RecapForm(sent, initial={"words": mine.words if mine else ""}, auto_id=True)
    if form.is_valid():
        try:
            return redirect(recaps.write_recap(me, session, form.cleaned_data["words"]))
        except Malformed as error:
            form.add_error("words", error.message)
    [chapter] = timeline.chapters([session])
    context: dict[str, Any] = {"chapter": chapter, "mine": mine, "form": form, "excerpt": excerpt_of(session)}
    context["ending"] = ending if endings.has_ending(session) else None
    context |= played.aggregate(
        earlier=Max("number", filter=Q(number__lt=number)), later=Min("number", filter=Q(number__gt=number))
    )
    return show(request, "chapter", me.campaign, context, 400 if form.errors or ending.errors else 200)


@login_required
def line(request: HttpRequest, session_id: UUID, number: int) -> HttpResponse:
    """Leads to where a text stands: in the game's own log if it has one, or else in the replay."""
    session, _ = access.session_of(access.actor_of(request), session_id)
    text = or_404(search.findable_texts().filter(session=session, number=number).first())
    log = adapter_for(session.game).own_log
    return redirect(
        (log and log.place_of(text)) or reverse("replay", args=[session.pk], query={"at": text.seq})
    )


def link_panel(me: Member) -> dict[str, Any] | None:
    return {"link": public_links.link_of(me)} if me.is_owner else None


@campaign_page(Role.OWNER)
@require_POST
def change_link(request: HttpRequest, me: Member) -> HttpResponse:
    if request.POST.get("do") == "revoke":
        public_links.revoke(me)
        messages.success(request, "The public link has stopped working.")
    else:
        public_links.publish(me)
    return redirect(reverse("campaign_settings", args=[me.campaign_id], fragment="public-link"))
