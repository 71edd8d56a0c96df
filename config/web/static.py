"""Static files, straight from the apps' folders, at their plain addresses and at versioned ones."""

import gzip
from functools import cache
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from servestatic import ServeStaticASGI

from campaigns.web.joined_sheets import joined
from campaigns.web.module_packs import modules_by_pack, pack
from campaigns.web.static_files import contents, folders, versioned_prefix
from config.web.protocol import Application, Receive, Scope, Send

FOR_GOOD = "max-age=31536000, public, immutable"
TEXT_TYPES = {
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
}


def _add_headers(headers: Headers, path: str, url: str) -> None:
    headers["Cache-Control"] = FOR_GOOD if url.startswith(versioned_prefix()) else "no-cache"
    headers["X-Content-Type-Options"] = "nosniff"


@cache
def _reply(name: str, compressed: bool) -> tuple[list[tuple[bytes, bytes]], bytes]:
    text = joined(name) if name.endswith(".css") else contents()[name] if name in contents() else pack(name)
    body = gzip.compress(text, mtime=0) if compressed else text
    headers = {
        "access-control-allow-origin": "*",
        "cache-control": FOR_GOOD,
        "content-length": str(len(body)),
        "content-type": TEXT_TYPES[name.rpartition(".")[2]],
        "vary": "Accept-Encoding",
        "x-content-type-options": "nosniff",
    } | ({"content-encoding": "gzip"} if compressed else {})
    return [(key.encode(), value.encode()) for key, value in headers.items()], body


def with_static_files(inner: Any) -> Application:
    """ServeStatic sends compressed files only if a build step has written them, so text is sent from here.

    It is the text that the version was worked out from, even if an upgrade has since changed the files.
    """
    files: Any = ServeStaticASGI(inner, autorefresh=settings.DEBUG, add_headers_function=_add_headers)
    for folder in folders():
        files.add_files(folder, settings.STATIC_URL)
        files.add_files(folder, versioned_prefix())
    names = (name for name in (*contents(), *modules_by_pack()) if name.rpartition(".")[2] in TEXT_TYPES)
    texts = {versioned_prefix() + name: name for name in names}

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if (name := texts.get(scope["path"])) and scope["method"] == "GET":
            headers, body = _reply(name, b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""))
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": body})
        else:
            await files(scope, receive, send)

    return application
