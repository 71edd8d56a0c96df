"""Fits choices to the menus of chat programs, which hold few options and short titles."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import Any

import msgspec

from campaigns.kernel.direction import FIRST_STRONG_ISOLATE, POP_ISOLATE
from campaigns.kernel.limits import MENU_OPTIONS, MENU_TITLE
from campaigns.kernel.prose import OPEN

# A noncharacter, like the brackets of a reference, so no player can write it.
_UNCUT = "\ufdd2"
_UNCUT_FIELD = re.compile(
    rb',("(?:x-short-title|short_label)":)"%b([^"\\]*(?:\\.[^"\\]*)*)"' % _UNCUT.encode()
)


def fit_to_menus(choices: list[dict[str, Any]]) -> None:
    """Changes a `oneOf` list in place. Every move makes some, so one that fits is passed over quickly."""
    for each in choices:
        if len(title := each["title"]) > MENU_TITLE or OPEN in title:
            each["x-short-title"] = short_form(title)
    if len(choices) > MENU_OPTIONS:
        for group, size in Counter([each.get("x-group") for each in choices]).items():
            if size > MENU_OPTIONS:
                _split(group, [each for each in choices if each.get("x-group") == group])


def _split(group: str | None, members: list[dict[str, Any]]) -> None:
    parts = math.ceil(len(members) / MENU_OPTIONS)
    for place, each in enumerate(members):
        part = f"{place * parts // len(members) + 1} of {parts}"
        each["x-group"] = f"{group} ({part})" if group else f"Part {part}"


def short_form(title: str) -> str | None:
    """None if the title fits. How long a reference is, only `cut_short_forms` can tell."""
    if OPEN in title:
        return _UNCUT + title
    return _cut(title) if len(title) > MENU_TITLE else None


def cut_short_forms(json: bytes) -> bytes:
    """Once references have been read out, cut each short form, or drop it if its title fits."""
    if _UNCUT.encode() not in json:
        return json
    return _UNCUT_FIELD.sub(lambda found: _cut_field(*found.groups()), json)


@lru_cache(2048)
def _cut_field(name: bytes, escaped: bytes) -> bytes:
    title = msgspec.json.decode(b'"%b"' % escaped, type=str)
    return b"," + name + msgspec.json.encode(_cut(title)) if len(title) > MENU_TITLE else b""


def _cut(title: str) -> str:
    line = " ".join(title.split())
    if len(line) <= MENU_TITLE:
        return line
    kept = line[: MENU_TITLE - 2].rstrip()
    isolated = kept.rfind(FIRST_STRONG_ISOLATE) > kept.rfind(POP_ISOLATE)
    return kept + "…" + POP_ISOLATE * isolated
