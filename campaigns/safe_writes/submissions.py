"""What makes two POSTs the same one, and what is kept of the first reply: for the API, and for forms."""

import copy
import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from campaigns.access import actor_of
from campaigns.kernel import limits
from campaigns.kernel.refusal import Malformed
from campaigns.safe_writes.models import StoredReply

MASKED_TOKEN_LENGTH = 64


def _digest(*parts: object) -> str:
    """Keyed, and given the sender's key too, because a body may hold a password."""
    return salted_hmac(__name__, repr(parts), algorithm="sha256").hexdigest()


@dataclass
class Submission(ABC):
    request: HttpRequest
    user_id: int | None
    digest: str
    fingerprint: str
    reusable: ClassVar[bool]
    """Whether the same key with another body is a new request, and not a mistake."""

    @abstractmethod
    def keep(self, response: HttpResponse, secrets: list[str]) -> dict[str, Any] | None:
        """What `replay` will need. None frees the key, because the request was refused."""

    @abstractmethod
    def replay(self, stored: StoredReply) -> HttpResponse: ...


class ApiSubmission(Submission):
    reusable = False

    @classmethod
    def of(cls, request: HttpRequest, view: Any) -> "ApiSubmission | None":
        key = request.headers.get("Idempotency-Key")
        if key is None or not _may_write(view):
            return None
        if not 0 < len(key) <= limits.IDEMPOTENCY_KEY:
            raise Malformed(f"`Idempotency-Key` takes 1 to {limits.IDEMPOTENCY_KEY} characters.")
        try:
            body: bytes | str = hashlib.sha256(request.body).digest()
        except RequestDataTooBig:
            # An upload can be read only once, and that is left to the view.
            body = request.headers.get("Content-Length", "")
        try:
            # DRF stores the authenticated user on the request, and the view must authenticate by itself.
            sender = actor_of(Request(copy.copy(request), authenticators=view.cls().get_authenticators()))
        except APIException:
            return None
        # A token with few scopes must not get the reply stored for one of the same account with more.
        sent = (key, request.get_full_path(), sorted(sender.scopes), sender.only_campaign, body)
        user_id = sender.user.pk
        return cls(request, user_id, _digest(user_id or request.path, key), _digest(*sent))

    def keep(self, response: HttpResponse, secrets: list[str]) -> dict[str, Any] | None:
        if response.status_code >= 300:
            return None
        body = response.content
        if secrets:
            body = msgspec.json.encode(_without(secrets, msgspec.json.decode(body)))
        return {"body": body.decode(), "headers": dict(response.headers)}

    def replay(self, stored: StoredReply) -> HttpResponse:
        headers = stored.data["headers"] | {"Idempotent-Replayed": "true"}
        return HttpResponse(stored.data["body"], status=stored.status, headers=headers)


def _may_write(view: Any) -> bool:
    return bool(view.initkwargs.get("write_scope", getattr(view.cls, "write_scope", "")) != "read")


def _without(secrets: list[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without(secrets, each) for name, each in value.items()}
    if isinstance(value, list):
        return [_without(secrets, each) for each in value]
    return "" if isinstance(value, str) and any(secret in value for secret in secrets) else value


@dataclass
class FormSubmission(Submission):
    """Django masks the CSRF token afresh for each page that it draws, so every form carries a key already."""

    reusable = True
    session_key: str | None

    @classmethod
    def of(cls, request: HttpRequest) -> "FormSubmission | None":
        key = request.POST.get("csrfmiddlewaretoken", "")
        if len(key) != MASKED_TOKEN_LENGTH:
            return None
        files = [(name, each.name, each.size) for name, sent in request.FILES.lists() for each in sent]
        sent = (request.get_full_path(), list(request.POST.lists()), files)
        digest = _digest(request.path, key)
        return cls(request, request.user.pk, digest, _digest(*sent), request.session.session_key)

    def keep(self, response: HttpResponse, secrets: list[str]) -> dict[str, Any] | None:
        """A page that has done something redirects, unless it has a secret to show."""
        if response.status_code in (302, 303) and not any(each in response["Location"] for each in secrets):
            kept: dict[str, Any] = {"location": response["Location"]}
        elif secrets and response.status_code < 400:
            came_from = urlsplit(self.request.headers.get("Referer", "")).path
            kept = {"location": f"/{came_from.lstrip('/')}" if came_from else "", "secret": True}
        else:
            return None
        session = self.request.session
        if self.request.user.is_authenticated and session.session_key != self.session_key:
            # The browser drops the first reply of a double tap, and with it the cookie of a new login.
            session.save()
            kept["session"] = session.session_key
        return kept

    def replay(self, stored: StoredReply) -> HttpResponse:
        request, kept = self.request, stored.data
        if "session" in kept and SessionStore().exists(kept["session"]):
            request.session = SessionStore(kept["session"])
            request.session.modified = True
            rotate_token(request)
        elif kept.get("secret"):
            said = "That was sent twice and done once. Its secret is shown only the first time: "
            messages.warning(request, f"{said}if you missed it, make a new one.")
        else:
            messages.info(request, "That was sent twice and done once.")
        return HttpResponseRedirect(kept["location"] or settings.LOGIN_REDIRECT_URL)
