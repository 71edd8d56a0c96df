"""JSON from outside, read within the limits of the public contract."""

from typing import Any, TypeVar

import msgspec

from campaigns.kernel import limits
from campaigns.kernel.refusal import Malformed, TooLarge

T = TypeVar("T")


def read_json(body: bytes | str) -> Any:
    raw = body.encode(errors="replace") if isinstance(body, str) else body
    if len(raw) > limits.REQUEST_BYTES:
        raise TooLarge("A request or frame may be 1 MB at most.")
    too_deep = Malformed(f"JSON may be nested {limits.JSON_DEPTH} deep at most.", "too_deep")
    try:
        value = msgspec.json.decode(raw.removeprefix(b"\xef\xbb\xbf"))
    except RecursionError:
        raise too_deep from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Malformed(f"That is not valid JSON: {error}.") from None
    if raw.count(b"[") + raw.count(b"{") > limits.JSON_DEPTH and _deeper_than(value, limits.JSON_DEPTH):
        raise too_deep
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
