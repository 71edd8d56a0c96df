"""Writes the JSON Patch (RFC 6902) that turns one document into another.

The libraries that do this parse both documents whole, and ignore the order of keys, which is that of a
form's fields. This looks only into the parts whose bytes differ, and keeps the order.
"""

from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from operator import eq
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Raw, Struct

Document = Raw | list["Document"] | Mapping[str, "Document"]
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
        return _in_object(old, new)
    if isinstance(old, list) and isinstance(new, list):
        return _in_array(old, new)
    if len(now := _encode(new)) < SMALL:
        return [PatchOperation("replace", "", new)]
    return (_remembered if len(was := _encode(old)) + len(now) < LARGE else _in_json)(was, now)


def _in_json(old: bytes, new: bytes) -> list[PatchOperation]:
    if old[0] == new[0] and new[0] in b"{[":
        take_apart: Callable[[bytes], Any] = fields_of if new.startswith(b"{") else _items
        inner = patch_between(take_apart(old), take_apart(new))
        if len(_encode(inner)) < len(new):
            return inner
    return [PatchOperation("replace", "", Raw(new))]


_remembered = lru_cache(256)(_in_json)
"""Most of what changes for one viewer changes for the others too."""


def _below(path: str, old: Document, new: Document) -> list[PatchOperation]:
    return [PatchOperation(each.op, path + each.path, each.value) for each in patch_between(old, new)]


def _in_object(was: Mapping[str, Document], now: Mapping[str, Document]) -> list[PatchOperation]:
    patch, added = [], []
    if list(was) != list(now):
        # An added key comes last, so every key after it is added again too.
        ahead = iter(was)
        staying = {key: now[key] for key in now if key in ahead}
        patch = [PatchOperation("remove", _path(key)) for key in was if key not in staying]
        added = [PatchOperation("add", _path(key), now[key]) for key in now if key not in staying]
        now = staying
    for key, value in now.items():
        if value != was[key]:
            patch += _below(_path(key), was[key], value)
    return patch + added


def _path(key: str) -> str:
    return "/" + key.replace("~", "~0").replace("/", "~1")


def _in_array(was: list[Document], now: list[Document]) -> list[PatchOperation]:
    start = _equal_at_first(was, now)
    end = _equal_at_first(was[start:][::-1], now[start:][::-1])
    before, after = was[start : len(was) - end], now[start : len(now) - end]
    patch = []
    for old_from, old_to, new_from, new_to in _stretches(before, after):
        left = before[old_from:old_to]
        for offset, item in enumerate(after[new_from:new_to]):
            if offset >= len(left):
                patch.append(PatchOperation("add", f"/{start + new_from + offset}", item))
            elif item != left[offset]:
                patch += _below(f"/{start + new_from + offset}", left[offset], item)
        patch += [PatchOperation("remove", f"/{start + new_to}")] * (len(left) - new_to + new_from)
    return patch


def _equal_at_first(was: list[Document], now: list[Document]) -> int:
    return [*map(eq, was, now), False].index(False)


def _stretches(before: list[Document], after: list[Document]) -> list[tuple[int, int, int, int]]:
    """Where each stretch of the old items begins and ends, and where the one that it becomes does."""
    if len(before) * len(after) <= 1 or (old := _ids(before)) == (new := _ids(after)):
        return [(0, len(before), 0, len(after))]
    return [opcode[1:] for opcode in SequenceMatcher(None, old, new).get_opcodes()]


def _ids(items: list[Document]) -> list[bytes]:
    """An item's first value is nearly always its id, by which it is found once it has changed or moved."""
    return [_encode(each)[:SMALL].partition(b",")[0] for each in items]
