from functools import lru_cache

import segno
from django import template

register = template.Library()


@register.filter
def qr_code(address: str) -> str:
    """A picture of the address, as a `data:` URL."""
    return _drawn(address)


@lru_cache(256)
def _drawn(address: str) -> str:
    """Cached, since an open front page is drawn again every few seconds."""
    # A screen gets no stains, so the least error correction will do, and it gives the largest squares.
    return str(segno.make_qr(address, error="L", boost_error=False).png_data_uri(scale=6))
