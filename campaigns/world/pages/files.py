"""The gallery of pictures, and the page that imports a vault. Uploads go through the API."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import BooleanField, ExpressionWrapper, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.archive.services.zip_reader import UPLOAD_BYTES
from campaigns.kernel.direction import isolated
from campaigns.kernel.refusal import Malformed, or_404
from campaigns.models import Member, Role
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of
from campaigns.world.services import images, showings
from campaigns.world.services.image_access import shared, visible_images
from campaigns.world.services.pages import write_page
from campaigns.world.services.visibility import page_for, visible_pages


def _chosen(request: HttpRequest, name: str) -> UUID:
    try:
        return UUID(request.POST.get(name, ""))
    except ValueError:
        raise Malformed("Choose one of the buttons on the page.") from None


@campaign_page()
def gallery(request: HttpRequest, member: Member) -> HttpResponse:
    seen = visible_images(member)
    if request.method == "POST":
        access.require(member, Role.PLAYER)
        images.delete(member, or_404(seen.filter(pk=_chosen(request, "delete")).first()))
        messages.success(request, "The picture is deleted.")
        return redirect(request.get_full_path())
    uses = (Prefetch(name, visible_pages(member)) for name in ("pages", "embedded_in"))
    rows: Any = seen.annotate(shared=ExpressionWrapper(shared(), BooleanField())).select_related("author")
    largest = "largest" in request.GET
    page = page_of(
        request, rows.prefetch_related(*uses).order_by("-bytes" if largest else "-created_at", "pk")
    )
    tiles = [
        (
            image,
            list(dict.fromkeys([*image.pages.all(), *image.embedded_in.all()])),
            access.may_change(member, image),
        )
        for image in page
    ]
    room = {"used": images.bytes_in(seen), "allowed": images.allowance()}
    return render(request, "world/gallery.html", {"page": page, "tiles": tiles, "largest": largest, **room})


@login_required
@require_POST
def page_picture(request: HttpRequest, page_id: int) -> HttpResponse:
    """The buttons under a page's picture."""
    page, member = page_for(access.actor_of(request), page_id)
    access.require(member, Role.PLAYER)
    if "remove" in request.POST:
        write_page(member, page, picture=None)
    else:
        session = or_404(member.campaign.sessions.filter(pk=_chosen(request, "show")).first())
        showings.show(session, member, page=page.pk)
        messages.success(request, f"It is before everyone at {isolated(str(session))}.")
    return redirect(page)


@campaign_page(Role.PLAYER)
@require_safe
def vault(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "world/vault.html", {"most_bytes": UPLOAD_BYTES})
