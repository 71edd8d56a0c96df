"""`events/?after=SEQ&wait=SECONDS`. It waits outside Django, where each open request holds a thread."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from campaigns.kernel import limits
from campaigns.sockets.hub import HEARTBEAT_SECONDS, hub

Application = Callable[[Any, Any, Any], Awaitable[None]]
EVENTS = re.compile(r"/api/v1/sessions/([0-9a-f-]{36})/events/")


def with_long_polls(inner: Application) -> Application:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        found = (
            scope["method"] == "GET" and b"wait=" in scope["query_string"] and EVENTS.fullmatch(scope["path"])
        )
        wait = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("wait", "") if found else ""
        if found and re.fullmatch("[0-9]{1,3}", wait):
            await _poll(inner, scope, receive, send, found[1], min(int(wait), limits.LONG_POLL_SECONDS))
        else:
            await inner(scope, receive, send)

    return application


async def _poll(inner: Application, scope: Any, receive: Any, send: Any, session: str, wait: int) -> None:
    loop = asyncio.get_running_loop()
    end = loop.time() + wait
    with hub.watching(session) as stepped:
        disconnected = asyncio.create_task(_until_disconnect(receive))
        disconnected.add_done_callback(lambda _: stepped.set())
        try:
            while not disconnected.done():
                stepped.clear()
                # Each poll is a whole request, so access is checked afresh.
                reply = await _call_view(inner, scope)
                if _has_news(reply) or hub.stopping or loop.time() >= end:
                    for message in reply:
                        await send(message)
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(stepped.wait(), min(end - loop.time(), HEARTBEAT_SECONDS))
        finally:
            disconnected.cancel()


def _has_news(reply: list[dict[str, Any]]) -> bool:
    """Whether the reply should be sent now: it has events, or it is an error."""
    if (status := reply[0]["status"]) != HTTPStatus.OK:
        return bool(status != HTTPStatus.NOT_MODIFIED)
    page = msgspec.json.decode(b"".join(message.get("body", b"") for message in reply))
    return bool(page["results"] or page["next"])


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
