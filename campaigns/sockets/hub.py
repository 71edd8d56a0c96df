"""Turns broadcast messages into frames for this process's sockets, in order.

When an account's access has changed, its sockets are checked again before they are sent anything more.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection, Coroutine, Sequence
from contextlib import asynccontextmanager
from itertools import chain
from typing import Any
from uuid import UUID

from django.conf import settings

from campaigns import broadcast, hooks
from campaigns.broadcast import AnyMessage
from campaigns.models import GameSession
from campaigns.sockets import updates
from campaigns.sockets.auth import AccessCheck, in_chunks
from campaigns.sockets.db_threads import reader
from campaigns.sockets.frames import NO_ACCESS, ChatFrame, HeartbeatFrame, PreviewFrame, ShownFrame
from campaigns.sockets.relay import relay_messages
from campaigns.sockets.rooms import PRESENCE_SECONDS, Room, RoomSocket

logger = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 10


def latest_steps(sessions: Collection[UUID]) -> dict[UUID, int]:
    return {
        pk: seq
        for chunk in in_chunks(sessions)
        for pk, seq in GameSession.objects.filter(pk__in=chunk).values_list("pk", "seq")
    }


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[UUID, Room] = {}
        self.stopping = False
        self._watchers: dict[str, set[asyncio.Event]] = {}
        self._messages: list[AnyMessage] = []
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._wake, self._beat = asyncio.Event(), asyncio.Event()
        hooks.messages_published.connect(self._on_messages)
        self._spawn(self._deliver_forever())
        self._spawn(self._heartbeat_forever())
        if settings.REDIS_URL:
            self._spawn(relay_messages(on_connect=self._beat.set))

    def stop(self) -> None:
        hooks.messages_published.disconnect(self._on_messages)
        for task in self._tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def publish(self, *messages: AnyMessage) -> None:
        """From the event loop, which must not wait for Redis."""
        if settings.REDIS_URL:
            self._spawn(reader.run(broadcast.publish, *messages))
        else:
            self.take(messages)

    def _on_messages(self, messages: Sequence[AnyMessage], **kwargs: Any) -> None:
        self._loop.call_soon_threadsafe(self.take, messages)

    def take(self, messages: Sequence[AnyMessage]) -> None:
        for message in messages if self._watchers else ():
            if isinstance(message, broadcast.Advanced):
                for stepped in self._watchers.get(str(message.session), ()):
                    stepped.set()
            elif isinstance(message, broadcast.SaidInCampaign):
                for heard in self._watchers.get(str(message.campaign), ()):
                    heard.set()
        self._messages += messages
        self._wake.set()
        hooks.messages_delivered.send(None, messages=messages)

    @asynccontextmanager
    async def watching(self, session: str) -> AsyncIterator[asyncio.Event]:
        """An event that is set whenever the session has a new step, and when the server is about to stop."""
        watchers = self._watchers.setdefault(session, set())
        watchers.add(stepped := asyncio.Event())
        try:
            yield stepped
        finally:
            watchers.remove(stepped)
            if not watchers:
                del self._watchers[session]

    def release_long_polls(self) -> None:
        """The server is about to stop."""
        if not self.stopping:
            self.stopping = True
            for stepped in chain.from_iterable(self._watchers.values()):
                stepped.set()

    def enter(self, socket: RoomSocket, session: GameSession) -> None:
        room = self.rooms.setdefault(session.pk, Room(session))
        room.sockets.add(socket)
        room.expire_cache()
        if "presence" in socket.extras:
            room.show_presence(socket)
            self.publish(broadcast.Present(session.pk, broadcast.PROCESS, room.members(), ask=True))

    def leave(self, socket: RoomSocket) -> None:
        room = self.rooms.get(socket.session_id)
        if room is None or socket not in room.sockets:
            return
        room.sockets.remove(socket)
        if not room.sockets:
            del self.rooms[socket.session_id]
        if "presence" in socket.extras:
            room.show_presence()
            self.publish(broadcast.Present(socket.session_id, broadcast.PROCESS, room.members()))

    async def _deliver_forever(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            messages, self._messages = self._messages, []
            try:
                await self._deliver(messages)
            except Exception:
                logger.exception("Could not deliver; trying again")
                self._messages[:0] = messages
                await asyncio.sleep(1)
                self._wake.set()

    async def _deliver(self, messages: list[AnyMessage]) -> None:
        if to_recheck := {each.user for each in messages if isinstance(each, broadcast.AccessChanged)}:
            await self._recheck([each for each in self._sockets() if each.user_id in to_recheck])
            for each in self.rooms.values():
                each.expire_cache()
        reached: dict[Room, int] = {}
        for message in messages:
            if isinstance(message, broadcast.AccessChanged | broadcast.SaidInCampaign | broadcast.WorkDue):
                continue
            if (room := self.rooms.get(message.session)) is None:
                continue
            if isinstance(message, broadcast.Advanced):
                reached[room] = max(message.seq, reached.get(room, 0))
            elif isinstance(message, broadcast.Previewed):
                room.tell("previews", PreviewFrame(message.seat, message.words).text())
            elif isinstance(message, broadcast.Shown):
                room.tell("shown", ShownFrame().text())
            else:
                self._deliver_chat_or_presence(room, message)
        await self._update(reached)

    def _deliver_chat_or_presence(
        self, room: Room, message: broadcast.Said | broadcast.Present | broadcast.Typing
    ) -> None:
        if isinstance(message, broadcast.Said):
            room.tell("chat", ChatFrame(message.line).text())
            room.stop_typing(message.line.member)
        elif isinstance(message, broadcast.Typing):
            (room.stop_typing if message.done else room.start_typing)(message.member)
        elif message.process != broadcast.PROCESS:
            room.elsewhere[message.process] = (time.monotonic() + PRESENCE_SECONDS, message.members)
            room.show_presence()
            if message.ask:
                self.publish(broadcast.Present(message.session, broadcast.PROCESS, room.members()))

    async def _update(self, reached: dict[Room, int]) -> None:
        behind = {room: wanted for room, seq in reached.items() if (wanted := room.frames_wanted(seq))}
        if not behind:
            return
        for room, made in zip(behind, await reader.run(updates.make_all, [*behind.values()]), strict=True):
            room.snapshot_cache = made.snapshot_cache
            for socket in list(room.sockets):
                if frames := made.frames.get(socket.audience):
                    socket.seq, socket.held = reached[room], frames.held
                    for text in frames.texts:
                        socket.push(text)

    def _sockets(self) -> list[RoomSocket]:
        return [socket for room in self.rooms.values() for socket in room.sockets]

    async def _recheck(self, sockets: list[RoomSocket]) -> None:
        access_check = await reader.run(AccessCheck, {socket.auth for socket in sockets})
        for socket in sockets:
            assert socket.auth
            if not (role := access_check.role(socket.auth, socket.campaign_id)):
                socket.end(NO_ACCESS, access_check.why_not(socket.auth))
            elif socket.take_role(role):
                self._spawn(self._show_again(socket))

    async def _show_again(self, socket: RoomSocket) -> None:
        """A new role opens and closes offers without a step."""
        viewer, seq = socket.viewer, socket.seq
        frame = await reader.run(updates.again, socket.session_id, viewer, seq)
        if frame and (socket.viewer, socket.seq) == (viewer, seq):
            socket.show(frame)

    async def _heartbeat_forever(self) -> None:
        while True:
            timer = self._loop.call_later(HEARTBEAT_SECONDS, self._beat.set)
            await self._beat.wait()
            timer.cancel()
            self._beat.clear()
            try:
                await self._heartbeat()
            except Exception:
                logger.exception("Could not send heartbeats")

    async def _heartbeat(self) -> None:
        """Reads each session's step and each socket's access again, since any broadcast can be lost."""
        rooms = dict(self.rooms)
        if not rooms:
            return
        latest = await reader.run(latest_steps, list(rooms))
        await self._recheck(self._sockets())
        present = []
        for pk, room in rooms.items():
            beat = HeartbeatFrame(latest.get(pk, 0)).text()
            for socket in list(room.sockets):
                if pk in latest:
                    socket.push(beat)
                else:
                    socket.end(NO_ACCESS, "not_found")
            if any(socket.seq < latest.get(pk, 0) for socket in room.sockets):
                self.take([broadcast.Advanced(pk, room.session.campaign_id, latest[pk], True)])
            if members := room.members():
                room.show_presence()
                present.append(broadcast.Present(pk, broadcast.PROCESS, members))
        if present:
            self.publish(*present)


hub = Hub()
