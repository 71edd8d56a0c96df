"""The player's side: the terms of an approval, and the answer to a request by the device flow."""

from collections.abc import Collection
from contextlib import ExitStack
from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import access
from campaigns.access import Actor
from campaigns.grants.models import Answer, DeviceRequest, TokenRequest
from campaigns.grants.services import codes
from campaigns.kernel.refusal import Unseen
from campaigns.rate_limits import RateLimit

_TOO_MANY = "Too many wrong codes. Try again in a quarter of an hour."
ACCOUNT_GUESSES = RateLimit("device-guesses", 5, 900, _TOO_MANY)
ADDRESS_GUESSES = RateLimit("device-guesses-from", 25, 900, _TOO_MANY)
NO_SUCH_CODE = (
    "No app is waiting with that code. It may have expired, or been used. Ask the app for a new one."
)


def _open_requests() -> QuerySet[DeviceRequest]:
    return DeviceRequest.objects.filter(answer=Answer.PENDING, expires__gt=timezone.now())


def find(actor: Actor, address: str, user_code: str) -> DeviceRequest:
    """Only wrong codes count against the guesser."""
    actor.needs_full_control()
    with ExitStack() as refunds:
        for limit, who in [(ACCOUNT_GUESSES, actor.user.pk), (ADDRESS_GUESSES, address)]:
            limit.spend(who)
            refunds.callback(limit.refund, who)
        if found := _open_requests().filter(user_digest=codes.digest(codes.tidy(user_code))).first():
            return found
        refunds.pop_all()
    raise Unseen(NO_SUCH_CODE)


def granted(
    actor: Actor,
    request: TokenRequest,
    *,
    scopes: Collection[str] | None = None,
    campaign: UUID | None = None,
    expires: datetime | None = None,
) -> dict[str, Any]:
    """The fields that an approval sets. A player may grant less than was asked for, and never more."""
    scopes = request.scopes if scopes is None else scopes
    if not scopes or not set(scopes) <= set(request.scopes):
        raise ValidationError({"scopes": f"Choose at least one of {', '.join(request.scopes)}."})
    if request.only_campaign and campaign not in (None, request.only_campaign):
        raise ValidationError({"campaign": "The app asked for another campaign."})
    if expires and expires <= timezone.now():
        raise ValidationError({"expires": "That moment has already passed."})
    if campaign := request.only_campaign or campaign:
        access.membership(actor, campaign)
    scopes = [each for each in request.scopes if each in scopes]
    return {"user": actor.user, "scopes": scopes, "only_campaign": campaign, "token_expires": expires}


def approve(actor: Actor, request: DeviceRequest, **terms: Any) -> None:
    _settle(request, Answer.APPROVED, **granted(actor, request, **terms))


def deny(request: DeviceRequest) -> None:
    _settle(request, Answer.DENIED)


def _settle(request: DeviceRequest, answer: Answer, **terms: Any) -> None:
    """Of two people who answer together, only the first counts."""
    if not _open_requests().filter(pk=request.pk).update(answer=answer, **terms):
        raise Unseen(NO_SUCH_CODE)
