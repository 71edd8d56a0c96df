"""Sends a style sheet with all that it imports, which a browser would fetch only after reading it."""

import re

from campaigns.web.static_files import contents, imported_by, versioned_prefix

_IMPORT = re.compile(rb"""^@import (?:url\()?"([\w./-]+)"\)?;""", re.MULTILINE)
_ADDRESS = re.compile(rb"""url\((["']?)(?![/#]|\w+:)([^"')]+)\1\)""")


def joined(name: str, importers: tuple[str, ...] = ()) -> bytes:
    """A sheet with any other kind of import is left as it is, since imports must come before all rules."""
    sheet = contents()[name]
    imports = [imported_by(name, each) for each in _IMPORT.findall(sheet)]
    if not all(each in contents() and each not in (name, *importers) for each in imports):
        return sheet
    parts = [joined(each, (name, *importers)) for each in imports]
    own = _IMPORT.sub(b"", sheet)
    if importers:
        own = _ADDRESS.sub(lambda found: b'url("%b")' % _address(name, found[2]), own)
    whole = b"".join([*parts, own])
    return sheet if b"@import" in whole else whole


def _address(sheet: str, target: bytes) -> bytes:
    return (versioned_prefix() + imported_by(sheet, target)).encode()
