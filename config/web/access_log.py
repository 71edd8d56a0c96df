"""One line for each request, at level info."""

import logging
import time

from django.conf import settings

from config.logs import route_of
from config.web.protocol import Application, Message, Receive, Scope, Send

log = logging.getLogger("wicked.access")


def logged(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                static = scope["path"].startswith(settings.STATIC_URL)
                fields = {
                    "method": scope["method"],
                    "route": settings.STATIC_URL if static else route_of(scope["path"]),
                    "status": message["status"],
                    "ms": round((time.perf_counter() - began) * 1000),
                    "client": (scope.get("client") or [""])[0],
                }
                log.info("%(method)s %(route)s %(status)s %(ms)s ms", fields, extra={"fields": fields})
            await send(message)

        await inner(scope, receive, noting)

    return application if log.isEnabledFor(logging.INFO) else inner
