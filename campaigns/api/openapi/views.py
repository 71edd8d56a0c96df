"""Serves the file, and the page that tries it."""

import threading
from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from campaigns.api.openapi.closed import closed
from campaigns.kernel import Malformed
from campaigns.web.renderers import AnyAccept

YAML, JSON = "application/vnd.oai.openapi", "application/vnd.oai.openapi+json"
_writing = threading.Lock()


def write_document() -> dict[str, Any]:
    """The file as plain JSON values."""
    described = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return msgspec.json.decode(OpenApiJsonRenderer().render(described, renderer_context={}), type=dict)


@cache
def _file(as_yaml: bool, unions: str) -> bytes:
    """Writing it takes seconds and anyone may ask, so each process does so once."""
    if as_yaml:
        return bytes(OpenApiYamlRenderer().render(msgspec.json.decode(_file(False, unions))))  # type: ignore[no-untyped-call]
    if unions == "closed":
        return msgspec.json.encode(closed(msgspec.json.decode(_file(False, "open"))))
    return msgspec.json.encode(write_document())


class SchemaView(APIView):
    authentication_classes = ()
    permission_classes = ()
    content_negotiation_class = AnyAccept

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        offered = ["application/json", JSON, YAML, "application/yaml"]
        kind = request.get_preferred_type(offered) or offered[0]
        if request.query_params.get("format") == "yaml":
            kind = YAML
        if (unions := request.query_params.get("unions", "open")) not in ("open", "closed"):
            raise Malformed("`unions` must be `open` or `closed`.")
        with _writing:
            response = HttpResponse(_file("json" not in kind, unions), content_type=kind)
        patch_vary_headers(response, ["Accept"])
        return response


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/api_reference.html")
