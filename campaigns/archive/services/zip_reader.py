"""Opens a zip that may be anything, and finds an archive in it or says why there is none."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from struct import error as BadHeader
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from campaigns.archive.services.manifest import FORMAT, MANIFEST, Manifest, NewerArchive, attached_to, file_of
from campaigns.archive.services.time_limit import TimeLimit
from campaigns.declarations.archive import BadArchive, plan
from campaigns.kernel.refusal import TooLarge
from campaigns.models import Campaign

MB = 1024 * 1024
UPLOAD_BYTES = 100 * MB
UNPACKED_BYTES = 1024 * MB
LINE_BYTES = 4 * MB
FILE_BYTES = 20 * MB


class _BoundedReads:
    """Limits each read, since `zipfile` loads a zip's whole list of files and makes an object of each."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > LINE_BYTES:
            raise BadArchive("This zip lists far more files than an archive has.", "not_an_archive")
        return self._file.read(LINE_BYTES if size < 0 else size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@contextmanager
def unzipping(what: str, advice: str = "Download the archive again.") -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise BadArchive(f"{what} cannot be read as UTF-8. {advice}") from None
    except (BadZipFile, BadHeader, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError):
        raise BadArchive(f"{what} is damaged or cut short. {advice}") from None


def open_zip(file: IO[bytes], choose: str) -> ZipFile:
    """`choose` says which file was wanted. Call it while `unzipping`."""
    file.seek(0, os.SEEK_SET)
    if (start := file.read(2)) != b"PK":
        raise BadArchive(f"This file {'is not a zip' if start else 'is empty'}. {choose}", "not_an_archive")
    bounded: Any = _BoundedReads(file)
    return ZipFile(bounded)


def open_entry(zipped: ZipFile, entry: ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise BadArchive("This zip has a password. Zip it again without one.", "not_an_archive")
    # Python unpacks the other methods with no bound on memory.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadArchive("This zip has an unusual compression. Zip it again with Deflate.", "not_an_archive")
    return zipped.open(entry)


def read_entry(zipped: ZipFile, entry: ZipInfo) -> bytes:
    """No more than the size that the zip gives for it, which the caller has checked."""
    with open_entry(zipped, entry) as file:
        return b"".join(iter(partial(file.read, MB), b""))


class ArchiveZip:
    """Once it is open, every file of rows in it has the checksum and the number of rows that it should."""

    def __init__(self, file: IO[bytes], most_bytes: int | None, time_limit: TimeLimit) -> None:
        self.time_limit = time_limit
        with unzipping("This zip"):
            self._zip = open_zip(file, "Choose the .zip that an export gave you.")
        self._entries = _entries_beside_manifest(self._zip.infolist())
        if most_bytes and sum(each.file_size for each in self._entries.values()) > most_bytes:
            raise TooLarge(
                f"An upload may unpack to {most_bytes / UNPACKED_BYTES:g} GB at most. "
                "The server's operator can bring in a larger one with `wicked-table import`."
            )
        self.manifest = self._read_manifest()
        self._check_contents()

    def _entry(self, name: str) -> ZipInfo:
        if (entry := self._entries.get(name)) is None:
            raise BadArchive(f"The archive's {name} is missing.")
        return entry

    def _open(self, name: str) -> IO[str]:
        return TextIOWrapper(open_entry(self._zip, self._entry(name)), "utf-8-sig")

    def attached(self, label: str, number: int) -> bytes:
        """The file that belongs to a row."""
        if (entry := self._entry(name := attached_to(label, number))).file_size > FILE_BYTES:
            raise TooLarge(f"A file in an archive may be {FILE_BYTES // MB} MB at most.")
        with unzipping(name):
            return read_entry(self._zip, entry)

    def _read_manifest(self) -> Manifest:
        with unzipping(MANIFEST), self._open(MANIFEST) as file:
            raw = file.read(MB)
        try:
            plain = msgspec.json.decode(raw, type=dict[str, Any])
            if type(version := plain.get("format")) is int and version > FORMAT:
                raise NewerArchive(f"its format is {version}, and this server reads up to {FORMAT}")
            manifest = msgspec.convert(plain, Manifest)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadArchive(f"{MANIFEST} cannot be read as JSON: {error}.") from None
        if manifest.format < 1:
            raise BadArchive(f"There is no archive format {manifest.format}.")
        return manifest

    def _check_contents(self) -> None:
        counts, known = self.manifest.rows, {kept.label: kept for kept in plan().values()}
        if unknown := counts.keys() - known.keys():
            raise NewerArchive(f"it holds “{min(unknown)[:60]}”, which this server does not have")
        if counts.get(plan()[Campaign].label) != 1:
            raise BadArchive("An archive holds exactly one campaign.")
        for label, kept in known.items():
            if label not in counts and file_of(label) in self._entries:
                raise BadArchive(f"{MANIFEST} does not list {file_of(label)}.")
            if kept.most and counts.get(label, 0) > kept.most:
                raise TooLarge(
                    f"A campaign may have {kept.most:,} {kept.model._meta.verbose_name_plural} at most."
                )
        for label, count in counts.items():
            if (found := sum(1 for _ in self.lines(label))) != count:
                raise BadArchive(f"{file_of(label)} has {found:,} rows, where it should have {count:,}.")

    def lines(self, label: str) -> Iterator[bytes]:
        """The lines of a model's file, without any blank ones that an editor added."""
        name, count = file_of(label), self.manifest.rows.get(label, 0)
        if label not in self.manifest.rows:
            return
        with unzipping(name), self._open(name) as file:
            for seen, text in enumerate(iter(partial(file.readline, LINE_BYTES + 1), ""), 1):
                self.time_limit.check()
                if len(line := text.encode()) > LINE_BYTES:
                    raise TooLarge(
                        f"A row may be {LINE_BYTES // MB} MB at most, and one in {name} is larger."
                    )
                if seen > 3 * count + 100:
                    raise BadArchive(f"{name} has many more lines than the {count:,} that it should have.")
                if line.strip():
                    yield line


def _entries_beside_manifest(listed: list[ZipInfo]) -> dict[str, ZipInfo]:
    """A desktop that zips an unpacked archive again puts it in a folder, and adds files of its own."""
    named = [(each.filename.replace("\\", "/"), each) for each in listed]
    named = [(name, each) for name, each in named if "__MACOSX" not in name.split("/")]
    tops = [name.removesuffix(MANIFEST) for name, _ in named if name.rpartition("/")[2] == MANIFEST]
    if len(tops) > 1:
        raise BadArchive("This zip holds several archives. Import them one at a time.", "not_an_archive")
    if not tops:
        inner = any(name.lower().endswith(".zip") for name, _ in named)
        hint = "It holds another zip: unpack it, and import that." if inner else f"It has no {MANIFEST}."
        raise BadArchive(f"This zip is not a campaign's archive. {hint}", "not_an_archive")
    inside = [(name.removeprefix(tops[0]), each) for name, each in named if name.startswith(tops[0])]
    if len(entries := dict(inside)) < len(inside):
        raise BadArchive("This zip holds two files of the same name.")
    return entries
