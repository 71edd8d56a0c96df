"""The content security policy."""

import hashlib
from base64 import b64encode

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from campaigns.web.static_files import import_map

POLICY = (
    "default-src 'self'; script-src 'self' {}; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicy(MiddlewareMixin):
    """Nothing from elsewhere, and nothing inline but the import map. A view may set a policy of its own."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        digest = b64encode(hashlib.sha256(import_map().encode()).digest()).decode()
        # A page of packed modules makes them, and so its import map, in the browser.
        nonce = getattr(request, "script_nonce", None)
        policy = POLICY.format(f"blob: 'nonce-{nonce}'" if nonce else f"'sha256-{digest}'")
        if getattr(response, "form_redirects_elsewhere", False):
            policy = policy.replace("form-action 'self'; ", "")
        response.setdefault("Content-Security-Policy", policy)
        return response
