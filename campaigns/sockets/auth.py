"""Authenticates a socket, and checks later that its token or login still gives access."""

from collections.abc import Collection, Iterable, Iterator
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from knox.crypto import hash_token
from rest_framework.exceptions import AuthenticationFailed

from campaigns.access import Actor
from campaigns.kernel.refusal import Refusal, Unseen
from campaigns.models import Member, Token, User
from campaigns.play.store import Credential
from campaigns.web.authentication import BearerAuthentication

TOKEN_REVOKED, TOKEN_EXPIRED = "token_revoked", "token_expired"
"""Reasons for closing. Nothing is kept of a revoked token, so one that never was gets the same."""


class SocketAuth(NamedTuple):
    actor: Actor
    credential: Credential


def authenticate_socket(token: str | None, cookie: str | None) -> SocketAuth:
    if token is not None:
        raw = token.encode(errors="replace")
        try:
            knox: Any = BearerAuthentication()
            _, row = knox.authenticate_credentials(raw)
        except (AuthenticationFailed, ValueError):
            expired = Token.objects.filter(
                digest=hash_token(raw.decode()), expiry__lte=timezone.now()
            ).exists()
            raise Refusal(TOKEN_EXPIRED if expired else TOKEN_REVOKED, "Invalid token.", status=401) from None
        (actor := Actor.holding(row)).needs("read")
        return SocketAuth(actor, Credential("token", row.digest))
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookie)
    if not isinstance(user := get_user(request), User) or cookie is None:
        raise Unseen
    return SocketAuth(Actor(user), Credential("cookie", cookie))


def in_chunks(values: Iterable[Any], size: int = 900) -> Iterator[list[Any]]:
    """SQLite limits how many values one query may name."""
    rest = iter(values)
    while chunk := list(islice(rest, size)):
        yield chunk


class AccessCheck:
    """The present access of many sockets, read in a few queries."""

    def __init__(self, auths: Collection[SocketAuth]) -> None:
        now = timezone.now()
        self.credentials: set[str] = set()
        for chunk in in_chunks({each.credential.value for each in auths}):
            tokens = Token.objects.filter(Q(expiry=None) | Q(expiry__gt=now), digest__in=chunk)
            self.credentials.update(tokens.values_list("digest", flat=True))
            cookies = Session.objects.filter(session_key__in=chunk, expire_date__gt=now)
            self.credentials.update(cookies.values_list("session_key", flat=True))
        self.passwords: dict[int, str] = {}
        self.roles: dict[tuple[int | None, UUID], str] = {}
        for chunk in in_chunks({each.actor.user.pk for each in auths}):
            self.passwords.update(
                User.objects.filter(pk__in=chunk, is_active=True).values_list("pk", "password")
            )
            members = Member.objects.filter(user__in=chunk, active=True).values_list(
                "user", "campaign", "role"
            )
            self.roles.update(((user, campaign), role) for user, campaign, role in members)

    def is_valid(self, auth: SocketAuth) -> bool:
        """A new password ends the account's logins, and leaves its tokens."""
        user, credential = auth.actor.user, auth.credential
        return (
            credential.value in self.credentials
            and user.pk in self.passwords
            and (credential.kind == "token" or self.passwords[user.pk] == user.password)
        )

    def why_not(self, auth: SocketAuth) -> str:
        """The reason with which to close a socket that has lost its access."""
        if self.is_valid(auth):
            return "not_found"
        if auth.credential.kind == "cookie":
            return "logged_out"
        return TOKEN_EXPIRED if auth.actor.until and auth.actor.until <= timezone.now() else TOKEN_REVOKED

    def role(self, auth: SocketAuth, campaign: UUID) -> str | None:
        return self.roles.get((auth.actor.user.pk, campaign)) if self.is_valid(auth) else None
