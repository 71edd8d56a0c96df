"""What a program sends, in either flow. Clients are not registered, so it is all the program's own word."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl
from uuid import UUID

from django.http import HttpRequest

from campaigns.kernel import limits
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import Malformed
from campaigns.people.services import links

GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
DEFAULT_SCOPE = "read play"
MOST_PARAMETERS = 100


class WayBack(NamedTuple):
    """An address that tells an app why it gets nothing, and the name of the place where that leads."""

    url: str
    place: str


class OAuthError(Malformed):
    """Its code is one of OAuth's, whose descriptions are ASCII with no double quote or backslash."""

    def __init__(self, code: str, description: str, way_back: WayBack | None = None) -> None:
        super().__init__(description, code)
        self.way_back = way_back


def issuer(request: HttpRequest) -> str:
    return links.absolute("/", request).removesuffix("/")


def parse_form(encoded: bytes) -> dict[str, str]:
    try:
        pairs = parse_qsl(encoded.decode(), max_num_fields=MOST_PARAMETERS)
    except ValueError:
        raise OAuthError("invalid_request", "The parameters are not URL-encoded, or are too many.") from None
    if len(dict(pairs)) < len(pairs):
        raise OAuthError("invalid_request", "A parameter may be given only once.")
    return dict(pairs)


def parameters(sent: Mapping[str, Any], required: list[str], optional: list[str]) -> dict[str, str]:
    """As OAuth says, an empty parameter is a missing one, and an unknown one is ignored."""
    given = {name: sent[name] for name in (*required, *optional) if sent.get(name) not in (None, "")}
    for name in (*required, *given):
        if not isinstance(given.get(name), str):
            raise OAuthError("invalid_request", f"{name} must be given, as text.")
    return given


def request_fields(client_id: str, scope: str, given: Mapping[str, str]) -> dict[str, Any]:
    """The fields of a `TokenRequest` that the program chooses."""
    if not (client_id.isascii() and client_id.isprintable() and client_id.strip()):
        raise OAuthError("invalid_request", "client_id must be printable ASCII. Choose any that you like.")
    # A mark that turns the direction of writing could rearrange the approval page's sentence.
    name = one_line("".join(c for c in given.get("client_name", "") if c.isprintable() or c.isspace()))
    if max(len(client_id), len(name)) > limits.NAME:
        raise OAuthError("invalid_request", f"A client's id and name may have {limits.NAME} characters each.")
    try:
        only_campaign = UUID(given["campaign"]) if "campaign" in given else None
    except ValueError:
        raise OAuthError("invalid_request", "campaign must be the id of a campaign.") from None
    return {
        "client_id": client_id,
        "client_name": name or one_line(client_id),
        "scopes": scope.split(),
        "only_campaign": only_campaign,
    }
