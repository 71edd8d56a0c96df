"""Where an authorization code may be sent, and what the player is told that place is.

Nobody registers an app with a site at home, so an app is known by its redirect address. That is the one thing
that it cannot lie about, provided that we read the address exactly as a browser will. The patterns therefore
leave no room for a user name, a backslash, an escape or a look-alike letter before the path.
"""

import re
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from campaigns.grants.services.asking import OAuthError

LONGEST = 2000
_PATH = r"[\w\-.~!$&'()*+,;=:@%/?]*"
_HOST = r"[a-z0-9_][a-z0-9_.-]{0,252}|\[[0-9a-f:]+\]"
WEB = re.compile(rf"https?://(?:{_HOST})(?::\d+)?(?:[/?]{_PATH})?", re.ASCII | re.IGNORECASE)
# RFC 8252 has a native app's scheme be a reversed domain. The dot also keeps out `javascript:` and `data:`.
NATIVE = re.compile(rf"[a-z][a-z0-9+-]*(?:\.[a-z0-9+-]+)+:/{_PATH}", re.ASCII | re.IGNORECASE)
_MALFORMED = (
    f"redirect_uri must be a web address, or one like com.example.app:/callback, of at most {LONGEST} ASCII "
    "characters, with no user name or fragment."
)


class Destination(NamedTuple):
    kind: Literal["https", "http", "loopback", "native"]
    place: str
    """The host and port, or a native app's scheme."""


def destination_of(redirect_uri: str, issuer: str) -> Destination:
    if len(redirect_uri) <= LONGEST and NATIVE.fullmatch(redirect_uri):
        return Destination("native", redirect_uri.partition(":")[0].lower())
    if len(redirect_uri) > LONGEST or not WEB.fullmatch(redirect_uri):
        raise OAuthError("invalid_request", _MALFORMED)
    try:
        scheme, host, port = _origin(redirect_uri)
    except ValueError:
        raise OAuthError("invalid_request", _MALFORMED) from None
    if (scheme, host, port) == _origin(issuer):
        raise OAuthError("invalid_request", "redirect_uri must be the app's address, and not this site's.")
    place = urlsplit(redirect_uri).netloc.lower()
    if _is_loopback(host):
        return Destination("loopback", place)
    # On a site that is itself on plain http, as at home, the token crosses the network in the clear anyway.
    if scheme == "http" and issuer.startswith("https:"):
        raise OAuthError("invalid_request", "redirect_uri must use https, unless it is a loopback address.")
    return Destination("https" if scheme == "https" else "http", place)


def _origin(url: str) -> tuple[str, str, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
