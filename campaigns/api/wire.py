"""JSON in and out of DRF."""

from collections.abc import Mapping
from typing import IO, Any

import msgspec
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.serializers import BaseSerializer

from campaigns.kernel import limits
from campaigns.kernel.reading import read_json
from campaigns.kernel.refusal import Malformed, TooLarge


def validated(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    """What a body or a query holds. A bad one is answered with 400 and the faults of each field."""
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class StrictJsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        return read_json(stream.read(limits.REQUEST_BYTES + 1))


class FileBody(BaseParser):
    """Browsers and curl label the same file in many ways, so its type is ignored."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> dict[str, bytes]:
        if str(media_type).startswith("multipart/"):
            raise Malformed("Send the file itself as the body, and not a form that holds it.")
        data = stream.read(limits.REQUEST_BYTES + 1)
        if len(data) > limits.REQUEST_BYTES:
            raise TooLarge("A file may be 1 MB at most.")
        return {"file": data}


class JsonRenderer(BaseRenderer):
    """Renders serializers' data, Structs and `msgspec.Raw` alike."""

    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        # The hook sees only subclasses of str, such as DRF's error details and lazy messages.
        return b"" if data is None else msgspec.json.encode(data, enc_hook=lambda text: "".join(str(text)))


class AnyAccept(DefaultContentNegotiation):
    """For a view that chooses its own type, as a download does. Errors are still JSON."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
