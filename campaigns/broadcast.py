"""Tells every web process that something has been committed. Any message can be lost; heartbeats catch up.

Messages hold no secrets of a game: a process that gets one reads the rest from the database.
"""

import logging
import secrets
import time
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from uuid import UUID

import msgspec
import redis
from django.conf import settings
from django.db import transaction
from msgspec import Struct
from redis.backoff import NoBackoff
from redis.retry import Retry

from campaigns import hooks

logger = logging.getLogger(__name__)
CHANNEL = "wicked-table.notices"
REST_AFTER_FAILURE = 1.0


class ChatMessage(Struct):
    id: int
    member: int
    name: str
    words: str
    hidden: bool
    at: datetime


class Message(Struct, frozen=True, tag=True):
    pass


class Advanced(Message, frozen=True):
    session: UUID
    campaign: UUID
    seq: int
    waits_changed: bool
    """Play waits for other seats than before."""
    table_changed: bool = False
    """The session is new, or its title, status, seats, result or request for an undo may have changed."""


class AccessChanged(Message, frozen=True):
    user: int


class Said(Message, frozen=True):
    session: UUID
    line: ChatMessage


class SaidInCampaign(Message, frozen=True):
    """A line of the campaign's own chat is new, hidden or shown again."""

    campaign: UUID


class Present(Message, frozen=True):
    """Who has a session open in one process."""

    session: UUID
    process: str
    members: list[int]
    ask: bool = False
    """Other processes should answer with theirs."""


class Typing(Message, frozen=True):
    session: UUID
    member: int
    done: bool = False


class Previewed(Message, frozen=True):
    """The words so far of an answer that the table may watch being typed."""

    session: UUID
    seat: int
    words: str


class Shown(Message, frozen=True):
    """Somebody has shown the table a picture or a page, or taken one back."""

    session: UUID


class WorkDue(Message, frozen=True):
    pass


AnyMessage = Advanced | AccessChanged | Said | SaidInCampaign | Present | Typing | Previewed | Shown | WorkDue


class Parcel(Struct, array_like=True):
    process: str
    messages: Sequence[AnyMessage]


PROCESS = secrets.token_hex(6)
_resting_until = 0.0


@cache
def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1))


def deliver(messages: Sequence[AnyMessage]) -> None:
    hooks.messages_published.send_robust(None, messages=messages)


def publish(*messages: AnyMessage) -> None:
    """Never fails: what it announces is already committed."""
    global _resting_until
    deliver(messages)
    if settings.REDIS_URL and time.monotonic() >= _resting_until:
        try:
            _redis(settings.REDIS_URL).publish(CHANNEL, msgspec.json.encode(Parcel(PROCESS, messages)))
        except (redis.RedisError, OSError) as error:
            _resting_until = time.monotonic() + REST_AFTER_FAILURE
            logger.warning("Redis did not take a message: %s", type(error).__name__)


def publish_on_commit(*messages: AnyMessage) -> None:
    transaction.on_commit(lambda: publish(*messages))


def access_changed(user_id: int) -> None:
    """Have this account's sockets checked again, once the current transaction commits."""
    publish_on_commit(AccessChanged(user_id))
