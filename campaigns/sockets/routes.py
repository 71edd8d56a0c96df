from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from campaigns.sockets.account import AccountSocket
from campaigns.sockets.frames import NO_ACCESS
from campaigns.sockets.table import TableSocket


async def no_such_route(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close", "code": NO_ACCESS, "reason": "not_found"})


sockets = URLRouter(
    [
        path("ws/v1/sessions/<uuid:session_id>/", TableSocket.as_asgi()),
        path("ws/v1/me/", AccountSocket.as_asgi()),
        re_path("", no_such_route),  # type: ignore[arg-type]
    ]
)
