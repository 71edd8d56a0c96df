"""The link that shows a campaign's chronicle to anyone who has it."""

from typing import Any

from django.utils.cache import add_never_cache_headers

from campaigns import access
from campaigns.chronicle.models import PublicLink
from campaigns.chronicle.services import timeline
from campaigns.kernel.refusal import or_404
from campaigns.models import GameSession, Member, Role


def link_with(code: str) -> PublicLink:
    link = PublicLink.objects.filter(code=code).select_related("campaign").first()
    return or_404(link, "This link has been revoked, or was not copied whole.")


def session_under(link: PublicLink, number: int) -> GameSession:
    return or_404(timeline.sessions_played().filter(campaign=link.campaign, number=number).first())


def unlisted(response: Any) -> Any:
    """Robots are asked to keep out, and no cache may outlive a revocation."""
    response["X-Robots-Tag"] = "noindex, nofollow"
    add_never_cache_headers(response)
    return response


def link_of(member: Member) -> PublicLink | None:
    access.require(member, Role.OWNER)
    return PublicLink.objects.filter(campaign=member.campaign_id).first()


def publish(member: Member) -> PublicLink:
    access.require(member, Role.OWNER)
    return PublicLink.objects.get_or_create(campaign=member.campaign)[0]


def revoke(member: Member) -> None:
    access.require(member, Role.OWNER)
    PublicLink.objects.filter(campaign=member.campaign_id).delete()
