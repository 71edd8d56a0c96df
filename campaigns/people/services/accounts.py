"""Making, changing and deleting accounts. Bad fields raise `ValidationError`, keyed by field."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from campaigns.access import Actor
from campaigns.broadcast import access_changed
from campaigns.kernel.refusal import Forbidden, Refusal, Unseen
from campaigns.models import Campaign, Member, Purpose, Role, SecretLink, User
from campaigns.people.names import FORGOTTEN_NAME, UNNAMED, tidy_name
from campaigns.people.services import invitations, links, membership


def signup_is_open() -> bool:
    return bool(settings.WICKED_SIGNUP == "open")


def require_open_signup() -> None:
    if not signup_is_open():
        raise Forbidden("This server takes new players by invitation. Ask for a link.", "invite_required")


def sign_up(username: str, password: str, *, name: str = "", email: str = "", invite: str = "") -> User:
    """With an invite or a claim code, the new account joins that campaign at once."""
    if invite:
        invitations.look_up(invite)
    else:
        require_open_signup()
    user = unsaved_account(username, password, name=name, email=email)
    with transaction.atomic():
        save_account(user)
        if invite:
            invitations.accept(Actor(user), invite, user.name)
    return user


def unsaved_account(username: str, password: str, *, name: str = "", email: str = "") -> User:
    """Hashing a password is slow, so it is done before any transaction takes SQLite's write lock."""
    user = User(name=tidy_name(name) if name else "", email=email.lower())
    _set_credentials(user, username, password)
    return user


def save_account(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise ValidationError({"username": "Someone has just taken that username."}) from None


def make_guest(name: str) -> User:
    name = tidy_name(name)
    username = f"{slugify(name)[:20] or 'guest'}-{secrets.token_hex(4)}"
    return User.objects.create_user(username, name=name, is_guest=True)


@transaction.atomic
def join_as_guest(code: str, name: str) -> tuple[User, Member]:
    guest = make_guest(name)
    return guest, invitations.accept(Actor(guest), code, guest.name)


@transaction.atomic
def join_by_name(actor: Actor, code: str, name: str) -> Member:
    """For a guest who has had no name until now."""
    _rename(actor.user, name)
    return invitations.accept(actor, code, actor.user.name)


@transaction.atomic
def device_link(guest: User) -> str:
    """The path that logs a guest in anywhere, until they make another or choose a password."""
    if not guest.is_guest:
        raise Refusal("not_a_guest", "You have a password, so log in with it on the other device.")
    SecretLink.objects.filter(purpose=Purpose.DEVICE, user=guest).delete()
    return reverse("guest_entry", args=[links.issue(Purpose.DEVICE, user=guest)])


def guest_of(code: str) -> User:
    link = links.matching(Purpose.DEVICE, code).filter(user__is_guest=True, user__is_active=True).first()
    if not (link and link.user):
        raise Unseen("This link has been replaced by a newer one, or the account now has a password.")
    return link.user


def is_unnamed(user: User) -> bool:
    return user.is_guest and user.name == UNNAMED


def upgrade(guest: User, username: str, password: str, email: str = "", name: str = "") -> None:
    """A guest who has never given a name goes by their username from now on.

    Their other browsers are logged out, since anyone who had their personal link may be in one.
    """
    if not guest.is_guest:
        raise Refusal("not_a_guest", "This is already a full account.")
    _set_credentials(guest, username, password)
    name = name or (guest.username if is_unnamed(guest) else "")
    guest.is_guest, guest.email = False, email.lower() or guest.email
    with transaction.atomic():
        save_account(guest)
        if name:
            _rename(guest, name)
        guest.memberships.update(updated_at=timezone.now())
        SecretLink.objects.filter(purpose=Purpose.DEVICE, user=guest).delete()
        access_changed(guest.pk)


def change_password(user: User, password: str) -> None:
    if user.is_guest:
        raise Refusal("guest", "A guest chooses a username and a password together, by upgrading.")
    with _about("new_password"):
        get_adapter().clean_password(password, user)
    get_adapter().set_password(user, password)


@transaction.atomic
def change_profile(user: User, name: str | None = None, email: str | None = None) -> None:
    """A reset link goes to the address, so callers confirm the password before changing it."""
    if name is not None:
        _rename(user, name)
    if email is not None and email.lower() != user.email:
        change_email(user, email)


def _rename(user: User, name: str) -> None:
    """The new name also reaches each campaign where they had not chosen another."""
    before, user.name = str(user), tidy_name(name)
    user.save(update_fields=["name"])
    for member in user.memberships.filter(name=before).select_related("campaign"):
        membership.rename_member(member, member, user.name)


def change_email(user: User, email: str) -> None:
    user.email = email.lower()
    user.save(update_fields=["email"])
    # allauth keeps its own list, and would go on sending reset links to the old address.
    EmailAddress.objects.filter(user=user).delete()


@dataclass(frozen=True)
class SoleOwnership:
    """A campaign that has no other owner. With no heir, nobody could open it again, so it is deleted."""

    campaign: Campaign
    heir: Member | None


def sole_ownerships(user: User) -> list[SoleOwnership]:
    owned = user.memberships.filter(active=True, role=Role.OWNER).values("campaign")
    others: dict[Campaign, list[Member]] = {each: [] for each in Campaign.objects.filter(pk__in=owned)}
    staying = Member.objects.filter(campaign__in=owned, active=True, user__isnull=False).exclude(user=user)
    for member in staying.filter(is_bot=False).select_related("campaign"):
        others[member.campaign].append(member)
    return [
        SoleOwnership(campaign, min(members, key=lambda each: (not each.plays, each.number), default=None))
        for campaign, members in others.items()
        if not any(each.is_owner for each in members)
    ]


@transaction.atomic
def delete_account(user: User, *, forget_name: bool = False) -> None:
    """The account's `Member` rows stay, with all that they wrote, and can be claimed again."""
    for member in user.memberships.select_related("campaign").order_by("campaign"):
        membership.lock_with_sessions(member.campaign)
    for owned in sole_ownerships(user):
        if owned.heir:
            membership.set_role(owned.heir, Role.OWNER)
        else:
            membership.erase(owned.campaign)
    for member in user.memberships.select_related("campaign"):
        membership.depart(member)
        member.name = FORGOTTEN_NAME if forget_name else member.name
        member.save(update_fields=["name", "updated_at"])
    access_changed(user.pk)
    User.objects.filter(pk=user.pk).delete()


def _set_credentials(user: User, username: str, password: str) -> None:
    username = User.normalize_username(username)
    with _about("username"):
        get_adapter().clean_username(username, shallow=True)
    user.require_free_username(username)
    with _about("password"):
        get_adapter().clean_password(password, user)
    user.username = username
    user.set_password(password)


@contextmanager
def _about(field: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise ValidationError({field: error.messages}) from None
