"""Campaigns and who belongs to them. A campaign always has an owner who can log in."""

from datetime import datetime
from itertools import count
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns import access, hooks
from campaigns.access import Actor
from campaigns.broadcast import access_changed
from campaigns.kernel import limits
from campaigns.kernel.names import find_named, name_key
from campaigns.kernel.prose import clean
from campaigns.kernel.refusal import Conflict, Forbidden, Refusal, Unseen, or_404
from campaigns.locks import lock_campaign
from campaigns.models import Campaign, Member, Role, SecretLink, Status, Token, User
from campaigns.people.names import tidy_name
from campaigns.people.services import deletion
from campaigns.people.services.lookalikes import appearances
from campaigns.play.departures import member_left

MOST_CAMPAIGNS = 200
"""That one account owns. Campaigns that it only plays in do not count."""


@transaction.atomic
def found_campaign(
    actor: Actor, name: str, description: str = "", game_options: dict[str, Any] | None = None
) -> Member:
    """A new campaign, and the actor's place in it as its owner."""
    actor.needs_whole_account()
    require_room_for_campaign(actor.user)
    campaign = Campaign.objects.create(
        name=tidy_name(name), description=clean(description), game_options=game_options or {}
    )
    return admit(campaign, actor.user, Role.OWNER)


@transaction.atomic
def require_room_for_campaign(user: User) -> None:
    """Inside the transaction that makes the campaign, this also makes one account's requests take turns."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))
    owned = user.memberships.filter(active=True, role=Role.OWNER)
    if settings.WICKED_RATE_LIMITS and owned.count() >= MOST_CAMPAIGNS:
        raise Conflict(
            "too_many_campaigns",
            f"One account may own {MOST_CAMPAIGNS} campaigns at most. Delete one, or hand one on.",
        )


def describe_campaign(by: Member, name: str | None = None, description: str | None = None) -> None:
    access.require(by, Role.OWNER)
    campaign = by.campaign
    campaign.name = campaign.name if name is None else tidy_name(name)
    campaign.description = campaign.description if description is None else clean(description)
    campaign.save(update_fields=["name", "description", "updated_at"])


def delete_campaign(by: Member) -> None:
    access.require(by, Role.OWNER)
    erase(by.campaign)


@transaction.atomic
def erase(campaign: Campaign) -> None:
    lock_with_sessions(campaign)
    bots = list(present(campaign).filter(is_bot=True).values_list("user", flat=True))
    deletion.mark_deleted(campaign)
    User.objects.filter(pk__in=bots).delete()


def present(campaign: Campaign) -> QuerySet[Member]:
    """The members who can log in and have not left."""
    return campaign.members.filter(active=True, user__isnull=False)


def people(campaign: Campaign) -> QuerySet[Member]:
    return present(campaign).filter(is_bot=False)


def member_called(campaign: Campaign, username: str) -> Member:
    members = present(campaign).select_related("user").filter(user__username_key=name_key(username))
    found = find_named(members, username, lambda each: each.user.username if each.user else "")
    if "\0" in username or len(found) != 1:
        raise Unseen("Nobody in this campaign has that username.")
    return found[0]


def member_numbered(campaign: Campaign, number: int) -> Member:
    return or_404(campaign.members.filter(number=number).first(), "This campaign has no such member.")


def lock_with_sessions(campaign: Campaign) -> None:
    """For a change that may free seats. The write path locks a session first, so this must too.

    Such changes take turns, so that two owners cannot each step down for the other.
    """
    open_sessions = campaign.sessions.exclude(status=Status.FINISHED).order_by("pk")
    list(open_sessions.select_for_update(no_key=True).values_list("pk"))
    lock_campaign(campaign.pk)


@transaction.atomic
def admit(campaign: Campaign, user: User, role: str, invited_at: datetime | None = None) -> Member:
    """Someone who comes back is the same member again, with their history."""
    lock_campaign(campaign.pk)
    require_welcome(campaign, user, invited_at)
    member = campaign.members.filter(user=user).first()
    if member is None:
        member = Member(campaign=campaign, user=user, number=next_number(campaign), name=str(user))
    # An earlier release allowed a name of invisible characters.
    name = member.name if name_key(member.name) else user.username
    member.name = distinct_name(member, name[: limits.NAME])
    member.active, member.role, member.removed_at = True, role, None
    member.save()
    hooks.member_joined.send(None, member=member)
    return member


def next_number(campaign: Campaign) -> int:
    """The caller holds the campaign's lock."""
    return int(campaign.members.aggregate(last=Max("number"))["last"] or 0) + 1


