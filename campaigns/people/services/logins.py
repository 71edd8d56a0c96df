"""Checking passwords and starting cookie sessions. Pages and the API share one count of failures."""

import logging
from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter, get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse

from campaigns.broadcast import access_changed
from campaigns.kernel.names import name_key
from campaigns.kernel.refusal import Refusal, TooFast
from campaigns.models import User
from campaigns.people.services import links

log = logging.getLogger(__name__)

LOCKOUT_SECONDS = 300
_LOCKED_OUT = "Too many failed logins. Try again in five minutes."


class BadCredentials(Refusal):
    status = 401

    def __init__(self) -> None:
        super().__init__("bad_credentials", "That username and password do not match.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": _LOCKED_OUT,
        "username_password_mismatch": BadCredentials().message,
    }

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # allauth counts failures for each Host header and spelling, both of which a guesser could vary.
        counted = HttpRequest()
        counted.META = {**request.META, "HTTP_HOST": "localhost"}
        super().pre_authenticate(counted, username=name_key(str(credentials.get("username", ""))))

    def set_password(self, user: User, password: str) -> None:
        user.is_guest = False
        super().set_password(user, password)
        access_changed(user.pk)

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        super().logout(request)
        if user_id is not None:
            access_changed(user_id)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _reset_url(key, self.request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # An error page here would tell a stranger which addresses have accounts.
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            log.exception("The mail server did not take a message.")


def authenticate(request: HttpRequest, username: str, password: str) -> User:
    try:
        user: User | None = get_adapter(request).authenticate(request, username=username, password=password)
    except ValidationError:
        raise TooFast(_LOCKED_OUT, LOCKOUT_SECONDS) from None
    if user is None or not user.is_active:
        raise BadCredentials
    return user


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    """Before a change that could lock the account's holder out. A guest has no password to give."""
    if user.is_guest:
        return
    if not password:
        raise ValidationError({"password": "Give your current password to do this."})
    with suppress(BadCredentials):
        # The password of an older account with the same username would pass too.
        if authenticate(request, user.username, password) == user:
            return
    raise ValidationError({"password": "That is not your password."})


def throttle_signups(request: HttpRequest) -> None:
    if not ratelimit.consume(request, action="signup"):
        raise TooFast("Too many new accounts from this address. Try again in a minute.", 60)


def log_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, settings.AUTHENTICATION_BACKENDS[0])


def reset_link(user: User) -> str:
    if user.memberships.filter(is_bot=True).exists():
        raise Refusal(
            "not_for_a_bot", f"{user.username} is a bot, which has no password. An owner makes its token."
        )
    return _reset_url(f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}")


def _reset_url(key: str, request: HttpRequest | None = None) -> str:
    return links.absolute(reverse("account_reset_password_from_key", args=key.split("-", 1)), request)
