"""Writes the JSON Patch (RFC 6902) that turns one document into another.

The libraries that do this parse both documents whole, and ignore the order of keys, which is that of a
form's fields. This looks only into the parts whose bytes differ, and keeps the order.
"""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Raw, Struct

Document = Raw | list[Raw] | Mapping[str, "Document"]
"""JSON, whose outer levels may already be taken apart."""
SMALL = 60
"""A value of fewer bytes is replaced whole."""
LARGE = 100_000
"""What changed between values of more bytes than this is not remembered."""
_encode = msgspec.json.Encoder().encode
fields_of = msgspec.json.Decoder(dict[str, Raw]).decode
_items = msgspec.json.Decoder(list[Raw]).decode


class PatchOperation(Struct):
    """One operation of a JSON Patch."""

    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = UNSET


def patch_between(old: Document, new: Document) -> list[PatchOperation]:
    if isinstance(old, dict) and isinstance(new, dict):
        return list(_in_object(old, new))
    if isinstance(old, list) and isinstance(new, list):
        return list(_in_array(old, new))
    was, now = _encode(old), _encode(new)
    return (_remembered if len(was) + len(now) < LARGE else _in_json)(was, now)


def _in_json(old: bytes, new: bytes) -> list[PatchOperation]:
    whole = [PatchOperation("replace", "", Raw(new))]
    if len(new) < SMALL or old[0] != new[0] or new[0] not in b"{[":
        return whole
    if new.startswith(b"{"):
        inner = list(_in_object(fields_of(old), fields_of(new)))
    else:
        inner = list(_in_array(_items(old), _items(new)))
    return inner if len(_encode(inner)) < len(new) else whole


_remembered = lru_cache(256)(_in_json)
"""Most of what changes for one viewer changes for the others too."""


def _below(path: str, old: Document, new: Document) -> list[PatchOperation]:
    return [PatchOperation(each.op, path + each.path, each.value) for each in patch_between(old, new)]


def _in_object(was: Mapping[str, Document], now: Mapping[str, Document]) -> Iterator[PatchOperation]:
    def to(key: str) -> str:
        return "/" + key.replace("~", "~0").replace("/", "~1")

    # An added key comes last, so every key after it is added again too.
    ahead = iter(was)
    staying = {key for key in now if key in ahead}
    yield from (PatchOperation("remove", to(key)) for key in was if key not in staying)
    for key, value in now.items():
        if key not in staying:
            yield PatchOperation("add", to(key), value)
        elif value != was[key]:
            yield from _below(to(key), was[key], value)


def _in_array(was: list[Raw], now: list[Raw]) -> Iterator[PatchOperation]:
    start, shorter = 0, min(len(was), len(now))
    while start < shorter and was[start] == now[start]:
        start += 1
    before, after = was[start:], now[start:]
    for _, old_from, old_to, new_from, new_to in SequenceMatcher(
        None, _ids(before), _ids(after)
    ).get_opcodes():
        left = before[old_from:old_to]
        for offset, item in enumerate(after[new_from:new_to]):
            if offset >= len(left):
                yield PatchOperation("add", f"/{start + new_from + offset}", item)
            elif item != left[offset]:
                yield from _below(f"/{start + new_from + offset}", left[offset], item)
        yield from [PatchOperation("remove", f"/{start + new_to}")] * (len(left) - new_to + new_from)


def _ids(items: list[Raw]) -> list[bytes]:
    """An item's first value is nearly always its id, by which it is found once it has changed or moved."""
    return [bytes(each)[:SMALL].partition(b",")[0] for each in items]
