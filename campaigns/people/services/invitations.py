"""The two ways into a campaign: an invite makes a member, and a claim link takes an existing one over."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns import access, hooks
from campaigns.access import Actor
from campaigns.kernel import limits
from campaigns.kernel.refusal import Conflict, Refusal, Unseen
from campaigns.locks import lock_campaign
from campaigns.models import Campaign, Invite, Member, Purpose, Role, SecretLink, User
from campaigns.people.names import FORGOTTEN_NAME
from campaigns.people.services import links, membership

CLAIM_LIFE = timedelta(days=30)
FIRST_INVITE_LIFE = timedelta(days=14)
MOST_USES = 10_000
MOST_OPEN_INVITES = 200
_CODE = re.compile(r"[A-Za-z0-9_-]{1,64}")
_CLOSED = {"revoked": "has been revoked", "expired": "has expired", "used_up": "has been used up"}


@dataclass(frozen=True)
class Invitation:
    """What a code offers to whoever holds it."""

    campaign: Campaign
    role: str
    made_at: datetime
    claims: Member | None = None


@dataclass(frozen=True)
class Claim:
    code: str
    path: str
    expires: datetime


@transaction.atomic
def invite(
    by: Member, role: str = Role.PLAYER, uses: int | None = None, expires: datetime | None = None
) -> Invite:
    access.require(by, Role.OWNER)
    if expires and expires <= timezone.now():
        raise ValidationError({"expires": "That moment has already passed."})
    lock_campaign(by.campaign_id)
    if settings.WICKED_RATE_LIMITS and by.campaign.invites.usable().count() >= MOST_OPEN_INVITES:
        raise Conflict(
            "too_many_invites", f"A campaign may have {MOST_OPEN_INVITES} open invites at most. Revoke one."
        )
    return Invite.objects.create(campaign=by.campaign, role=role, uses=uses, expires=expires)


def first_invite(by: Member) -> Invite:
    """So that a new campaign's page already has a link to send."""
    return invite(by, expires=timezone.now() + FIRST_INVITE_LIFE)


def revoke(by: Member, code: str) -> None:
    access.require(by, Role.OWNER)
    invites = by.campaign.invites
    if not _CODE.fullmatch(code) or not invites.filter(code=code).update(
        revoked=True, updated_at=timezone.now()
    ):
        raise Unseen("This campaign has no such invite.")


@transaction.atomic
def offer_claim(by: Member, member: Member) -> Claim:
    """A single-use link that binds a member with no account. It replaces any earlier one for them."""
    access.require(by, Role.OWNER)
    lock_campaign(by.campaign_id)
    if member.is_bot:
        raise Refusal("not_for_a_bot", "Nobody can claim a bot's place. Give it a new token instead.")
    if member.user_id is not None:
        raise Refusal("already_claimed", "That member already belongs to an account.")
    SecretLink.objects.filter(member=member).delete()
    expires = timezone.now() + CLAIM_LIFE
    code = links.issue(Purpose.CLAIM, expires, member=member, user=by.user)
    return Claim(code, reverse("join", args=[code]), expires)


def look_up(code: str) -> Invitation:
    found = _find(code)
    if isinstance(found, Invitation):
        return found
    _require_open(found)
    return Invitation(found.campaign, found.role, found.created_at)


def membership_by(code: str, user: User) -> Member | None:
    """The place that a user already has where an invite leads, even if the invite has since closed."""
    found = _find(code)
    return membership.present(found.campaign).filter(user=user).first() if isinstance(found, Invite) else None


@transaction.atomic
def accept(actor: Actor, code: str, name: str = "") -> Member:
    """Accepting an invite again changes nothing, and spends none of its uses.

    `name` is one that they gave along with the code. A claimed member goes by it from now on.
    """
    actor.needs_whole_account()
    lock_campaign(_find(code).campaign.pk)
    found = _find(code)
    if isinstance(found, Invitation):
        return _claim(actor.user, found, code, name)
    if already := membership_by(code, actor.user):
        return already
    _require_open(found)
    found.used += 1
    found.save(update_fields=["used", "updated_at"])
    return membership.admit(found.campaign, actor.user, found.role, found.created_at)


def _claim(user: User, offered: Invitation, code: str, name: str) -> Member:
    member = offered.claims
    assert member
    membership.require_welcome(offered.campaign, user, offered.made_at)
    # Whoever imports a campaign joins it as someone new, and may then claim the member that they were.
    if newcomer := member.campaign.members.filter(user=user).first():
        if newcomer.seats.exists() or newcomer.placings.exists() or newcomer.texts.exists():
            raise Conflict("already_a_member", "You have already played in this campaign as someone else.")
        if newcomer.active and newcomer.is_owner:
            member.role = Role.OWNER
        newcomer.user, newcomer.active, newcomer.role = None, False, Role.PLAYER
        newcomer.save()
    links.spend(Purpose.CLAIM, code)
    name = name or (str(user)[: limits.NAME] if member.name == FORGOTTEN_NAME else member.name)
    member.user, member.active, member.name = user, True, membership.distinct_name(member, name)
    member.removed_at = None
    member.save()
    hooks.member_joined.send(None, member=member)
    return member


def _find(code: str) -> Invite | Invitation:
    """An invite, or what a claim link offers."""
    if _CODE.fullmatch(code):
        if found := Invite.objects.select_related("campaign").filter(code=code).first():
            return found
        claim = links.matching(Purpose.CLAIM, code).filter(member__user=None).first()
        if claim and claim.member:
            return Invitation(claim.member.campaign, claim.member.role, claim.created_at, claim.member)
    raise Unseen("This link leads nowhere. It may be cut short or already used, so ask for a new one.")


def _require_open(found: Invite) -> None:
    if found.state != "open":
        refusal = Unseen(f"This invite {_CLOSED[found.state]}. Ask whoever sent it for a new one.")
        refusal.code = f"invite_{found.state}"
        raise refusal
