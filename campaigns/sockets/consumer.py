"""The base of our WebSocket consumers: authentication, the queue of outgoing frames, and closing."""

import asyncio
from collections import defaultdict, deque
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.http import parse_cookie

from campaigns.kernel import Malformed, Refusal, limits
from campaigns.kernel.reading import read_json
from campaigns.sockets.auth import SocketAuth, authenticate_socket
from campaigns.sockets.db_threads import reader
from campaigns.sockets.frames import NO_ACCESS, NOT_READING, TOO_MANY, TRY_AGAIN, RefusedFrame
from campaigns.web.problems import problem_of

AUTH_SECONDS = 10
MOST_UNREAD_BYTES = 2 * 1024 * 1024
ALWAYS_QUEUED_FRAMES = 16
Closing = tuple[int, str]
_open_sockets: dict[int, set["BaseConsumer"]] = defaultdict(set)
"""By account. Each process counts for itself, so that a socket never depends on Redis."""


class BaseConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Subclasses supply `on_connect`, `on_frame` and `on_close`."""

    auth: SocketAuth | None = None
    ended = False
    _outbox: deque[str | Closing] | None = None
    _unread = 0
    _sender: asyncio.Task[None] | None = None

    async def on_connect(self, auth: SocketAuth) -> None:
        """Begin sending, or raise `Refusal`."""
        raise NotImplementedError

    async def on_frame(self, frame: dict[str, Any]) -> None:
        raise Malformed("This socket takes no frame of that `type`.")

    def on_close(self) -> None:
        """Stop sending. It may be called twice, or before `on_connect`."""

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.scope["query_string"].decode(errors="replace")))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task and hops to a thread for each message.
        self.scope, self.base_send = scope, send
        try:
            await receive()
            await self.accept()
            if await self._open(receive):
                while (message := await receive())["type"] == "websocket.receive":
                    await self._receive(message)
        finally:
            self.ended = True
            if self.auth:
                _open_sockets[self.auth.actor.user.pk].discard(self)
            self.on_close()

    async def _open(self, receive: Any) -> bool:
        try:
            token, cookie = self._credentials()
            auth = None
            if token is None and cookie is not None:
                # A stale cookie must not shut out a page that is about to send a token.
                with suppress(Refusal):
                    auth = await reader.run(authenticate_socket, None, cookie)
            if auth is None:
                token = await self._token_frame(receive) if token is None else token
                auth = await reader.run(authenticate_socket, token, None)
            self.auth = auth
            sockets = _open_sockets[auth.actor.user.pk]
            if settings.WICKED_RATE_LIMITS and len(sockets) >= limits.OPEN_SOCKETS:
                await self._close(TOO_MANY, f"An account may hold {limits.OPEN_SOCKETS} sockets at most.")
            else:
                sockets.add(self)
                await self.on_connect(auth)
        except Refusal as refusal:
            await self._close(NO_ACCESS, refusal.code)
        except db.Error:
            await self._close(TRY_AGAIN, "unavailable")
        return not self.ended

    def _credentials(self) -> tuple[str | None, str | None]:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        if "authorization" in headers:
            scheme, _, token = headers["authorization"].partition(" ")
            return token.strip() if scheme.lower() == "bearer" else "", None
        cookie = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
        try:
            # A browser sends the cookie from any site's page, so it counts only from ours.
            ours = "origin" not in headers or urlsplit(headers["origin"]).netloc == headers.get("host")
        except ValueError:
            ours = False
        return None, cookie if ours else None

    async def _token_frame(self, receive: Any) -> str:
        with suppress(TimeoutError):
            async with asyncio.timeout(AUTH_SECONDS):
                frame = _read(await receive())
            if frame.get("type") == "auth" and isinstance(frame.get("token"), str):
                return str(frame["token"])
        raise Refusal("not_authenticated", "Send a token first.", status=401)

    async def _receive(self, message: dict[str, Any]) -> None:
        frame: dict[str, Any] = {}
        try:
            frame = _read(message)
            if not self.ended and frame.get("type") != "auth":
                await self.on_frame(frame)
        except Refusal as refusal:
            key = frame.get("key")
            self.push(RefusedFrame(key if isinstance(key, str) else None, problem_of(refusal)).text())

    def push(self, text: str) -> None:
        """Never waits, so that one slow client holds up nobody else."""
        if self.ended:
            return
        self._unread += len(text)
        if self._outbox and self._unread > MOST_UNREAD_BYTES and len(self._outbox) > ALWAYS_QUEUED_FRAMES:
            self.end(NOT_READING)
        else:
            self._queue(text)

    def end(self, code: int, reason: str = "") -> None:
        if not self.ended:
            self.ended = True
            self.on_close()
            if self._outbox and code == NOT_READING:
                self._outbox.clear()
            self._queue((code, reason))

    def _queue(self, item: str | Closing) -> None:
        if self._outbox is None:
            self._outbox = deque()
            self._sender = asyncio.create_task(self._flush(self._outbox))
        self._outbox.append(item)

    async def _flush(self, outbox: deque[str | Closing]) -> None:
        with suppress(OSError, RuntimeError):
            while outbox:
                if isinstance(item := outbox.popleft(), tuple):
                    await self.close(*item)
                else:
                    await self.send(item)
                    self._unread -= len(item)
            self._outbox = self._sender = None

    async def _close(self, code: int, reason: str) -> None:
        self.ended = True
        with suppress(OSError, RuntimeError):
            await self.close(code, reason)


def _read(message: dict[str, Any]) -> dict[str, Any]:
    frame = read_json(message.get("text") or message.get("bytes") or "")
    if not isinstance(frame, dict):
        raise Malformed("A frame must be a JSON object with a `type`.")
    return frame
