"""`wicked-table serve`."""

import errno
import os
import socket
from contextlib import suppress

import django
import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from uvicorn.supervisors import Multiprocess

from campaigns.kernel import limits
from config import environment
from config.cli.locks import lock
from config.cli.schema import bring_up_to_date

NEEDS_REDIS = (
    "Several web processes need Redis (REDIS_URL): without it, "
    "players on one process would not see the moves made on another."
)


def serve() -> None:
    processes = environment.number("WICKED_PROCESSES", default=1, low=1, high=256)
    demo = environment.switch("WICKED_DEMO", default=False)
    if processes > 1 and not environment.text("REDIS_URL"):
        raise CommandError(NEEDS_REDIS)
    with _listen() as listener:
        os.environ["WICKED_PORT"] = str(listener.getsockname()[1])
        django.setup()
        if settings.WICKED_MAIL and "*" in settings.ALLOWED_HOSTS:
            raise CommandError("Mail needs --public-url, so that its links lead to this site and no other.")
        with lock("serve", wait=2, shared=bool(settings.REDIS_URL)) as had:
            if not had:
                raise CommandError(f"Another server is using this database. {NEEDS_REDIS}")
            bring_up_to_date()
            call_command("clearsessions")
            with suppress(OSError):
                (settings.DATA_DIR / environment.ADDRESS_FILE).write_text(settings.WICKED_SITE_URL, "utf-8")
            if demo:
                call_command("demo")
            _run(listener, processes)


def _listen() -> socket.socket:
    """Takes the port first, so that a clash is reported before anything is migrated."""
    host = environment.text("WICKED_HOST", "127.0.0.1").strip("[]")
    port = environment.number("WICKED_PORT", default=8000, low=0, high=65535)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _run(listener: socket.socket, processes: int) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        workers=processes,
        lifespan="on",
        http="config.web.stopping:Protocol",
        ws="config.web.websocket:Protocol",
        ws_max_size=limits.REQUEST_BYTES,
        # Compression would triple the memory of each socket.
        ws_per_message_deflate=False,
        forwarded_allow_ips=environment.text("WICKED_TRUSTED_PROXIES", "127.0.0.1,::1"),
        log_config=None,
        access_log=False,
        server_header=False,
        # Longer than a proxy keeps an idle connection (Caddy: 120 s), so it never reuses one that is closing.
        timeout_keep_alive=135,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=60,
    )
    _allow_many_sockets()
    if processes == 1:
        config.load()
    _print_banner()
    connections.close_all()
    if processes > 1:
        Multiprocess(config, sockets=[listener]).run()
        return
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run([listener])
    if not server.started:
        raise CommandError("The server did not start.")


def _allow_many_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024 open files."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _print_banner() -> None:
    from campaigns.people.services.administrator import administrator_link

    lines = [f"Wicked Table is at {settings.WICKED_SITE_URL}/"]
    if settings.WICKED_PUBLIC_URL or not environment.is_loopback(settings.WICKED_HOST):
        lines.append(f"It listens on {environment.in_url(settings.WICKED_HOST)}:{settings.WICKED_PORT}.")
    if not settings.WICKED_PUBLIC_URL and settings.WICKED_HOST in ("0.0.0.0", "::"):
        lines.append(
            f"Friends come by this machine's name or address, such as http://{socket.gethostname()}:"
            f"{settings.WICKED_PORT}/. Come that way yourself, so that your invite links lead there."
        )
    lines.append(f"Its data directory is {settings.DATA_DIR}")
    if link := administrator_link():
        lines.append(f"To become its administrator, open this link. It works once: {link}")
    print("\n".join(lines), flush=True)
