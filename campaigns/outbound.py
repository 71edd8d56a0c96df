"""Requests to addresses that users give, such as a push service's or a webhook's.

A user must not be able to make the server call into its own network. So a name is resolved once, every
address that it gives is checked, and the connection goes to one of those very addresses. It is built on
`http.client` because that follows no redirect, reads no proxy variable and unpacks no reply.
"""

import http.client
import socket
import ssl
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import quote, urlsplit

import certifi
from django.conf import settings

from campaigns.kernel.refusal import Refusal

LONGEST_URL = 2000
PATIENCE = 10.0
MOST_REPLY_BYTES = 16_384
PORTS = {"http": 80, "https": 443}
GLOBAL_UNICAST = ip_network("2000::/3")
# Some releases of Python call these global: they are relays, tunnels to IPv4, or kept for examples.
SPECIAL = [
    ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


class BadAddress(Refusal):
    """The address may not be called. Trying again will not help."""

    def __init__(self, message: str, code: str = "bad_address") -> None:
        super().__init__(code, message)


class Unreachable(Refusal):
    """No reply came. Trying again may help."""

    def __init__(self, message: str) -> None:
        super().__init__("unreachable", message)


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str
    addresses: tuple[str, ...]


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    """Names are in lower case."""
    body: bytes
    """Cut off at the size that was asked for."""


def system_resolver(host: str) -> Sequence[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


resolver: Callable[[str], Sequence[str]] = system_resolver


@cache
def tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # Some builds of Python find none of the system's authorities.
    context.load_verify_locations(certifi.where())
    return context


def is_allowed(address: IPv4Address | IPv6Address) -> bool:
    if any(address in network for network in settings.WICKED_OUTBOUND_ALLOW):
        return True
    if address.version == 6 and address not in GLOBAL_UNICAST:
        return False
    special = address.is_multicast or address.is_reserved or any(address in each for each in SPECIAL)
    return address.is_global and not special


def check(url: str, *, https_only: bool = False, timeout: float = PATIENCE) -> Target:
    """Where a URL leads now. It connects to nothing."""
    schemes = ["https"] if https_only else ["https", "http"]
    wanted = f"Give a whole address that starts with {' or '.join(f'{each}://' for each in schemes)}"
    if len(url) > LONGEST_URL:
        raise BadAddress(f"An address may have {LONGEST_URL} characters at most.")
    if not url.isprintable() or " " in url or "\\" in url:
        raise BadAddress("An address cannot hold spaces, backslashes or control characters.")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise BadAddress(wanted) from None
    if parts.scheme not in schemes or not host or port == 0:
        raise BadAddress(wanted)
    if parts.username is not None:
        raise BadAddress("An address cannot hold a username or a password.")
    addresses = _addresses_of(host, timeout)
    if not all(map(is_allowed, addresses)):
        raise BadAddress(
            f"{host} is not on the public internet. The operator can allow it with WICKED_OUTBOUND_ALLOW.",
            "private_address",
        )
    path = quote((parts.path or "/") + (parts.query and f"?{parts.query}"), safe="/?%:@!$&'()*+,;=[]")
    return Target(parts.scheme == "https", host, port or PORTS[parts.scheme], path, (*map(str, addresses),))


def post(
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    *,
    https_only: bool = False,
    timeout: float = PATIENCE,
    most_bytes: int = MOST_REPLY_BYTES,
) -> Reply:
    """`timeout` is for the whole call. A redirect is a reply like any other."""
    stop = time.monotonic() + timeout
    target = check(url, https_only=https_only, timeout=timeout)
    try:
        with _connect(target, stop) as plain, plain.dup() as handle:
            # A socket's timeout is for each read, so alone it would let a reply drip in for ever.
            watchdog = threading.Timer(stop - time.monotonic(), _cut, [handle])
            watchdog.start()
            try:
                reply = _exchange(target, plain, body, headers, most_bytes)
            finally:
                watchdog.cancel()
        if time.monotonic() < stop:
            return reply
    except ssl.SSLCertVerificationError as error:
        raise Unreachable(f"The certificate of {target.host} is refused: {error.verify_message}") from None
    except (OSError, http.client.HTTPException) as error:
        if time.monotonic() < stop and not isinstance(error, TimeoutError):
            raise Unreachable(f"{target.host} gave no reply ({type(error).__name__}).") from None
    raise Unreachable(f"{target.host} gave no whole reply within {timeout:g} seconds.")


def _addresses_of(host: str, timeout: float) -> list[IPv4Address | IPv6Address]:
    with suppress(ValueError):
        return [ip_address(host)]
    answer: Future[Sequence[str]] = Future()

    def look_up() -> None:
        try:
            answer.set_result(resolver(host))
        except Exception as error:
            answer.set_exception(error)

    # The system's resolver takes no timeout.
    threading.Thread(target=look_up, daemon=True).start()
    with suppress(OSError):
        if found := answer.result(timeout):
            return [ip_address(each) for each in dict.fromkeys(found)]
    raise Unreachable(f"The name {host} could not be looked up.")


def _connect(target: Target, stop: float) -> socket.socket:
    failure: OSError = TimeoutError()
    for tried, address in enumerate(target.addresses):
        if (left := stop - time.monotonic()) <= 0:
            break
        # An address that never answers must leave time for the next.
        share = left if tried == len(target.addresses) - 1 else left / 2
        try:
            plain = socket.create_connection((address, target.port), share)
        except OSError as error:
            failure = error
        else:
            plain.settimeout(left)
            return plain
    raise failure


def _exchange(
    target: Target, plain: socket.socket, body: bytes, headers: Mapping[str, str], most_bytes: int
) -> Reply:
    with closing(http.client.HTTPConnection(target.host, target.port)) as connection:
        connection.auto_open = 0
        connection.default_port = PORTS["https" if target.secure else "http"]
        connection.sock = tls().wrap_socket(plain, server_hostname=target.host) if target.secure else plain
        connection.request("POST", target.path, body, {"User-Agent": "Wicked Table", **headers})
        with connection.getresponse() as reply:
            named = {name.lower(): value for name, value in reply.getheaders()}
            return Reply(reply.status, named, reply.read(most_bytes))


def _cut(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)
