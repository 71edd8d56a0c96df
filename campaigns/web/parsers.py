"""Request bodies for DRF: strict JSON, and a file sent as it is."""

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import BaseParser

from campaigns.kernel import limits
from campaigns.kernel.reading import read_json
from campaigns.kernel.refusal import Malformed, TooLarge


class StrictJsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        most = getattr((parser_context or {}).get("view"), "max_body_bytes", limits.REQUEST_BYTES)
        return read_json(stream.read(most + 1), most)


class FileBody(BaseParser):
    """Browsers and curl label the same file in many ways, so its type is ignored."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> dict[str, bytes]:
        if str(media_type).startswith("multipart/"):
            raise Malformed("Send the file itself as the body, and not a form that holds it.")
        most = getattr(parser_context["view"], "max_body_bytes", limits.REQUEST_BYTES)
        if len(data := stream.read(most + 1)) > most:
            raise TooLarge(f"A file may be {most // 2**20} MB at most.")
        return {"file": data}
