"""A command as REST and sockets take it, and the limit on how fast they may come."""

import time
from typing import Annotated, Any
from uuid import UUID

from django.conf import settings
from msgspec import Meta, Struct

from campaigns.access import Actor
from campaigns.jobs.giving_way import note_move
from campaigns.kernel import Malformed, limits
from campaigns.kernel.reading import read_as
from campaigns.play.pipeline import Submission
from campaigns.play.store import Credential
from campaigns.rate_limits import RateLimit

_TOO_FAST = f"An account may send {limits.COMMANDS_PER_SECOND} commands a second at most."
COMMANDS = RateLimit("commands", limits.COMMANDS_PER_SECOND, 1, _TOO_FAST)
_sent: dict[int, list[float]] = {}


class CommandBody(Struct):
    offer: Annotated[str, Meta(min_length=1, max_length=limits.OFFER_ID)]
    key: Annotated[str, Meta(min_length=1, max_length=limits.KEY)]
    args: dict[str, Any] = {}


def check_key(key: str) -> str:
    if "\x00" in key:
        raise Malformed("`key` may not hold a NUL character.")
    return key


def check_rate(user_id: int) -> None:
    """Each process counts for itself, so that a move never depends on Redis."""
    if settings.WICKED_RATE_LIMITS:
        _sent[user_id] = COMMANDS.spend_from(_sent.get(user_id, ()), time.monotonic())


def read_submission(
    session: UUID, actor: Actor, body: Any, credential: Credential | None = None
) -> Submission:
    check_rate(actor.user.pk)
    note_move()
    command = read_as(CommandBody, body, "The command")
    return Submission(session, actor, command.offer, command.args, check_key(command.key), credential)
