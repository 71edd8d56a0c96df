"""Any `?wait=SECONDS`. It waits outside Django, where each open request holds a thread."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import msgspec

from campaigns.kernel import limits
from campaigns.sockets.hub import HEARTBEAT_SECONDS, hub

Application = Callable[[Any, Any, Any], Awaitable[None]]
UUID_GROUP = "([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"


class LongPoll(NamedTuple):
    path: re.Pattern[str]
    watching: Callable[[str], AbstractAsyncContextManager[asyncio.Event]]
    """Given the id in the path. The event is set whenever it is worth asking again."""
    news: tuple[str, ...]
    """A reply is sent at once if any of these fields has something in it."""


EVENTS = LongPoll(re.compile(f"/api/v1/sessions/{UUID_GROUP}/events/"), hub.watching, ("results", "next"))
CHAT = LongPoll(re.compile(f"/api/v1/campaigns/{UUID_GROUP}/chat/"), hub.watching, ("results",))


def with_long_polls(inner: Application, *polls: LongPoll) -> Application:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] == "GET" and b"wait=" in scope["query_string"]:
            wait = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("wait", "")
            for poll in polls:
                if (found := poll.path.fullmatch(scope["path"])) and re.fullmatch("[0-9]{1,3}", wait):
                    await _poll(inner, scope, receive, send, poll, found[1], int(wait))
                    return
        await inner(scope, receive, send)

    return application


async def _poll(
    inner: Application, scope: Any, receive: Any, send: Any, poll: LongPoll, subject: str, wait: int
) -> None:
    loop = asyncio.get_running_loop()
    end = loop.time() + min(wait, limits.LONG_POLL_SECONDS)
    async with poll.watching(subject) as woken:
        disconnected = asyncio.create_task(_until_disconnect(receive))
        disconnected.add_done_callback(lambda _: woken.set())
        try:
            while not disconnected.done():
                woken.clear()
                # Each poll is a whole request, so access is checked afresh.
                reply = await _call_view(inner, scope)
                if _has_news(reply, poll) or hub.stopping or loop.time() >= end:
                    for message in reply:
                        await send(message)
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(end - loop.time(), HEARTBEAT_SECONDS))
        finally:
            disconnected.cancel()


def _has_news(reply: list[dict[str, Any]], poll: LongPoll) -> bool:
    """Whether the reply should be sent now: it has news, or it is an error."""
    if (status := reply[0]["status"]) != HTTPStatus.OK:
        return bool(status != HTTPStatus.NOT_MODIFIED)
    page = msgspec.json.decode(b"".join(message.get("body", b"") for message in reply))
    return any(page.get(name) for name in poll.news)


async def _until_disconnect(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _call_view(inner: Application, scope: Any) -> list[dict[str, Any]]:
    request: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    reply: list[dict[str, Any]] = []

    async def keep(message: dict[str, Any]) -> None:
        reply.append(message)

    request.put_nowait({"type": "http.request"})
    await inner(scope, request.get, keep)
    return reply
