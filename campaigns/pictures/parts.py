"""Reads the parts in `art/`, finds one by a name's words, and fills in its colours."""

import hashlib
import re
import tomllib
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import TypeVar

import msgspec
from msgspec import Struct

from campaigns.kernel.names import name_key

ART = Path(__file__).parent / "art"
INK = "#21140a"
WHITE = "#fff8e6"
COLOURS = {
    "ink": INK,
    "white": WHITE,
    "gold": "#f4b03e",
    "red": "#d8402f",
    "pink": "#f29a9a",
    "bone": "#f4e0b8",
    "wood": "#8a5a2e",
    "steel": "#b4bfca",
    "iron": "#66717f",
}

Layer = tuple[str | tuple[str, ...], ...]
"""Pieces of SVG from back to front. Of a list within it, one is picked."""


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    words: str = ""
    """A name with one of these in it gets this part. A hyphen joins the words of a phrase."""


AnyPart = TypeVar("AnyPart", bound=Part)
Choice = TypeVar("Choice")


def read_parts(name: str, kind: type[AnyPart]) -> dict[str, AnyPart]:
    tables = tomllib.loads((ART / f"{name}.toml").read_text(encoding="utf-8"))
    return {key: msgspec.convert(table, kind) for key, table in tables.items()}


@cache
def edition() -> str:
    """It is in every address, so that browsers may keep a picture for good and still get new art."""
    files = sorted([*ART.glob("*.toml"), *ART.parent.glob("*.py")])
    return f"{zlib.crc32(b''.join(each.read_bytes() for each in files)) % 16**4:04x}"


def named_in(name: str, parts: Mapping[str, Part]) -> str | None:
    """The longest phrase wins, and then the last word: a Giant Spider is a spider, and no giant."""
    said = "-{}-".format("-".join(re.findall(r"[^\W_]+", name_key(name))))
    found = [
        (word.count("-"), place, key)
        for key, part in parts.items()
        for word in part.words.split()
        if (place := max(said.rfind(f"-{word}-"), said.rfind(f"-{word}s-"))) >= 0
    ]
    return max(found)[-1] if found else None


def digest(*words: object) -> str:
    return hashlib.sha256(repr(words).encode()).hexdigest()


def pick(choices: Sequence[Choice], *seed: object) -> Choice:
    return choices[int(digest(*seed), 16) % len(choices)]


def picked(layer: Layer, *seed: object) -> str:
    return "".join(each if isinstance(each, str) else pick(each, *seed, n) for n, each in enumerate(layer))


def placed(pieces: str, transform: str) -> str:
    return f'<g transform="{transform}">{pieces}</g>' if pieces and transform else pieces


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(ours + (theirs - ours) * share) for ours, theirs in pairs).hex()


def svg(pieces: str, colours: Mapping[str, str]) -> str:
    drawing = Template(re.sub(r">\s+<", "><", pieces)).substitute(COLOURS, **colours)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" fill="none" '
        f'stroke-width="3" stroke-linecap="round" stroke-linejoin="round">{drawing}</svg>'
    )
