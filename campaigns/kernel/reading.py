"""JSON from outside, read within the limits of the public contract."""

import re
from typing import Any, TypeVar

import msgspec

from campaigns.kernel import limits
from campaigns.kernel.refusal import Malformed, TooLarge

T = TypeVar("T")
_TEXT_REFERENCE = re.compile(rb"\xef\xb7\x90(?=t)")


def without_references(raw: bytes) -> bytes:
    """Outside words must not pass for a reference to a stored text, or it would be read out."""
    return _TEXT_REFERENCE.sub("\ufffd".encode(), raw)


def read_json(body: bytes | str, most_bytes: int = limits.REQUEST_BYTES) -> Any:
    raw = body.encode(errors="replace") if isinstance(body, str) else body
    if len(raw) > most_bytes:
        raise TooLarge(f"A request or frame may be {most_bytes // limits.REQUEST_BYTES} MB at most.")
    too_deep = Malformed(f"JSON may be nested {limits.JSON_DEPTH} deep at most.", "too_deep")
    try:
        value = msgspec.json.decode(raw.removeprefix(b"\xef\xbb\xbf"))
    except RecursionError:
        raise too_deep from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"That is not valid JSON: {error}.") from None
    if raw.count(b"[") + raw.count(b"{") > limits.JSON_DEPTH and _deeper_than(value, limits.JSON_DEPTH):
        raise too_deep
    if b"\\u" in raw or b"\xef\xb7\x90" in raw:
        return msgspec.json.decode(without_references(msgspec.json.encode(value)))
    return value


def _deeper_than(value: Any, depth: int) -> bool:
    level = [value]
    for _ in range(depth):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(each, dict | list) for each in level)


def read_as(kind: type[T], value: Any, what: str = "The request") -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Malformed(f"{what} does not fit: {str(error)[:300]}.") from None
