"""Bringing an imported campaign's people back to it. Nobody is ever matched by name."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from campaigns.access import Actor
from campaigns.declarations.archive import plan
from campaigns.models import Campaign, Member, Step
from campaigns.people.services import invitations


def unclaimed(campaign: Campaign) -> QuerySet[Member]:
    """The people who had not left when the archive was made."""
    return campaign.members.filter(active=True, user=None, is_bot=False)


def offer_all(by: Member) -> dict[Member, str]:
    """The path of a new claim link for each. A transaction for each, since there may be thousands."""
    return {member: invitations.offer_claim(by, member).path for member in unclaimed(by.campaign)}


def is_newcomer(member: Member) -> bool:
    """Whether they are the member that the import made, and have yet to play as that."""
    latest = not member.campaign.members.filter(number__gt=member.number, user=None, active=True).exists()
    # A claim saves the member again, long after the archive says that they joined.
    unchanged = member.updated_at - member.created_at < timedelta(seconds=1)
    return latest and unchanged and not (member.seats.exists() or member.texts.exists())


@transaction.atomic
def claim_own(actor: Actor, importer: Member, was: Member) -> None:
    invitations.accept(actor, invitations.offer_claim(importer, was).code)
    if not _has_history(importer):
        importer.delete()


def _has_history(member: Member) -> bool:
    steps = Step.objects.filter(
        session__campaign=member.campaign_id, session__updated_at__gte=member.created_at
    )
    return steps.filter(at__gte=member.created_at).exclude(member_number=None).exists() or any(
        kept.model._base_manager.filter(**{link.name: member}).exists()
        for kept in plan().values()
        for link, target in kept.links.items()
        if target is Member
    )
