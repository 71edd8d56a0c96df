"""The rulebook, and a campaign's page of notes."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from boards.models import AdoptedNote
from boards.rules.samples import samples
from boards.rules.state import BoardSetup, opening_position
from boards.services import adopting, pictures
from campaigns.kernel import Refusal
from campaigns.models import Member, Role
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of


@require_safe
def rulebook(request: HttpRequest) -> HttpResponse:
    context = {"pictures": pictures.PICTURES, "samples": samples(opening_position(BoardSetup(3))).values()}
    return render(request, "boards/rulebook.html", context)


@require_safe
@campaign_page()
def notes(request: HttpRequest, member: Member) -> HttpResponse:
    adopted = list(AdoptedNote.objects.filter(campaign=member.campaign).select_related("author"))
    passed = adopting.posted().filter(session__campaign=member.campaign).select_related("session")
    page = page_of(request, passed.order_by("-pk"), 24)
    kept = set(map(adopting.terms_of, adopted))
    past = [
        (proposal, adopting.wording_of(copy), adopting.terms_of(copy) in kept)
        for proposal, copy in adopting.copies_of(page)
    ]
    context = {
        "adopted": [(note, adopting.wording_of(note)) for note in adopted],
        "past": past,
        "page": page,
    }
    return render(request, "boards/notes.html", context | {"tab": "house_rules"})


@require_POST
@campaign_page(Role.PLAYER)
def adopt(request: HttpRequest, member: Member, proposal_id: int) -> HttpResponse:
    proposal = get_object_or_404(adopting.posted(), pk=proposal_id, session__campaign=member.campaign)
    try:
        note, _ = adopting.adopt(member, proposal)
        messages.success(request, f"Later matches will start with “{note}”.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("board_notes", member.campaign_id)


@require_POST
@campaign_page(Role.PLAYER)
def drop(request: HttpRequest, member: Member, note_id: int) -> HttpResponse:
    # A second click, or a friend's, finds it gone already.
    if note := AdoptedNote.objects.filter(pk=note_id, campaign=member.campaign).first():
        adopting.drop(member, note)
        messages.success(request, f"“{note}” is dropped. Matches under way keep it.")
    return redirect("board_notes", member.campaign_id)
