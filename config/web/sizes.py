"""The limit on a request's size. Django would spool any body to disk before a view could refuse it."""

from django.urls import Resolver404, resolve

from campaigns.kernel import limits
from campaigns.kernel.refusal import TooLarge
from config.web.protocol import Application, Message, Receive, Scope, Send, header, refuse


def limit_for(path: str) -> int:
    """A view that takes big uploads says how big in `max_body_bytes`, on its function or its class."""
    try:
        view = resolve(path).func
    except Resolver404:
        return limits.REQUEST_BYTES
    holders = (view, getattr(view, "view_class", None), getattr(view, "cls", None))
    return max(getattr(holder, "max_body_bytes", limits.REQUEST_BYTES) for holder in holders)


def within_size(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def refused(size: int, more: bool) -> bool:
            if size <= limits.REQUEST_BYTES or size <= (limit := limit_for(scope["path"])):
                return False
            megabytes = round(limit / limits.REQUEST_BYTES)
            refusal = TooLarge(f"This request may be {megabytes} MB at most.")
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
