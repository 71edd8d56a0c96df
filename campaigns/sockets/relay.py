"""Brings other processes' messages from Redis to this one's listeners."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import msgspec
import redis
from django.conf import settings
from redis import asyncio as aioredis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from campaigns import broadcast

logger = logging.getLogger(__name__)
QUIET_SECONDS = 10
_decoder = msgspec.json.Decoder(broadcast.Parcel)


async def relay_messages(on_connect: Callable[[], None]) -> None:
    """Messages sent while the link was down are gone, so `on_connect` must catch up from the database."""
    complained = False
    while True:
        try:
            async with (
                aioredis.Redis.from_url(
                    settings.REDIS_URL, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0)
                ) as client,
                client.pubsub() as link,
            ):
                await link.subscribe(broadcast.CHANNEL)
                while True:
                    message = await link.get_message(timeout=QUIET_SECONDS)
                    if message is None:
                        await link.ping()
                    elif message["type"] == "subscribe":
                        complained = False
                        on_connect()
                    elif message["type"] == "message":
                        _deliver(message["data"])
        except (redis.RedisError, OSError) as error:
            if not complained:
                logger.warning("Lost the link to Redis: %s", type(error).__name__)
            complained = True
            await asyncio.sleep(0.5)


def _deliver(data: bytes) -> None:
    # During an upgrade, a newer process may send a kind of message that this one does not know.
    with suppress(msgspec.DecodeError):
        parcel = _decoder.decode(data)
        if parcel.process != broadcast.PROCESS:
            broadcast.deliver(parcel.messages)
