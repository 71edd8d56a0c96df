"""The public URL is the site's one address, whatever a proxy does to the Host header or the scheme."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from campaigns.kernel.refusal import Malformed
from config.web.protocol import Application, Receive, Scope, Send, header, refuse


def wrong_address(used: str) -> str:
    known = settings.WICKED_PUBLIC_URL
    return (
        f"You came by {used}, but this site " + (f"lives at {known}. " if known else "has no public URL. ")
    ) + (
        "If you run it, set --public-url (or WICKED_PUBLIC_URL) to exactly what players type, "
        "with its scheme and port, and restart it."
    )


def at_public_address(inner: Application) -> Application:
    public = urlsplit(settings.WICKED_PUBLIC_URL)
    schemes = {"http": public.scheme, "websocket": public.scheme.replace("http", "ws")}

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        host = header(scope, b"host")
        known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        # A load balancer asks after each process's health by an address of its own.
        if scope["path"] == "/healthz" and not known:
            _set_host(scope, "localhost")
        elif not known:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refuse(scope, send, Malformed(wrong_address(host[:200]), "wrong_address"), receive)
        if public.netloc:
            _set_host(scope, public.netloc)
            scope["scheme"] = schemes[scope["type"]]
        return await inner(scope, receive, send)

    return application


def _set_host(scope: Scope, host: str) -> None:
    others = [pair for pair in scope["headers"] if pair[0] != b"host"]
    scope["headers"] = [(b"host", host.encode()), *others]
