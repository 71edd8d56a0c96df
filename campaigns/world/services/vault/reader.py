"""Sorts the files of a zip into notes, pictures and what cannot be imported. It reads no database."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipInfo

from msgspec import Struct

from campaigns.archive.services import zip_reader
from campaigns.archive.services.manifest import MANIFEST
from campaigns.archive.services.zip_reader import MB
from campaigns.declarations.archive import BadArchive
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import TooLarge
from campaigns.kernel.text_files import UNICODE, decode
from campaigns.world.models.images import NAME_LENGTH
from campaigns.world.services import image_codec
from campaigns.world.services.images import ENDINGS

NOTE_ENDINGS = (".md", ".markdown", ".txt")
NOTE_BYTES = MB
"""More than the longest page takes in any encoding."""
ALL_NOTES_BYTES = 100 * MB
"""The notes are held in memory together."""
_ASIAN = ("cp932", "gb18030", "cp949", "big5hkscs")
NOTE_ENCODINGS = (*UNICODE, *(f"cp{page}" for page in range(1250, 1258)), *_ASIAN)
NAME_ENCODINGS = ("utf-8", "cp437", "cp850", "cp852", "cp866", "cp737", "cp857", *_ASIAN)
"""Windows names a zip's files in the code pages of DOS."""
_CONTROLS = re.compile(r"[\0-\x1f]")
UTF8_FLAG = 0x800
_PICTURES = (*ENDINGS, ".svg", ".heic", ".heif", ".tif", ".tiff")
"""With those that are refused, since the decoder says why."""
NOT_TEXT = "It is not text, or it is damaged. Save it as UTF-8."
GUESSED = "It is not in UTF-8, so its encoding was guessed. If its accents are wrong, save it as UTF-8."
_ADVICE = "Zip the folder again."


class FileRemark(Struct):
    file: str
    """Its path in the zip."""
    message: str


class VaultZip:
    """Once it is open, every note and picture in it has the checksum that it should."""

    def __init__(self, file: IO[bytes]) -> None:
        self.notes: dict[str, str] = {}
        """The text of each, by its path in the vault."""
        self.pictures: dict[str, ZipInfo] = {}
        self.problems: list[FileRemark] = []
        self.remarks: list[FileRemark] = []
        self.in_zip: dict[str, str] = {}
        """For each path in the vault, its path in the zip."""
        with zip_reader.unzipping("This zip", _ADVICE):
            self._zip = zip_reader.open_zip(file, "Zip the folder that holds your notes, and choose that.")
            entries = [each for each in self._zip.infolist() if not each.filename.endswith(("/", "\\"))]
            names = _names(entries)
        _require_vault(names)
        top, taken = _top_folder(names.values()), set()
        self.top = "" if any(".obsidian" in _parts(name) for name in names.values()) else top
        """The folder round the files, if it may be either the vault itself or one of its folders."""
        for entry, name in names.items():
            path = name.removeprefix(top)
            if problem := _unfit(name, entry):
                self.problems.append(FileRemark(name, problem))
            elif name_key(path) in taken:
                self.problems.append(FileRemark(name, "Another file in this folder has the same name."))
            else:
                taken.add(name_key(path))
                self.in_zip[path], data = name, self.read(entry)
                if name_key(name).endswith(NOTE_ENDINGS):
                    self._add_note(path, data)
                else:
                    self.pictures[path] = entry

    def read(self, entry: ZipInfo) -> bytes:
        with zip_reader.unzipping(f"“{entry.filename[-200:]}” in this zip", _ADVICE):
            return zip_reader.read_entry(self._zip, entry)

    def keep_top(self) -> None:
        """Makes the folder round the files a part of their paths."""
        self.notes = {self.top + path: text for path, text in self.notes.items()}
        self.pictures = {self.top + path: entry for path, entry in self.pictures.items()}
        self.in_zip = {self.top + path: name for path, name in self.in_zip.items()}

    def leave_out(self, path: str, why: str) -> None:
        self.problems.append(FileRemark(self.in_zip[path], why))

    def remark(self, path: str, message: str) -> None:
        self.remarks.append(FileRemark(self.in_zip[path], message))

    def _add_note(self, path: str, data: bytes) -> None:
        try:
            text, encoding = decode(data, NOTE_ENCODINGS)
        except UnicodeError:
            return self.leave_out(path, NOT_TEXT)
        if "\0" in text:
            return self.leave_out(path, NOT_TEXT)
        if text.startswith("{\\rtf"):
            return self.leave_out(path, "It is Rich Text, and not Markdown. Save it as plain text.")
        if encoding not in UNICODE and not text.isascii():
            self.remark(path, GUESSED)
        self.notes[path] = text
        return None


