import msgspec
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.kernel.refusal import Refusal
from campaigns.web.problems import PROBLEM_JSON, headers_of, problem_of


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem_response(refusal)
    page = render_to_string("refused.html", {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=headers_of(refusal))


def problem_response(refusal: Refusal) -> HttpResponse:
    body = msgspec.json.encode(problem_of(refusal))
    return HttpResponse(body, PROBLEM_JSON, refusal.status, headers=headers_of(refusal))


class RefusalMiddleware(MiddlewareMixin):
    """Shows a `Refusal` that a page did not handle as an error page with its sentence."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return refusal_response(request, exception) if isinstance(exception, Refusal) else None
