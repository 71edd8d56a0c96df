"""API tokens. One token can make another, but never one with a later expiry or more access."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import access
from campaigns.access import Actor
from campaigns.broadcast import access_changed
from campaigns.kernel.refusal import Forbidden, Unseen
from campaigns.models import Token
from campaigns.models.users import SCOPES
from campaigns.people.names import tidy_name
from campaigns.shown_once import shown_once


def tokens_of(actor: Actor) -> QuerySet[Token]:
    actor.needs_whole_account()
    mine: QuerySet[Token] = Token.objects.filter(user=actor.user).exclude(expiry__lte=timezone.now())
    return mine.select_related("campaign")


def mint(
    actor: Actor,
    name: str,
    *,
    scopes: Collection[str] | None = None,
    campaign: UUID | None = None,
    expires: datetime | None = None,
) -> tuple[Token, str]:
    """The token and its secret, which cannot be read again. Limits that are left out are the actor's own."""
    actor.needs("manage")
    actor.needs_whole_account()
    scopes = actor.scopes if scopes is None else scopes
    if not scopes or not set(scopes) <= set(SCOPES):
        raise ValidationError({"scopes": f"Choose at least one of {', '.join(SCOPES)}."})
    expires = expires or actor.until
    if not actor.scopes.issuperset(scopes) or (actor.until and expires and expires > actor.until):
        raise Forbidden("A token cannot make one with more scopes or a longer life.", "wider_token")
    if expires and expires <= timezone.now():
        raise ValidationError({"expires": "That moment has already passed."})
    within = access.membership(actor, campaign).campaign if campaign else None
    with transaction.atomic():
        Token.objects.filter(user=actor.user, expiry__lte=timezone.now()).delete()
        token, secret = Token.objects.create(
            user=actor.user,
            name=tidy_name(name),
            scopes=[each for each in SCOPES if each in scopes],
            campaign=within,
        )
        # knox takes only a length of time, which would not give back the very moment asked for.
        token.expiry = expires
        token.save(update_fields=["expiry"])
    return token, shown_once(secret)


def revoke(actor: Actor, token_id: UUID, *, using: Token | None = None) -> None:
    """Any token may revoke itself."""
    if using is None or using.public_id != token_id:
        actor.needs("manage")
        actor.needs_whole_account()
    if not Token.objects.filter(user=actor.user, public_id=token_id).delete()[0]:
        raise Unseen("You have no such token.")
    access_changed(actor.user.pk)
