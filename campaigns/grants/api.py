"""OAuth's two endpoints, and the API's equivalent of the approval page."""

from typing import IO, Any
from urllib.parse import parse_qsl

from django.urls import reverse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.grants.models import DeviceRequest
from campaigns.grants.serializers import (
    DeviceAnswerSerializer,
    DeviceAuthorization,
    DeviceAuthorizationBody,
    DeviceRequestSerializer,
    DeviceToken,
    DeviceTokenBody,
    OAuthProblem,
)
from campaigns.grants.services import answering, asking
from campaigns.grants.services.asking import OAuthError
from campaigns.kernel import Malformed, limits
from campaigns.people.services import links
from campaigns.web.parsers import StrictJsonParser
from campaigns.web.views import ServiceView

MOST_PARAMETERS = 100


class FormBody(BaseParser):
    """OAuth forbids a repeated parameter, which DRF's own parser would hide."""

    media_type = "application/x-www-form-urlencoded"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> dict[str, str]:
        try:
            pairs = parse_qsl(stream.read(limits.REQUEST_BYTES).decode(), max_num_fields=MOST_PARAMETERS)
        except ValueError:
            raise Malformed("That is not a form.") from None
        if len(dict(pairs)) < len(pairs):
            raise OAuthError("invalid_request", "A parameter may be given only once.")
        return dict(pairs)


class OAuthView(APIView):
    authentication_classes = []
    permission_classes = []
    parser_classes = [FormBody, StrictJsonParser]

    def parameters(self, required: list[str], optional: tuple[str, ...] = ()) -> dict[str, str]:
        """As OAuth says, an empty parameter is a missing one, and an unknown one is ignored."""
        if not isinstance(body := self.request.data, dict):
            raise Malformed("That is not an object.")
        given = {name: body[name] for name in (*required, *optional) if body.get(name) not in (None, "")}
        for name in (*required, *given):
            if not isinstance(given.get(name), str):
                raise OAuthError("invalid_request", f"{name} must be given, as text.")
        return given

    def handle_exception(self, exc: Exception) -> Response:
        if not isinstance(exc, Malformed | exceptions.UnsupportedMediaType | exceptions.ParseError):
            return super().handle_exception(exc)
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
        given = self.parameters(["client_id"], ("client_name", "scope", "campaign"))
        made = asking.ask(request.META.get("REMOTE_ADDR", ""), **given)
        page = links.absolute(reverse("connect"), request)
        seconds = int(asking.LIFETIME.total_seconds())
        return Response(
            DeviceAuthorization(*made, page, f"{page}?user_code={made.user}", seconds, asking.INTERVAL)
        )


class DeviceTokens(OAuthView):
    @extend_schema(
        operation_id="collect_device_token",
        request=DeviceTokenBody,
        responses={200: DeviceToken, 400: OAuthProblem},
    )
    def post(self, request: Request) -> Response:
        """Poll for the token. Go on after `authorization_pending`, and five seconds slower after
        `slow_down`. Stop after any other error, such as `access_denied` or `expired_token`."""
        if self.parameters(["grant_type"])["grant_type"] != asking.GRANT_TYPE:
            raise OAuthError("unsupported_grant_type", f"grant_type must be {asking.GRANT_TYPE}")
        token, secret = asking.collect(**self.parameters(["client_id", "device_code"]))
        reply = DeviceToken(secret, "Bearer", " ".join(token.scopes), str(token.public_id))
        if token.expiry:
            reply.expires_in = int((token.expiry - timezone.now()).total_seconds())
        if token.campaign_id:
            reply.campaign = str(token.campaign_id)
        return Response(reply)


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
