"""Every error as RFC 9457 problem details."""

import logging
from collections.abc import Iterator
from http import HTTPStatus
from itertools import islice
from typing import Any

from django import db
from django.core import exceptions as django_errors
from django.http import Http404
from msgspec import Struct
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error

from campaigns.kernel.refusal import Forbidden, Malformed, Refusal, TooFast, TooLarge, Unseen

logger = logging.getLogger(__name__)
UNAVAILABLE = ("unavailable", "The server could not do that just now. Send it again, with the same key.")
PLAINER = {
    "not_authenticated": "Log in first. A program sends `Authorization: Bearer TOKEN`.",
    "unsupported_media_type": "Send the body as JSON, with `Content-Type: application/json`.",
}
"""In place of DRF's sentences, which do not say what to do."""
TITLES = {413: "Request Entity Too Large", 422: "Unprocessable Entity"}
"""Python 3.13 renamed these two, and a reply must not depend on the server's Python."""
MOST_ERRORS = 100
PROBLEM_JSON = "application/problem+json"
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Problem(Struct, omit_defaults=True):
    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: dict[str, list[str]] = {}
    """For a request with bad fields: what is wrong with each, up to 100 faults."""
    error: str = ""
    """Only from OAuth's endpoints, whose clients look for this and `error_description`."""
    error_description: str = ""


def problem_of(refusal: Refusal, errors: dict[str, list[str]] | None = None) -> Problem:
    title = TITLES.get(refusal.status) or HTTPStatus(refusal.status).phrase
    return Problem("about:blank", title, refusal.status, refusal.code, refusal.message, errors or {})


def headers_of(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, TooFast):
        return {"Retry-After": str(refusal.retry_after)}
    return HEADERS.get(refusal.status, {})


def as_problem(error: Exception, context: Any) -> Response | None:
    errors: dict[str, list[str]] = {}
    match error:
        case Refusal():
            refusal = error
        # A row that was there at the start of the request can be deleted in the middle of it.
        case Http404() | exceptions.NotFound() | django_errors.ObjectDoesNotExist():
            refusal = Unseen()
        case django_errors.PermissionDenied():
            refusal = Forbidden("You may not do this.")
        case django_errors.RequestDataTooBig():
            refusal = TooLarge("A request may be 1 MB at most.")
        case exceptions.ValidationError() | django_errors.ValidationError():
            for path, message in islice(_messages("", as_serializer_error(error)), MOST_ERRORS):
                errors.setdefault(path, []).append(message)
            said = [f"`{path}`: {each[0]}" if path else each[0] for path, each in errors.items()]
            refusal = Malformed(" ".join(said[:5]))
        case exceptions.Throttled():
            refusal = TooFast(str(error.detail), int(getattr(error, "wait", None) or 1))
        case exceptions.APIException():
            code = str(getattr(error.detail, "code", error.default_code))
            refusal = Refusal(code, PLAINER.get(code, str(error.detail)), status=error.status_code)
        case db.OperationalError() | db.InterfaceError():
            logger.error("The database failed", exc_info=error)
            refusal = Refusal(*UNAVAILABLE, status=503)
        case _:
            return None
    problem = problem_of(refusal, errors)
    return Response(problem, refusal.status, headers=headers_of(refusal), content_type=PROBLEM_JSON)


def _messages(path: str, detail: Any) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _messages(path if name == "non_field_errors" else f"{path}.{name}".lstrip("."), inner)
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _messages(path if isinstance(inner, str) else f"{path}[{index}]", inner)
    else:
        yield path, str(detail)