def require_welcome(campaign: Campaign, user: User, invited_at: datetime | None) -> None:
    removed_at = campaign.members.filter(user=user).values_list("removed_at", flat=True).first()
    if removed_at and not (invited_at and invited_at > removed_at):
        raise Forbidden(
            "You were removed from this campaign. To come back, ask an owner for a new invite link.",
            "removed_from_campaign",
        )


def rename_member(by: Member, member: Member, name: str) -> None:
    if by != member:
        access.require(by, Role.OWNER)
    member.name = distinct_name(member, tidy_name(name))
    member.save(update_fields=["name", "updated_at"])


def change_role(by: Member, member: Member, role: str) -> None:
    access.require(by, Role.OWNER)
    set_role(member, role)


@transaction.atomic
def set_role(member: Member, role: str) -> None:
    lock_with_sessions(member.campaign)
    member.refresh_from_db(fields=["role"])
    if role == member.role:
        return
    if member.is_bot and role == Role.OWNER:
        raise Refusal("not_for_a_bot", "A bot cannot own a campaign.")
    _give_up_ownership(member)
    member.role = role
    member.save(update_fields=["role", "updated_at"])
    if not member.plays:
        member_left(member)
    if member.user_id:
        access_changed(member.user_id)


@transaction.atomic
def hand_on(by: Member, heir: Member) -> None:
    """Make another member an owner and step down to player, as one change."""
    access.require(by, Role.OWNER)
    if heir == by or not present(by.campaign).filter(pk=heir.pk).exists():
        raise Refusal("no_heir", "Hand the campaign on to another member who is still in it.")
    set_role(heir, Role.OWNER)
    set_role(by, Role.PLAYER)


def remove(by: Member, member: Member) -> None:
    """Anyone may leave. Only an owner may remove someone else."""
    if by != member:
        access.require(by, Role.OWNER)
    depart(member, removed=by != member)


@transaction.atomic
def depart(member: Member, *, removed: bool = False) -> None:
    lock_with_sessions(member.campaign)
    member.refresh_from_db(fields=["role", "active"])
    if not member.active:
        return
    _give_up_ownership(member)
    member.active, member.removed_at = False, timezone.now() if removed else None
    member.role = Role.PLAYER if member.is_owner else member.role
    member.save(update_fields=["active", "removed_at", "role", "updated_at"])
    member_left(member)
    # They have seen these bots' tokens, and could go on reading the campaign with one.
    kept = present(member.campaign).filter(keeper=member).values_list("user", flat=True)
    for user_id in filter(None, [member.user_id, *kept]):
        Token.objects.filter(user=user_id, campaign=member.campaign).delete()
        access_changed(user_id)
    if member.user_id is None:
        SecretLink.objects.filter(member=member).delete()
    elif member.is_bot:
        User.objects.filter(pk=member.user_id).delete()
        member.user = None


def is_last_owner(member: Member) -> bool:
    others = present(member.campaign).filter(role=Role.OWNER).exclude(pk=member.pk)
    return member.is_owner and not others.exists()


def _give_up_ownership(member: Member) -> None:
    if not (member.is_owner and member.user_id):
        return
    campaign = member.campaign
    if is_last_owner(member):
        raise Refusal(
            "last_owner", "A campaign needs an owner. Make someone else an owner first, or delete it."
        )
    # They have seen these links, and could use one to become an owner again.
    campaign.invites.filter(role=Role.OWNER, revoked=False).update(revoked=True, updated_at=timezone.now())
    SecretLink.objects.filter(member__campaign=campaign, user=member.user_id).delete()


def distinct_name(member: Member, name: str) -> str:
    """A second Al becomes “Al 2”, so that nobody at the table passes for somebody else."""
    others = member.campaign.members.filter(active=True).exclude(number=member.number)
    taken = {look for each in others.values_list("name", flat=True) for look in appearances(each)}
    tries = (name if n == 1 else f"{name[: limits.NAME - len(str(n)) - 1]} {n}" for n in count(1))
    return next(each for each in tries if taken.isdisjoint(appearances(each)))
