"""The static files as this process found them, and the addresses that pages give for them."""

import hashlib
import json
import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.utils.encoding import filepath_to_uri

IMPORT = re.compile(rb"""^(?:import|export)\b(?:[^;"']*\bfrom)?\s*["']([^"']+)["']""", re.MULTILINE)


def folders() -> list[str]:
    """Django's order, reversed: of two files with one name, the later wins."""
    return finders.find("", find_all=True)[::-1]


@cache
def contents() -> dict[str, bytes]:
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for folder in folders()
        for file in Path(folder).rglob("*")
        if file.is_file()
    }


@cache
def versioned_prefix() -> str:
    """One version covers all the files, so a relative import never leads into another release."""
    digest = hashlib.sha256()
    for name, content in sorted(contents().items()):
        digest.update(f"{name!r} {len(content)}".encode() + content)
    return f"{settings.STATIC_URL}{digest.hexdigest()[:12]}/"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # While debugging, an edit should show without a restart.
        prefix = settings.STATIC_URL if settings.DEBUG else versioned_prefix()
        return f"{prefix}{filepath_to_uri(name)}"


@cache
def import_map() -> str:
    """Sends an import of a plain address to the page's own version, so that no module is loaded twice."""
    prefix = VersionedStorage().url("")
    return json.dumps({"imports": {settings.STATIC_URL: prefix, prefix: prefix}})


def imported_by(module: str, target: bytes) -> str:
    address = posixpath.join(settings.STATIC_URL, posixpath.dirname(module), target.decode())
    return posixpath.normpath(address).removeprefix(settings.STATIC_URL)


@cache
def with_imports(*modules: str) -> list[str]:
    """The modules, each followed by all that it imports, directly or not."""
    found: list[str] = []

    def follow(name: str) -> None:
        if name in found or name not in contents():
            return
        found.append(name)
        for target in IMPORT.findall(contents()[name]):
            follow(imported_by(name, target))

    for module in modules:
        follow(module)
    return found
