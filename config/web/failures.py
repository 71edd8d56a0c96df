"""What a visitor is told when the site itself is at fault."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import csrf, defaults

from campaigns.kernel import Refusal
from campaigns.kernel.refusal import Forbidden, Unseen
from campaigns.web.middleware import problem_response
from config.web.address import wrong_address
from config.web.protocol import bare_response


def _respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return bare_response(refusal, request.headers.get("Accept", ""))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.page_not_found(request, exception)
    return problem_response(Unseen("The API has no such route. /api/v1/docs/ lists them."))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        away = "The site's database is away or full. Try again in a moment."
        response = _respond(request, Refusal("unavailable", away, status=503))
        response["Retry-After"] = "2"
        return response
    if request.path.startswith("/api/"):
        mistake = "The server made a mistake. Its log has the details."
        return _respond(request, Refusal("server_error", mistake, status=500))
    return defaults.server_error(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A wrong public URL first shows itself as a form that is refused for its origin."""
    origin = request.headers.get("Origin", "null")
    if origin not in ("null", f"{request.scheme}://{request.get_host()}"):
        return _respond(request, Forbidden(wrong_address(origin[:200]), "wrong_address"))
    return csrf.csrf_failure(request, reason)
