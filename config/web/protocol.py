"""ASGI's shapes, and refusing a request before Django has read it."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from html import escape
from typing import Any

from django.conf import settings
from django.http import HttpResponse

from campaigns.kernel import Refusal
from campaigns.web.middleware import problem_response
from campaigns.web.problems import problem_of

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

LINGER_SECONDS = 10
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>{title} · Wicked Table</title><main><h1>{title}</h1><p>{detail}</p></main></html>"""


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def bare_response(refusal: Refusal, accept: str) -> HttpResponse:
    """A response that needs no database, template or static file."""
    if "text/html" not in accept:
        return problem_response(refusal)
    problem = problem_of(refusal)
    page = PAGE.format(title=problem.title, detail=escape(problem.detail))
    return HttpResponse(page, status=refusal.status)


async def refuse(scope: Scope, send: Send, refusal: Refusal, unread: Receive | None) -> None:
    """`unread` gives what is left of the request, if anything is."""
    response = bare_response(refusal, header(scope, b"accept"))
    kind, body = response["Content-Type"], response.content
    headers = [(b"content-type", kind.encode()), (b"content-length", b"%d" % len(body))]
    if re.match(settings.CORS_URLS_REGEX, scope["path"]):
        # Django's CORS middleware never sees this reply.
        exposed = ", ".join(settings.CORS_EXPOSE_HEADERS).encode()
        headers += [(b"access-control-allow-origin", b"*"), (b"access-control-expose-headers", exposed)]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": True})
    # The answer is whole by now. Closing on a sender in mid-flow would reset the link, and lose it.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while unread and (await unread()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
