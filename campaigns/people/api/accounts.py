from uuid import UUID

from allauth.account.forms import ResetPasswordForm
from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import Actor
from campaigns.kernel.refusal import Refusal, TooFast
from campaigns.people.serializers import (
    AccountChangeSerializer,
    AccountDeletionSerializer,
    AccountSerializer,
    AddressSerializer,
    CredentialsSerializer,
    MintedTokenSerializer,
    NewAccountSerializer,
    NewTokenSerializer,
    PasswordChangeSerializer,
    PasswordResetSerializer,
    TokenSerializer,
)
from campaigns.people.services import accounts, links, logins, tokens
from campaigns.web.serializers import SinceSerializer
from campaigns.web.views import AnonymousView, ServiceView


class Accounts(AnonymousView):
    @extend_schema(operation_id="sign_up", request=NewAccountSerializer, responses={201: AccountSerializer})
    def post(self, request: Request) -> Response:
        """Make an account. A server that is not open to all needs an `invite`."""
        body = self.body(NewAccountSerializer)
        logins.throttle_signups(request)
        return self.reply(AccountSerializer, accounts.sign_up(**body), 201)


class PasswordReset(AnonymousView):
    @extend_schema(operation_id="reset_password", request=PasswordResetSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mail a reset link. The reply is the same whether or not the address has an account."""
        form = ResetPasswordForm(self.body(PasswordResetSerializer))
        if not settings.WICKED_MAIL:
            raise Refusal("no_mail", "This server sends no mail. Ask whoever runs it for a reset link.")
        if not form.is_valid():
            raise ValidationError(form.errors.as_data())
        address = form.cleaned_data["email"].lower()
        if not ratelimit.consume(request, action="reset_password", key=address):
            raise TooFast("Too many reset links have been asked for. Try again in a minute.", 60)
        form.save(request)
        return Response(status=204)


class Me(ServiceView):
    @extend_schema(operation_id="get_me", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        """Who am I?"""
        return self.reply(AccountSerializer, self.actor.user)

    @extend_schema(operation_id="change_me", request=AccountChangeSerializer, responses=AccountSerializer)
    def patch(self, request: Request) -> Response:
        """Change my name or my mail address."""
        self.actor.needs_whole_account()
        user, body = self.actor.user, self.body(AccountChangeSerializer)
        if body.get("email", user.email) != user.email:
            self.actor.needs_full_control()
            logins.confirm_password(request, user, body.get("password", ""))
        accounts.change_profile(user, body.get("name"), body.get("email"))
        return self.reply(AccountSerializer, user)


class MyPassword(ServiceView):
    @extend_schema(operation_id="change_password", request=PasswordChangeSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Change my password. Other browsers are logged out; tokens go on working."""
        self.actor.needs_full_control()
        user, body = self.actor.user, self.body(PasswordChangeSerializer)
        logins.confirm_password(request, user, body["password"])
        accounts.change_password(user, body["new_password"])
        _stay_logged_in(request)
        return Response(status=204)


class MyUpgrade(ServiceView):
    @extend_schema(operation_id="upgrade_guest", request=CredentialsSerializer, responses=AccountSerializer)
    def post(self, request: Request) -> Response:
        """Make my guest account a full one. Other browsers are logged out; tokens go on working."""
        self.actor.needs_full_control()
        accounts.upgrade(self.actor.user, **self.body(CredentialsSerializer))
        _stay_logged_in(request)
        return self.reply(AccountSerializer, self.actor.user)


class MyDeviceLink(ServiceView):
    @extend_schema(operation_id="make_device_link", request=None, responses={201: AddressSerializer})
    def post(self, request: Request) -> Response:
        """Make a link that logs a guest in on another device. It replaces the last one."""
        self.actor.needs_full_control()
        url = links.absolute(accounts.device_link(self.actor.user), request)
        return self.reply(AddressSerializer, {"url": url}, 201)


class MyDeletion(ServiceView):
    @extend_schema(operation_id="delete_me", request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete my account. What I wrote stays. A campaign that only I own passes to its longest-standing
        player, or is deleted if nobody else is in it."""
        self.actor.needs_full_control()
        body = self.body(AccountDeletionSerializer)
        logins.confirm_password(request, self.actor.user, body.get("password", ""))
        accounts.delete_account(self.actor.user, forget_name=body["forget_name"])
        return Response(status=204)


class Tokens(ServiceView):
    page_order = "created"

    def check_permissions(self, request: Request) -> None:
        if request.method != "POST":
            super().check_permissions(request)

    @extend_schema(
        operation_id="list_tokens", parameters=[SinceSerializer], responses=TokenSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """My tokens, without their secrets."""
        return self.listing(TokenSerializer, tokens.tokens_of(self.actor), "created", "last_used")

    @extend_schema(
        operation_id="make_token",
        auth=[{}],  # type: ignore[list-item]
        request=NewTokenSerializer,
        responses={201: MintedTokenSerializer},
    )
    def post(self, request: Request) -> Response:
        """Make a token, with a password or with a token that is at least as wide. Failed logins are
        throttled."""
        body = self.body(NewTokenSerializer)
        username, password = body.pop("username", ""), body.pop("password", "")
        if username and password:
            actor = Actor(logins.authenticate(request, username, password))
        elif username or password or not request.user.is_authenticated:
            raise ValidationError({"password" if username else "username": "This field is required."})
        else:
            actor = self.actor
        token, secret = tokens.mint(actor, **body)
        return self.reply(MintedTokenSerializer, token, 201, secret=secret)


class OneToken(ServiceView):
    permission_classes = [IsAuthenticated]

    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, token_id: UUID) -> Response:
        """Revoke a token and close its sockets. Any token may revoke itself."""
        tokens.revoke(self.actor, token_id, using=request.auth)  # type: ignore[arg-type]
        return Response(status=204)


def _stay_logged_in(request: Request) -> None:
    if request.auth is None:
        update_session_auth_hash(request, request.user)  # type: ignore[arg-type]
