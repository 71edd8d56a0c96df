"""Generated pictures. An address says only which parts to draw, so anyone may ask for one and keep it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaigns.pictures.portraits import Look, bodies, draw_portrait, outfits

YEAR = 365 * 24 * 60 * 60


@require_safe
def portrait(request: HttpRequest, edition: str, **parts: str) -> HttpResponse:
    """Any edition gets today's art, so an address that a program has stored goes on working."""
    look = Look(**parts)
    if look.body not in bodies() or look.outfit not in outfits():
        raise Http404
    return _picture(draw_portrait(look))


def _picture(drawing: str) -> HttpResponse:
    response = HttpResponse(drawing, content_type="image/svg+xml")
    patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
