"""Authlib's authorization server, made afresh for each request."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from authlib.oauth2.rfc6749 import AuthorizationServer, ClientMixin, OAuth2Error, OAuth2Request
from authlib.oauth2.rfc6749.requests import BasicOAuth2Payload
from authlib.oauth2.rfc6749.util import extract_basic_authorization
from authlib.oauth2.rfc9207 import IssuerParameter
from django.db import transaction

from campaigns.grants.services.asking import DEFAULT_SCOPE, GRANT_TYPE, OAuthError
from campaigns.grants.services.code_flow import CodeGrant, HashedChallenge
from campaigns.grants.services.destinations import destination_of
from campaigns.grants.services.device_flow import DeviceEndpoint, DeviceGrant
from campaigns.grants.services.issuing import Revocation
from campaigns.models import User
from campaigns.models.users import SCOPES

DESCRIPTIONS = {
    "access_denied": "The player said no, or their approval has lapsed.",
    "authorization_pending": "The player has not answered yet.",
    "expired_token": "This device_code has expired. Start again.",
    "invalid_scope": f"scope takes any of these, with spaces between: {' '.join(SCOPES)}",
    "slow_down": "From now on, leave five seconds more between polls.",
    "unsupported_grant_type": f"grant_type must be authorization_code or {GRANT_TYPE}",
    "unsupported_response_type": "response_type must be code.",
}
"""Authlib gives these errors no description, or one that does not say what to do."""


@dataclass
class Client(ClientMixin):
    """Every client is public, and may use either flow."""

    id: str
    issuer: str

    def get_client_id(self) -> str:
        return self.id

    def get_allowed_scope(self, scope: str | None) -> str | None:
        return " ".join(each for each in SCOPES if each in (scope or DEFAULT_SCOPE).split()) or None

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return bool(destination_of(redirect_uri, self.issuer))

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in (CodeGrant.GRANT_TYPE, DeviceGrant.GRANT_TYPE)


class Parameters(OAuth2Request[Client, User]):
    def __init__(self, given: dict[str, str], headers: Mapping[str, str]) -> None:
        # Authlib reads the address only to refuse plain http, which a site on a home network has to use.
        super().__init__("POST", "http://localhost/", headers=headers)
        self.payload = BasicOAuth2Payload(given)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


@dataclass
class Issuer(IssuerParameter):
    """An app may know many sites, so it is told which one has answered (RFC 9207)."""

    url: str

    def get_issuer(self) -> str:
        return self.url


class Reply(NamedTuple):
    body: dict[str, Any]
    location: str

    def or_raise(self) -> dict[str, Any]:
        if "error" in self.body:
            raise OAuthError(self.body["error"], self.body["error_description"])
        return self.body


class Server(AuthorizationServer[Client, User, Reply]):
    def __init__(self, issuer: str, given: dict[str, str], headers: Mapping[str, str]) -> None:
        super().__init__(SCOPES)
        self.issuer, self.given, self.request = issuer, given, Parameters(given, headers)
        self.register_client_auth_method("none", self._name_client)
        self.register_grant(DeviceGrant)
        self.register_grant(CodeGrant, [HashedChallenge()])
        self.register_extension(Issuer(issuer))

    def start_device_flow(self, address: str) -> dict[str, Any]:
        self.register_endpoint(DeviceEndpoint(self.issuer, self.given, address))
        return self.create_endpoint_response(DeviceEndpoint.ENDPOINT_NAME).or_raise()

    def issue_token(self) -> dict[str, Any]:
        """An error is raised only after the commit, because a poll that is turned away still counts."""
        with transaction.atomic():
            reply = self.create_token_response()
        return reply.or_raise()

    def revoke(self) -> None:
        self.register_endpoint(Revocation())
        self.create_endpoint_response("revocation").or_raise()

    def _name_client(self, query_client: object, request: OAuth2Request[Client, Any]) -> Client:
        """Many libraries send the id by HTTP Basic, with a secret that is empty or made up."""
        if client_id := request.payload.client_id or extract_basic_authorization(request.headers)[0]:
            return self.query_client(client_id)
        raise OAuthError("invalid_request", "client_id must be given, as text.")

    def query_client(self, client_id: str) -> Client:
        return Client(client_id, self.issuer)

    def create_oauth2_request(self, request: Any) -> Parameters:
        return self.request

    def handle_error_response(self, request: Any, error: OAuth2Error) -> Reply:
        error.description = DESCRIPTIONS.get(error.error or "", error.description)
        return super().handle_error_response(request, error)

    def handle_response(self, status: int | None, body: Any, headers: list[tuple[str, str]]) -> Reply:
        return Reply(body or {}, dict(headers).get("Location", ""))

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        pass