def _require_vault(names: dict[ZipInfo, str]) -> None:
    if any(name.rpartition("/")[2] == MANIFEST for name in names.values()):
        raise BadArchive("This is a whole campaign's archive. Import it from your home page.", "not_a_vault")
    if not names:
        raise BadArchive("This zip is empty.", "not_a_vault")
    if sum(each.file_size for each in names) > zip_reader.UNPACKED_BYTES:
        raise TooLarge(f"An upload may unpack to {zip_reader.UNPACKED_BYTES // (1024 * MB)} GB at most.")
    notes = (each for each, name in names.items() if name_key(name).endswith(NOTE_ENDINGS))
    if sum(each.file_size for each in notes if not _unfit(names[each], each)) > ALL_NOTES_BYTES:
        raise TooLarge(f"The notes in a zip may come to {ALL_NOTES_BYTES // MB} MB. Import them in parts.")


def _parts(name: str) -> list[str]:
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]


def _unfit(name: str, entry: ZipInfo) -> str:
    """Why a file is not imported, if its name or size says so."""
    parts, ending = _parts(name), name_key(PurePosixPath(name).suffix)
    if "__MACOSX" in parts or parts[-1:] in (["Thumbs.db"], ["desktop.ini"], [".DS_Store"]):
        return "The computer added it for its own use."
    if ".obsidian" in parts:
        return "It is one of Obsidian's settings or plug-ins."
    if ".." in parts:
        return "Its path leads out of the vault."
    if any(part.startswith(".") for part in parts):
        return "It is hidden, or in a hidden folder."
    if len(name) > NAME_LENGTH:
        return f"Its path is longer than {NAME_LENGTH} characters."
    if ending in NOTE_ENDINGS:
        return "It is far longer than a page may be. Split it up." if entry.file_size > NOTE_BYTES else ""
    if ending in _PICTURES:
        return image_codec.TOO_HEAVY if entry.file_size > image_codec.MOST_BYTES else ""
    if ending == ".zip":
        return "It is another zip. Unpack it, and import that."
    return "It is neither a Markdown note nor a picture."


def _names(entries: list[ZipInfo]) -> dict[ZipInfo, str]:
    """Those whose encoding the zip does not give are read together, as the lines of one text."""
    names = {each: _CONTROLS.sub(" ", each.orig_filename) for each in entries}
    if unflagged := [each for each in entries if not each.flag_bits & UTF8_FLAG]:
        # This undoes what `zipfile` assumed.
        data = "\n".join(names[each] for each in unflagged).encode("cp437")
        names |= zip(unflagged, decode(data, NAME_ENCODINGS).text.split("\n"), strict=True)
    return {each: "/".join(_parts(unicodedata.normalize("NFC", one_line(names[each])))) for each in entries}


def _top_folder(names: Iterable[str]) -> str:
    """The folder round the vault, if its folder was zipped and not its contents."""
    own = [name for name in names if "__MACOSX" not in _parts(name) and name != ".DS_Store"]
    marked = {name.partition(".obsidian/")[0] for name in own if ".obsidian" in _parts(name)[:-1]}
    for tops in (marked, {"".join(name.partition("/")[:2]) if "/" in name else "" for name in own}):
        if len(tops) == 1 and all(name.startswith(min(tops)) for name in own):
            return min(tops)
    return ""
