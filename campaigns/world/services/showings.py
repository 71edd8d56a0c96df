"""Showing the table a picture or a page."""

from uuid import UUID

from django.db import transaction

from campaigns import access, broadcast
from campaigns.kernel.refusal import Conflict, Forbidden, Malformed, or_404
from campaigns.models import GameSession, Member, Role
from campaigns.world.models import Showing
from campaigns.world.services.image_access import visible_images
from campaigns.world.services.pages import reveal
from campaigns.world.services.visibility import visible_pages


@transaction.atomic
def show(session: GameSession, member: Member, image: UUID | None = None, page: int | None = None) -> Showing:
    """A secret page is revealed by it. Showing a thing again moves it to the front."""
    access.require(member, Role.PLAYER)
    if (image is None) == (page is None):
        raise Malformed("Show either a picture or a page.")
    if session.finished_at:
        raise Conflict("session_over", "This session is over, so there is no table to show it to.")
    showing = Showing(session=session, member=member)
    if image:
        showing.image = or_404(visible_images(member).filter(pk=image).first())
    else:
        found = or_404(visible_pages(member).filter(pk=page or 0).first())
        showing.page = reveal(member, found) if found.secret else found
    Showing.objects.filter(session=session, image=showing.image, page=showing.page).delete()
    showing.save()
    broadcast.publish_on_commit(broadcast.Shown(session.pk))
    return showing


@transaction.atomic
def take_back(member: Member, showing: Showing) -> None:
    if showing.member_id != member.pk and not member.is_owner:
        raise Forbidden("Only whoever showed it, or an owner, can take it back.", "authors_only")
    showing.delete()
    broadcast.publish_on_commit(broadcast.Shown(showing.session_id))
