"""OAuth's endpoints, and the API's equivalents of the two pages where a player approves.

Authlib is imported on first use, because it brings in the whole of JOSE, and most starts never need it.
"""

from typing import IO, TYPE_CHECKING, Any

from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.grants.models import DeviceRequest
from campaigns.grants.serializers import (
    AuthorizationAnswerSerializer,
    AuthorizationRedirect,
    DeviceAnswerSerializer,
    DeviceAuthorization,
    DeviceAuthorizationBody,
    DeviceRequestSerializer,
    DeviceToken,
    DeviceTokenBody,
    OAuthProblem,
    RevocationBody,
)
from campaigns.grants.services import answering, asking
from campaigns.grants.services.asking import OAuthError
from campaigns.kernel import Malformed, limits
from campaigns.models.users import SCOPES
from campaigns.web.parsers import StrictJsonParser
from campaigns.web.views import ServiceView

if TYPE_CHECKING:
    from campaigns.grants.services.server import Server

ERRORS_BY_STATUS = {429: "slow_down", 503: "temporarily_unavailable"}


@require_safe
def metadata(request: HttpRequest) -> JsonResponse:
    """The discovery document of RFC 8414."""
    issuer = asking.issuer(request)
    return JsonResponse(
        {
            "issuer": issuer,
            "authorization_endpoint": issuer + reverse("authorize"),
            "device_authorization_endpoint": issuer + reverse("api:oauth_device"),
            "token_endpoint": issuer + reverse("api:oauth_token"),
            "revocation_endpoint": issuer + reverse("api:oauth_revoke"),
            "service_documentation": issuer + reverse("api:docs"),
            "scopes_supported": SCOPES,
            "grant_types_supported": ["authorization_code", asking.GRANT_TYPE],
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


class FormBody(BaseParser):
    """OAuth forbids a repeated parameter, which DRF's own parser would hide."""

    media_type = "application/x-www-form-urlencoded"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> dict[str, str]:
        return asking.parse_form(stream.read(limits.REQUEST_BYTES))


class OAuthView(APIView):
    authentication_classes = []
    permission_classes = []
    parser_classes = [FormBody, StrictJsonParser]

    def server(self, required: list[str], optional: list[str]) -> "Server":
        from campaigns.grants.services.server import Server

        if not isinstance(body := self.request.data, dict):
            raise Malformed("That is not an object.")
        given = asking.parameters(body, required, optional)
        return Server(asking.issuer(self.request), given, self.request.headers)

    def handle_exception(self, exc: Exception) -> Response:
        if not isinstance(exc, Malformed | exceptions.UnsupportedMediaType | exceptions.ParseError):
            response = super().handle_exception(exc)
            response.data.error = ERRORS_BY_STATUS.get(response.status_code, "invalid_request")
            response.data.error_description = response.data.title
            return response
        if not isinstance(exc, OAuthError):
            exc = OAuthError("invalid_request", "Send a URL-encoded form, or a JSON object.")
        return Response(OAuthProblem(exc.code, exc.message, exc.code, exc.message), exc.status)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response["Cache-Control"], response["Pragma"] = "no-store", "no-cache"
        return super().finalize_response(request, response, *args, **kwargs)


class DeviceAuthorizations(OAuthView):
    @extend_schema(
        operation_id="start_device_flow",
        request=DeviceAuthorizationBody,
        responses={200: DeviceAuthorization, 400: OAuthProblem},
    )
    def post(self, request: Request) -> Response:
        """Ask for a token (RFC 8628). Give the player the link and the code, then poll `oauth/token/`."""
        server = self.server([], ["client_id", "client_name", "scope", "campaign"])
        return Response(DeviceAuthorization(**server.start_device_flow(request.META.get("REMOTE_ADDR", ""))))


class Tokens(OAuthView):
    @extend_schema(
        operation_id="collect_device_token",
        request=DeviceTokenBody,
        responses={200: DeviceToken, 400: OAuthProblem},
    )
    def post(self, request: Request) -> Response:
        """Trade an authorization code for the token, or poll for it in the device flow. Go on polling after
        `authorization_pending`, and five seconds slower after `slow_down`. Stop after any other error."""
        optional = ["client_id", "device_code", "code", "code_verifier", "redirect_uri"]
        return Response(DeviceToken(**self.server(["grant_type"], optional).issue_token()))


class Revocations(OAuthView):
    @extend_schema(
        operation_id="revoke_oauth_token", request=RevocationBody, responses={200: None, 400: OAuthProblem}
    )
    def post(self, request: Request) -> Response:
        """Revoke a token by its secret (RFC 7009). The reply is the same if there is no such token."""
        self.server(["token"], []).revoke()
        return Response()


class Authorizations(ServiceView):
    @extend_schema(
        operation_id="answer_authorization_request",
        request=AuthorizationAnswerSerializer,
        responses=AuthorizationRedirect,
    )
    def post(self, request: Request) -> Response:
        """Approve or deny an app's request for an authorization code. It needs every scope and no expiry."""
        from campaigns.grants.services.consent import Consent

        terms = self.body(AuthorizationAnswerSerializer)
        consent = Consent(asking.issuer(request), self.actor, terms.pop("query"))
        address = consent.approve(**terms) if terms.pop("approve") else consent.deny().url
        return Response(AuthorizationRedirect(address))


class OneDeviceRequest(ServiceView):
    def waiting(self) -> DeviceRequest:
        return answering.find(self.actor, self.request.META.get("REMOTE_ADDR", ""), self.kwargs["user_code"])

    @extend_schema(operation_id="get_device_request", responses=DeviceRequestSerializer)
    def get(self, request: Request, user_code: str) -> Response:
        """What a program is asking for. It needs every scope and no expiry. Wrong codes are throttled."""
        return self.reply(DeviceRequestSerializer, self.waiting())

    @extend_schema(
        operation_id="answer_device_request", request=DeviceAnswerSerializer, responses={204: None}
    )
    def post(self, request: Request, user_code: str) -> Response:
        """Approve or deny a program's request. It needs every scope and no expiry."""
        terms = self.body(DeviceAnswerSerializer)
        if terms.pop("approve"):
            answering.approve(self.actor, self.waiting(), **terms)
        else:
            answering.deny(self.waiting())
        return Response(status=204)
