"""Works out what importing a vault would do, and changes nothing."""

from collections import defaultdict
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from campaigns.kernel import Refusal
from campaigns.kernel.names import name_key
from campaigns.models import Member
from campaigns.world.models import Image, Page
from campaigns.world.models.pages import MOST_PAGES
from campaigns.world.services import image_codec, images
from campaigns.world.services.image_access import visible_images
from campaigns.world.services.vault.front_matter import properties_of
from campaigns.world.services.vault.notes import Note, names_a_kind, read_note, text_digest
from campaigns.world.services.vault.reader import VaultZip
from campaigns.world.services.visibility import visible_pages

CHANGED_HERE = "Its page has been changed here too, and is left as it is. Copy over what you want by hand."


class NoteChange(StrEnum):
    NEW = "new"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Known(NamedTuple):
    """A page that the campaign has, without its text."""

    page: Page
    digest: str


class PlannedNote(NamedTuple):
    note: Note
    change: NoteChange
    page: Page | None = None
    may_write: bool = True


class Plan(NamedTuple):
    notes: list[PlannedNote]
    pictures: dict[str, Image | None]
    """By path: the same picture, if the campaign has it already."""


def plan_import(member: Member, vault: VaultZip, secret: bool) -> Plan:
    """Whatever it leaves out, it adds to the vault's problems."""
    notes, known = [], _known_pages(member)
    if vault.top and _is_a_folder(vault, known):
        vault.keep_top()
    for file, text in vault.notes.items():
        try:
            note = read_note(file, text)
            notes.append(note._replace(secret=note.secret or secret))
        except Refusal as refusal:
            vault.leave_out(file, refusal.message)
    # A copy of an exported note has its stamp too, and must not take its page.
    notes.sort(key=lambda note: bool(note.stamp and not note.stamp.is_of(note.file)))
    pages = _pair(notes, known)
    planned = [each for note in notes if (each := _decide(member, vault, note, pages.get(note.file)))]
    if (total := len(known) + sum(each.page is None for each in planned)) > MOST_PAGES:
        said = f"A campaign may have {MOST_PAGES:,} pages at most, and this would make {total:,}."
        raise Refusal("too_many_pages", f"{said} Nothing was imported.", status=409)
    # The blank page of a character or an NPC does not count, since a note of its name fills it in.
    written = {
        name_key(page.title) for page, digest in known if not page.path and digest != text_digest(Page())
    }
    for each in planned:
        if each.note.secret and not secret and each.page is None:
            vault.remark(each.note.file, "It is marked as secret, so only you will see its page.")
        if not each.note.secret and _has_a_secret(each.note):
            vault.remark(
                each.note.file, "Everyone will read its property “secret”. Only “true” hides a page."
            )
        if each.page is None and name_key(each.note.title) in written:
            vault.remark(each.note.file, "A page that was written here has the same title. Both are kept.")
    return Plan(planned, _plan_pictures(member, vault))


def _has_a_secret(note: Note) -> bool:
    found = (each for each in properties_of(note.front_matter) if name_key(each.name) == "secret")
    return any(name_key(each.shown()) not in ("", "false", "no") for each in found)


def _known_pages(member: Member) -> list[Known]:
    known = []
    rows = visible_pages(member).defer(None).defer("words", "search_terms", "summary").order_by("pk")
    for page in rows.iterator(100):
        known.append(Known(page, text_digest(page)))
        # Ten thousand bodies would not fit in memory. Django reads a deleted field again if it is wanted.
        del page.body, page.front_matter
    return known


def _is_a_folder(vault: VaultZip, known: list[Known]) -> bool:
    """Whether the zip holds one folder of a vault, whose notes must not replace namesakes in another."""
    by_path = {name_key(each.page.path): each.page for each in known}
    seen_before = any(path.startswith(name_key(vault.top)) for path in by_path)
    if seen_before or not vault.notes or names_a_kind(vault.top):
        return True
    clashes = {file: page for file in vault.notes if (page := by_path.get(name_key(file.rpartition(".")[0])))}
    for file, page in clashes.items():
        with suppress(Refusal):
            if (note := read_note(file, vault.notes[file])).body and text_digest(note) == page.imported:
                return False
    return 0 < 2 * len(clashes) <= len(vault.notes)


def _pair(notes: list[Note], known: list[Known]) -> dict[str, Known]:
    """Each note's page, by the surest sign that it has one. No page goes to two notes."""
    by_title, by_path = defaultdict(list), defaultdict(list)
    by_key = {each.page.key: [each] for each in known}
    for each in known:
        by_title[name_key(each.page.title)].append(each)
        by_path[name_key(each.page.path)].append(each)

    def stamped(note: Note) -> list[Known]:
        return by_key.get(note.stamp.id, []) if note.stamp else []

    def in_place(note: Note) -> list[Known]:
        return by_path[name_key(note.path)] if note.path else []

    def moved(note: Note) -> list[Known]:
        digest = text_digest(note)
        return [
            each for each in by_title[name_key(note.title)] if digest in (each.digest, each.page.imported)
        ]

    paired: dict[str, Known] = {}
    taken = set()
    for sign in (stamped, in_place, moved):
        for note in (each for each in notes if each.file not in paired):
            if found := next((each for each in sign(note) if each.page.pk not in taken), None):
                paired[note.file] = found
                taken.add(found.page.pk)
    return paired


def _decide(member: Member, vault: VaultZip, note: Note, known: Known | None) -> PlannedNote | None:
    if known is None:
        return PlannedNote(note, NoteChange.NEW)
    page, digest, barred = known.page, text_digest(note), _barred(member, note, known.page)
    earlier = {page.imported, note.stamp.digest} if note.stamp else {page.imported}
    if digest == known.digest or digest in earlier:
        if digest != known.digest:
            vault.remark(note.file, "Its page has been changed here since, and keeps those changes.")
        if note.secret and not page.secret:
            vault.remark(note.file, "Everyone can read its page already, and an import does not change that.")
        return PlannedNote(note, NoteChange.UNCHANGED, page, may_write=not barred)
    if not barred and known.digest in earlier:
        return PlannedNote(note, NoteChange.UPDATED, page)
    vault.leave_out(note.file, barred or CHANGED_HERE)
    return None


def _barred(member: Member, note: Note, page: Page) -> str:
    if note.secret and not page.secret:
        return "Everyone can read its page, so its changes could not be kept secret."
    if page.author_id not in (None, member.pk) and not note.stamp:
        return "Somebody else imported a note of this name, whose page is left as it is."
    return ""


def _plan_pictures(member: Member, vault: VaultZip) -> dict[str, Image | None]:
    held = list(visible_images(member))
    same = {(each.basename, digest): each for each in held for digest in (each.digest, each.upload_digest)}
    names = {name_key(each.name) for each in held}
    planned = {}
    for path, entry in vault.pictures.items():
        data = vault.read(entry)
        try:
            image_codec.check(data)
        except Refusal as refusal:
            vault.leave_out(path, refusal.message)
            continue
        planned[path] = same.get((images.basename_of(path), images.digest_of(data)))
        if not planned[path] and name_key(path) in names:
            vault.remark(path, "Another picture has this name. Pages that show that one go on showing it.")
    return planned
