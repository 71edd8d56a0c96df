"""Sends each folder's JavaScript modules as one file, since over HTTP/1.1 a browser fetches six at a time.

They lose their JSDoc and name their imports in full. `campaigns/site/unpack.js` makes modules of them again.
"""

import json
import posixpath
import re
from functools import cache

from campaigns.web.static_files import IMPORT, contents, imported_by

PACK = "modules.pack.js"
_JSDOC = rb"/\*\*(?:[^*]|\*(?!/))*\*/"
_ANY_JSDOC = re.compile(_JSDOC)
_JSDOC_LINES = re.compile(rb"^ *%b$" % _JSDOC, re.MULTILINE)
_NEEDS_ITS_ADDRESS = re.compile(rb"""\bimport\s*(?:\(|\.meta\b(?!\.url\b))|\b(?:import|from)\s*["'][./]""")


@cache
def packed_source(name: str) -> str | None:
    """None for a module that must come from its own address, such as one that imports as it runs."""

    def with_full_name(found: re.Match[bytes]) -> bytes:
        target = imported_by(name, found[1])
        if target not in contents():
            return found[0]
        return found[0][: found.start(1) - found.start()] + f"~/{target}".encode() + found[0][-1:]

    # Its lines keep their numbers, for whoever reads an error.
    source = _JSDOC_LINES.sub(lambda found: b"\n" * found[0].count(b"\n"), contents()[name])
    source = IMPORT.sub(with_full_name, source)
    return None if _NEEDS_ITS_ADDRESS.search(_ANY_JSDOC.sub(b"", source)) else source.decode(errors="replace")


def pack_of(module: str) -> str:
    return posixpath.join(posixpath.dirname(module), PACK)


@cache
def modules_by_pack() -> dict[str, list[str]]:
    packs: dict[str, list[str]] = {}
    for name in sorted(contents()):
        if name.endswith(".js"):
            packs.setdefault(pack_of(name), []).append(name)
    return packs


def pack(name: str) -> bytes:
    sources = {each: source for each in modules_by_pack()[name] if (source := packed_source(each))}
    return (
        f"Object.assign((self.packedModules ??= {{}}), {json.dumps(sources, ensure_ascii=False)});".encode()
    )
