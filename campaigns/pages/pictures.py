"""Generated pictures. An address says only which parts to draw, so anyone may ask for one and keep it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaigns.pictures.portraits import Look, draw_portrait

YEAR = 365 * 24 * 60 * 60


@require_safe
def portrait(request: HttpRequest, **parts: str) -> HttpResponse:
    """Any edition gets today's art, so an address that a program has stored goes on working."""
    if (look := Look.at(request.path_info)) is None:
        raise Http404
    response = HttpResponse(draw_portrait(look), content_type="image/svg+xml")
    patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
