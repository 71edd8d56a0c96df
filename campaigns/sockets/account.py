"""`/ws/v1/me/`: one socket for an account, which says when any of its campaigns waits for it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from campaigns.models import Seat
from campaigns.play import broadcast
from campaigns.play.shapes import Turn
from campaigns.play.turns import turns_of
from campaigns.sockets.frames import NO_ACCESS, HeartbeatFrame, TurnsFrame, YourTurnFrame
from campaigns.sockets.hub import HEARTBEAT_SECONDS, hub
from campaigns.sockets.lanes import reader
from campaigns.sockets.line import Line
from campaigns.sockets.passes import Pass, Standing, in_chunks

logger = logging.getLogger(__name__)
GATHER_SECONDS = 0.05
Waits = frozenset[tuple[Any, ...]]


class AccountSocket(Line):
    waits: Waits | None = None
    announced: frozenset[tuple[Any, ...]] = frozenset()

    async def admit(self, held: Pass) -> None:
        desk.enter(self)

    def dismiss(self) -> None:
        desk.sockets.discard(self)

    def show(self, waits: Waits, turns: list[Turn]) -> None:
        self.push(TurnsFrame(turns).text())
        for turn in turns:
            if (turn.session, turn.since) not in self.announced:
                self.push(YourTurnFrame(turn).text())
        self.waits, self.announced = waits, frozenset((turn.session, turn.since) for turn in turns)


def _read(
    known: Collection[tuple[Pass, Waits | None]], doubted: Collection[Pass]
) -> tuple[set[Pass], dict[Pass, tuple[Waits, list[Turn]]]]:
    """The passes that no longer hold, and the turns of those whose waits have changed."""
    standing = Standing(doubted)
    waits: dict[int | None, set[tuple[Any, ...]]] = defaultdict(set)
    for users in in_chunks({held.actor.user.pk for held, _ in known}):
        seats = Seat.objects.filter(member__user__in=users, member__active=True, waiting_since__isnull=False)
        for user, *wait in seats.values_list(
            "member__user", "session", "number", "waiting_since", "deadline"
        ):
            waits[user].add(tuple(wait))
    return {held for held in doubted if not standing.holds(held)}, {
        held: (now, turns_of(held.actor))
        for held, before in known
        if (now := frozenset(waits[held.actor.user.pk])) != before
    }


class Desk:
    """Looks after all of a process's account sockets at once, for as long as there are any."""

    def __init__(self) -> None:
        self.sockets: set[AccountSocket] = set()
        self._doubted: set[int] = set()
        self._task: asyncio.Task[None] | None = None

    def enter(self, socket: AccountSocket) -> None:
        self.sockets.add(socket)
        if self._task is None or self._task.done():
            self._wake = asyncio.Event()
            self._task = asyncio.create_task(self._serve())
        self._wake.set()

    def _hear(self, notices: Sequence[broadcast.AnyNotice]) -> None:
        for notice in notices:
            if isinstance(notice, broadcast.AccessChanged):
                self._doubted.add(notice.user)
                self._wake.set()
            elif isinstance(notice, broadcast.Advanced) and notice.waits_changed:
                self._wake.set()

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        next_beat = loop.time() + HEARTBEAT_SECONDS
        hub.observers.append(self._hear)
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
        hub.observers.remove(self._hear)

    async def _round(self, beat: bool) -> None:
        sockets = {socket: socket.held for socket in self.sockets if socket.held}
        doubted = {held for held in sockets.values() if beat or held.actor.user.pk in self._doubted}
        self._doubted = set()
        lapsed, changed = await reader.run(
            _read, {(held, each.waits) for each, held in sockets.items()}, doubted
        )
        for socket, held in sockets.items():
            if held in lapsed:
                socket.end(NO_ACCESS)
            elif held in changed and changed[held][0] != socket.waits:
                socket.show(*changed[held])
            if beat:
                socket.push(HeartbeatFrame(0).text())


desk = Desk()
