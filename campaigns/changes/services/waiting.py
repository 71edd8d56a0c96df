"""Wakes the requests that wait for a campaign's changes.

It asks the database and needs no broadcast, so it hears of writes by the admin, by commands and by other
processes alike. A woken request answers only if its own caller has something new.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from uuid import UUID

from django import db

from campaigns.changes.services.stamps import pulses
from campaigns.sockets.db_threads import reader
from campaigns.sockets.hub import hub
from campaigns.sockets.long_poll import UUID_GROUP, LongPoll

PULSE_SECONDS = 0.5


class Watcher:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, tuple[UUID, list[int] | None]] = {}
        self._task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watching(self, campaign_id: str) -> AsyncIterator[asyncio.Event]:
        campaign = UUID(campaign_id)
        pulse = (await _pulses({campaign})).get(campaign)
        async with hub.watching(f"changes {campaign}") as written:
            self._waiting[written] = (campaign, pulse)
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._watch())
            try:
                yield written
            finally:
                del self._waiting[written]

    async def _watch(self) -> None:
        while self._waiting:
            await asyncio.sleep(PULSE_SECONDS)
            waiting = dict(self._waiting)
            now = await _pulses({campaign for campaign, _ in waiting.values()})
            for written, (campaign, before) in waiting.items():
                if written in self._waiting and now.get(campaign) != before:
                    self._waiting[written] = (campaign, now.get(campaign))
                    written.set()


async def _pulses(campaigns: set[UUID]) -> dict[UUID, list[int]]:
    """Empty while the database is down. The request that this wakes then tells its caller so."""
    with suppress(db.Error):
        return await reader.run(pulses, campaigns)
    return {}


CHANGES = LongPoll(
    re.compile(f"/api/v1/campaigns/{UUID_GROUP}/changes/"), Watcher().watching, ("results", "resources")
)
