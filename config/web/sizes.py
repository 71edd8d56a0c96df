"""The limit on a request's size. Django would spool any body to disk before a view could refuse it."""

from typing import Any

from django.urls import Resolver404, resolve

from campaigns.kernel import limits
from campaigns.kernel.refusal import TooLarge
from config.web.protocol import Application, Message, Receive, Scope, Send, header, refuse


def _declared(path: str, name: str, otherwise: Any) -> Any:
    try:
        view = resolve(path).func
    except Resolver404:
        return otherwise
    holders = (view, getattr(view, "view_class", None), getattr(view, "cls", None))
    return next((getattr(holder, name) for holder in holders if hasattr(holder, name)), otherwise)


def limit_for(path: str) -> int:
    """A view that takes big uploads says how big in `max_body_bytes`, on its function or its class.

    It may word the refusal in `too_large`.
    """
    return int(_declared(path, "max_body_bytes", limits.REQUEST_BYTES))


def within_size(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def refused(size: int, more: bool) -> bool:
            if size <= limits.REQUEST_BYTES or size <= (limit := limit_for(scope["path"])):
                return False
            megabytes = round(limit / limits.REQUEST_BYTES)
            refusal = TooLarge(
                _declared(scope["path"], "too_large", f"This request may be {megabytes} MB at most.")
            )
            await refuse(scope, send, refusal, receive if more else None)
            return True

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(body := message.get("body", b""))
            if body and await refused(received, message.get("more_body", False)):
                return {"type": "http.disconnect"}
            return message

        if not await refused(int(header(scope, b"content-length") or 0), True):
            await inner(scope, counted, send)

    return application
