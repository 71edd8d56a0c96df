"""Writes the pages and pictures that one member sees as a zip that Obsidian opens."""

from collections import Counter, defaultdict
from collections.abc import Generator
from pathlib import PurePosixPath
from typing import Any
from uuid import UUID
from zipfile import ZIP_STORED, ZipFile

import msgspec

from campaigns.archive.services.exporting import WriteBuffer, undated_entry
from campaigns.kernel.names import name_key
from campaigns.locks import one_read
from campaigns.models import Member
from campaigns.world.models import Page, PageKind, PageLink, PageName
from campaigns.world.services import images
from campaigns.world.services.image_access import visible_images
from campaigns.world.services.pins import visible_pins
from campaigns.world.services.vault.front_matter import join_note, properties_of
from campaigns.world.services.vault.notes import ALIASES, STAMP, Stamp, StampedPin, text_digest, with_files
from campaigns.world.services.visibility import seen_by, visible_pages

_WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


def export_vault(member: Member) -> Generator[bytes, None, None]:
    buffer, taken = WriteBuffer(), Counter[str]()
    with one_read(), ZipFile(buffer, "w") as zipped:
        files: dict[UUID | None, str] = {}
        by_id: dict[str, str] = {}
        for image in visible_images(member).order_by("created_at", "key"):
            name = PurePosixPath(image.name)
            ending = name.suffix if name_key(name.suffix) in images.ENDINGS else ".png"
            files[image.pk] = _place(name.parts[:-1], name.name.removesuffix(ending), ending, taken)
            by_id |= dict.fromkeys(image.ids.split(), files[image.pk])
            zipped.writestr(undated_entry(files[image.pk]), images.file_of(image, "full")[1], ZIP_STORED)
            yield buffer.drain()
        pins, former = _pins(member), _former_names(member)
        pages = visible_pages(member).defer(None).defer("words", "search_terms").order_by("pk")
        for page in pages.iterator(50):
            if page.figure and not (
                page.body or page.aliases or page.front_matter or page.picture_id or page.path
            ):
                continue
            file = _place(PurePosixPath(page.path).parts[:-1], page.title, ".md", taken)
            path = file.removesuffix(".md")
            stamp = Stamp(
                id=page.key,
                digest=text_digest(page),
                file=path,
                kind=PageKind(page.kind),
                title=None if page.title == PurePosixPath(path).name else page.title,
                path=None if page.path == path else page.path,
                secret=page.secret,
                picture=files.get(page.picture_id, ""),
                former_names=former[page.pk][:100],
                settlement=page.settlement,
                pins=pins[page.pk],
            )
            zipped.writestr(undated_entry(file), _note(page, stamp, by_id))
            yield buffer.drain()
    yield buffer.drain()


def _note(page: Page, stamp: Stamp, by_id: dict[str, str]) -> str:
    properties: dict[str, Any] = {}
    if any(name_key(each.name) in ALIASES for each in properties_of(page.front_matter)):
        stamp.aliases = page.aliases
    elif page.aliases:
        properties["aliases"] = page.aliases
    return join_note(
        page.front_matter, properties | {STAMP: msgspec.to_builtins(stamp)}, with_files(page.body, by_id)
    )


def _place(folders: tuple[str, ...], stem: str, ending: str, taken: Counter[str]) -> str:
    """A path that any computer can unpack. A namesake goes in a numbered folder, so links still find it."""
    *inside, name = (_file_name(each) for each in (*folders, stem))
    path = plain = "/".join([*inside, name + ending])
    while taken[name_key(path)]:
        taken[name_key(plain)] += 1
        path = "/".join([*inside, str(taken[name_key(plain)]), name + ending])
    taken[name_key(path)] = 1
    return path


def _file_name(name: str) -> str:
    name = images.safe_name(name) or "Untitled"
    return f"{name}_" if name_key(name) in _WINDOWS_DEVICES else name


def _pins(member: Member) -> dict[int, list[StampedPin]]:
    pins = defaultdict(list)
    for page, to, x, y in visible_pins(member).order_by("pk").values_list("page", "target__key", "x", "y"):
        pins[page].append(StampedPin(to, x, y))
    return pins


def _former_names(member: Member) -> dict[int, list[str]]:
    """Those that links still use. Any other may date from when its page was secret."""
    linked = PageLink.objects.filter(seen_by(member, "page__")).values("key")
    rows = PageName.objects.filter(seen_by(member, "page__"), key__in=linked).exclude(until=None)
    former = defaultdict(list)
    for page, words in rows.order_by("pk").values_list("page", "words"):
        former[page].append(words)
    return former
