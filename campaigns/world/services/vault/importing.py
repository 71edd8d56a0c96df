"""Brings a vault's notes and pictures into a campaign.

They go in by many short transactions, so that every table plays on. An import that is cut off is finished by
sending the same zip again.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from campaigns import access
from campaigns.archive.services.time_limit import UPLOAD_MINUTES
from campaigns.kernel import Refusal
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import clean, one_line
from campaigns.locks import exclusive, lock_campaign
from campaigns.models import Member, Role
from campaigns.world.models import Image, NameRole, Page, PageName, Pin
from campaigns.world.services import image_codec, images, names, threads
from campaigns.world.services.drafts import Draft
from campaigns.world.services.pages import write_drafts
from campaigns.world.services.vault.notes import Note, Stamp, text_digest
from campaigns.world.services.vault.planning import CHANGED_HERE, NoteChange, Plan, PlannedNote, plan_import
from campaigns.world.services.vault.reader import FileRemark, VaultZip

NOTES_AT_ONCE = 5
LONGEST_REST = 0.12
"""In seconds. SQLite lets no more than a tenth of one pass between tries."""
OUT_OF_TIME = f"An import may take {UPLOAD_MINUTES} minutes. Send the same zip again to bring in the rest."


class ImportedNote(Struct):
    file: str
    title: str
    kind: str
    change: NoteChange


class VaultReport(Struct):
    """Every file in the zip is counted in `pages` or `images`, or else listed in `problems`."""

    pages: int
    """The notes that are now pages, with those that were already."""
    images: int
    """Likewise."""
    problems: list[FileRemark]
    """The files that were left out."""
    remarks: list[FileRemark]
    """About files that were imported."""
    notes: list[ImportedNote]
    new_images: int


class VaultProgress(Struct):
    """In files. Both are 0 unless an import of yours is running and has checked its zip."""

    done: int = 0
    total: int = 0


def _progress_key(member: Member) -> str:
    return f"vault-progress:{member.pk}"


def progress_of(member: Member) -> VaultProgress:
    return VaultProgress(*cache.get(_progress_key(member), ()))


def preview(member: Member, file: IO[bytes], secret: bool) -> VaultReport:
    access.require(member, Role.PLAYER)
    vault = VaultZip(file)
    plan = plan_import(member, vault, secret)
    return _report(vault, plan.notes, len(plan.pictures), Counter(plan.pictures.values())[None])


def import_vault(member: Member, file: IO[bytes], secret: bool) -> VaultReport:
    access.require(member, Role.PLAYER)
    vault = VaultZip(file)
    # Two imports at once would each find that a note is new.
    with exclusive(f"vault {member.campaign_id}"):
        try:
            return _Import(member, vault, plan_import(member, vault, secret)).run()
        finally:
            cache.delete(_progress_key(member))


def _report(vault: VaultZip, notes: list[PlannedNote], pictures: int, new_pictures: int) -> VaultReport:
    listed = [
        ImportedNote(vault.in_zip[note.file], note.title, note.kind, change) for note, change, *_ in notes
    ]
    return VaultReport(len(notes), pictures, vault.problems, vault.remarks, listed, new_pictures)


@contextmanager
def _taking_turns() -> Iterator[None]:
    """A transaction, and then a rest.

    SQLite keeps no queue for its write lock. Whoever waits tries again, ever more rarely, so a table gets in
    only if the lock stays free for about as long as it was held.
    """
    began = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(min(time.monotonic() - began, LONGEST_REST))


class _Import:
    def __init__(self, member: Member, vault: VaultZip, plan: Plan) -> None:
        self.member, self.vault, self.plan = member, vault, plan
        self.until = time.monotonic() + 60 * UPLOAD_MINUTES
        self.done = 0
        self.keys = set(Page.objects.filter(campaign=member.campaign_id).values_list("key", flat=True))
        self.pictures: dict[str, list[Image]] = {}
        """By basename."""
        self.all_pictures: set[Image] = set()
        self.new_pictures: list[Image] = []
        self.written: list[PlannedNote] = []

    def run(self) -> VaultReport:
        for path, image in self.plan.pictures.items():
            if self._goes_on(path):
                self._add_picture(path, image)
        notes = self.plan.notes
        for start in range(0, len(notes), NOTES_AT_ONCE):
            self._write(
                [each for each in notes[start : start + NOTES_AT_ONCE] if self._goes_on(each.note.file)]
            )
        stamped = {note.stamp.id: page for note, _, page, _ in self.written[::-1] if note.stamp and page}
        for note, change, page, _ in self.written:
            stamp = note.stamp
            if (
                page
                and change == NoteChange.NEW
                and stamp
                and (stamp.settlement or stamp.pins or stamp.former_names)
            ):
                with _taking_turns():
                    self._follow_stamp(stamp, page, stamped)
        return _report(
            self.vault, self.written, sum(map(len, self.pictures.values())), len(self.new_pictures)
        )

    def _goes_on(self, file: str) -> bool:
        total = len(self.plan.notes) + len(self.plan.pictures)
        cache.set(_progress_key(self.member), (self.done, total), 60)
        self.done += 1
        if late := time.monotonic() > self.until:
            self.vault.leave_out(file, OUT_OF_TIME)
        return not late

    def _add_picture(self, path: str, image: Image | None) -> None:
        if image is None:
            data = self.vault.read(self.vault.pictures[path])
            try:
                encoded = image_codec.encode(data)
                with _taking_turns():
                    image = images.store(self.member, path, data, encoded)
            except Refusal as refusal:
                return self.vault.leave_out(path, refusal.message)
            self.new_pictures.append(image)
        self.all_pictures.add(image)
        return self.pictures.setdefault(image.basename, []).append(image)

    def _write(self, batch: list[PlannedNote]) -> None:
        self.written += [each for each in batch if not self._needs_writing(each)]
        if not (drafts := [(each, self._draft(each)) for each in batch if self._needs_writing(each)]):
            return
        with _taking_turns():
            lock_campaign(self.member.campaign_id)
            drafts = [(each, draft) for each, draft in drafts if self._still_fits(each)]
            try:
                pages = write_drafts(self.member, [draft for _, draft in drafts])
            except Refusal as refusal:
                for each, _ in drafts:
                    self.vault.leave_out(each.note.file, refusal.message)
            else:
                self.written += [
                    each._replace(page=page) for (each, _), page in zip(drafts, pages, strict=True)
                ]

    def _needs_writing(self, planned: PlannedNote) -> bool:
        """An unchanged note may have moved, or been waiting for a picture that has now come."""
        note, change, page, may_write = planned
        if page is None or change != NoteChange.UNCHANGED:
            return True
        return may_write and (page.path != note.path or bool(self.new_pictures))

    def _still_fits(self, planned: PlannedNote) -> bool:
        """Its page may have been edited since the plan was made."""
        note, page = planned.note, planned.page
        if page and not Page.objects.filter(pk=page.pk, updated_at=page.updated_at).exists():
            self.vault.leave_out(note.file, CHANGED_HERE)
            return False
        return True

    def _draft(self, planned: PlannedNote) -> Draft:
        note, change, page, _ = planned
        fields: dict[str, Any] = {"path": note.path}
        if change != NoteChange.UNCHANGED:
            fields |= {"aliases": note.aliases, "front_matter": note.front_matter, "body": note.body}
            fields["imported"] = text_digest(note)
        if change == NoteChange.NEW:
            fields |= {"title": note.title, "kind": note.kind, "secret": note.secret}
        draft = Draft(page, **fields)
        draft.came_with = self.all_pictures
        # With the key that it was exported under, the next import finds it even after a rename.
        if page is None and note.stamp and note.stamp.id not in self.keys:
            draft.fields["key"] = note.stamp.id
            self.keys.add(note.stamp.id)
        # Most vaults give a person or a place its picture only by showing it.
        wanted = [*note.pictures, *([] if note.stamp else draft.outline.files[:1])]
        picture = next(filter(None, (self._picture(name, note) for name in wanted)), None)
        if picture and (page is None or (page.picture_id is None and picture in self.new_pictures)):
            draft.fields["picture"] = picture
        for former, file in note.files_by_id.items():
            if (image := self._picture(file, note)) and former not in image.ids:
                images.add_id(image, former)
                image.save(update_fields=["ids"])
        return draft

    def _picture(self, name: str, note: Note) -> Image | None:
        namesakes = self.pictures.get(images.basename_of(name), ())
        return images.match(name, [each for each in namesakes if images.fits(name, each)], note.path)

    def _follow_stamp(self, stamp: Stamp, page: Page, stamped: dict[str, Page]) -> None:
        if page.is_open and clean(stamp.settlement):
            threads.settle(self.member, page, stamp.settlement)
        pins = (
            Pin(page=page, target=stamped[to], x=pin.x, y=pin.y)
            for pin in stamp.pins
            if (to := pin.to) in stamped
        )
        Pin.objects.bulk_create(pins)
        former = {
            "campaign": self.member.campaign,
            "page": page,
            "role": NameRole.ALIAS,
            "until": timezone.now(),
        }
        PageName.objects.bulk_create(
            names.fill_keys(PageName(words=one_line(each), **former))
            for each in stamp.former_names
            if name_key(each)
        )
