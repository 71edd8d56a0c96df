"""`/ws/v1/me/`: one socket for an account, which says when any of its campaigns wants it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from uuid import UUID

from campaigns import broadcast, hooks
from campaigns.models import Member, Seat
from campaigns.play.schemas import Turn
from campaigns.play.table_news import TableNews, news_for
from campaigns.play.turns import turns_of
from campaigns.sockets.auth import AccessCheck, SocketAuth, in_chunks
from campaigns.sockets.consumer import BaseConsumer
from campaigns.sockets.db_threads import reader
from campaigns.sockets.frames import (
    NO_ACCESS,
    ConsentFrame,
    HeartbeatFrame,
    TableFrame,
    TableGoneFrame,
    TurnsFrame,
    YourTurnFrame,
)
from campaigns.sockets.hub import HEARTBEAT_SECONDS

logger = logging.getLogger(__name__)
GATHER_SECONDS = 0.05
EXTRAS = frozenset({"tables", "consents"})
Waits = frozenset[tuple[Any, ...]]


class AccountSocket(BaseConsumer):
    site: str
    """The site's address as this client used it, from which links are made."""
    waits: Waits | None = None
    announced: frozenset[tuple[Any, ...]] = frozenset()
    extras: frozenset[str] = frozenset()
    news: dict[UUID, TableNews] = {}

    async def on_connect(self, auth: SocketAuth) -> None:
        host = dict(self.scope["headers"]).get(b"host", b"").decode("latin-1")
        self.site = f"{self.scope['scheme'].replace('ws', 'http')}://{host}"
        self.extras = EXTRAS.intersection(self.query.get("with", "").split(","))
        account_hub.enter(self)

    def on_close(self) -> None:
        account_hub.sockets.discard(self)

    def show(self, waits: Waits, turns: list[Turn]) -> None:
        self.push(TurnsFrame(turns).text())
        for turn in turns:
            if (turn.session, turn.since) not in self.announced:
                self.push(YourTurnFrame(turn).text())
        self.waits, self.announced = waits, frozenset((turn.session, turn.since) for turn in turns)

    def tell(self, news: dict[UUID, TableNews]) -> None:
        for session, now in news.items():
            before = self.news.get(session)
            if "tables" in self.extras and now.table != (before and before.table):
                self.push(TableFrame(now.table).text())
            if "consents" in self.extras and now.consent and now.consent != (before and before.consent):
                self.push(ConsentFrame(now.consent).text())
        for session, before in self.news.items():
            if "tables" in self.extras and session not in news and before.table.status != "finished":
                self.push(TableGoneFrame(session).text())
        self.news = news


class TurnsRequest(NamedTuple):
    auth: SocketAuth
    site: str
    waits: Waits | None


def _users_in(campaigns: Collection[UUID]) -> set[int | None]:
    return {
        user
        for chunk in in_chunks(campaigns)
        for user in Member.objects.filter(campaign__in=chunk).values_list("user", flat=True)
    }


def _changed_turns(wanted: Collection[TurnsRequest]) -> dict[TurnsRequest, tuple[Waits, list[Turn]]]:
    waits: dict[int | None, set[tuple[Any, ...]]] = defaultdict(set)
    for users in in_chunks({each.auth.actor.user.pk for each in wanted}):
        seats = Seat.objects.filter(member__user__in=users, member__active=True, waiting_since__isnull=False)
        for user, *wait in seats.values_list(
            "member__user", "session", "number", "waiting_since", "deadline"
        ):
            waits[user].add(tuple(wait))
    return {
        each: (now, turns_of(each.auth.actor, each.site))
        for each in wanted
        if (now := frozenset(waits[each.auth.actor.user.pk])) != each.waits
    }


def _table_news(sockets: Collection[AccountSocket]) -> dict[AccountSocket, dict[UUID, TableNews]]:
    return {each: news_for(each.auth.actor, each.site, each.news) for each in sockets if each.auth}


class AccountHub:
    """Looks after all of a process's account sockets at once, for as long as there are any."""

    def __init__(self) -> None:
        self.sockets: set[AccountSocket] = set()
        self._to_recheck: set[int] = set()
        self._changed_campaigns: set[UUID] = set()
        """The campaigns in which a session now waits for different players, or has other news."""
        self._task: asyncio.Task[None] | None = None

    def enter(self, socket: AccountSocket) -> None:
        self.sockets.add(socket)
        if self._task is None or self._task.done():
            self._wake = asyncio.Event()
            self._task = asyncio.create_task(self._serve())
        self._wake.set()

    def _on_messages(self, messages: Sequence[broadcast.AnyMessage], **kwargs: Any) -> None:
        for message in messages:
            if isinstance(message, broadcast.AccessChanged):
                self._to_recheck.add(message.user)
                self._wake.set()
            elif isinstance(message, broadcast.Advanced) and (message.waits_changed or message.table_changed):
                self._changed_campaigns.add(message.campaign)
                self._wake.set()

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        next_beat = loop.time() + HEARTBEAT_SECONDS
        hooks.messages_delivered.connect(self._on_messages)
        while self.sockets:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), next_beat - loop.time())
            self._wake.clear()
            if beat := loop.time() >= next_beat:
                next_beat = loop.time() + HEARTBEAT_SECONDS
            try:
                await self._round(beat)
            except Exception:
                logger.exception("Could not tell accounts of their turns")
            await asyncio.sleep(GATHER_SECONDS)
        hooks.messages_delivered.disconnect(self._on_messages)

    async def _round(self, beat: bool) -> None:
        """Between heartbeats it reads only for the accounts that a message concerns, and for new sockets."""
        users, self._to_recheck = self._to_recheck, set()
        campaigns, self._changed_campaigns = self._changed_campaigns, set()
        concerned = users | await reader.run(_users_in, campaigns)
        sockets = {
            socket: TurnsRequest(socket.auth, socket.site, socket.waits)
            for socket in self.sockets
            if socket.auth and (beat or socket.waits is None or socket.auth.actor.user.pk in concerned)
        }
        to_recheck = {each.auth for each in sockets.values() if beat or each.auth.actor.user.pk in users}
        access_check = await reader.run(AccessCheck, to_recheck)
        changed = await reader.run(_changed_turns, set(sockets.values()))
        listening = [socket for socket in sockets if socket.extras]
        news = await reader.run(_table_news, listening) if listening else {}
        for socket, wanted in sockets.items():
            if wanted.auth in to_recheck and not access_check.is_valid(wanted.auth):
                socket.end(NO_ACCESS, access_check.why_not(wanted.auth))
            if socket in news:
                socket.tell(news[socket])
            if wanted in changed:
                socket.show(*changed[wanted])
            if beat:
                socket.push(HeartbeatFrame(0).text())


account_hub = AccountHub()
