"""Sorts the files of a zip into notes, pictures and what cannot be imported. It reads no database."""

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
from campaigns.kernel.text_files import read_text
from campaigns.world.models.images import NAME_LENGTH
from campaigns.world.services import image_codec
from campaigns.world.services.images import ENDINGS

NOTE_ENDINGS = (".md", ".markdown", ".txt")
NOTE_BYTES = MB
"""More than the longest page takes in any encoding."""
ALL_NOTES_BYTES = 100 * MB
"""The notes are held in memory together."""
WINDOWS_PAGES = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257")
ASIAN_PAGES = ("cp932", "gb18030", "cp949", "big5hkscs")
DOS_PAGES = ("cp850", "cp852", "cp866", "cp737", "cp857")
"""What Windows names a zip's files in."""
UTF8_FLAG = 0x800
_PICTURES = (*ENDINGS, ".svg", ".heic", ".heif", ".tif", ".tiff")
"""With those that are refused, since the decoder says why."""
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
        _require_vault(entries)
        texts = {each: self._text(each) for each in entries if _is_note(each)}
        names = _names(entries, (text for text, _ in texts.values() if text))
        top, taken = _top_folder(names.values()), set()
        for entry, name in names.items():
            path = name.removeprefix(top)
            text, remark = texts.get(entry, (None, ""))
            if problem := _unfit(name, entry) or (remark if text is None else ""):
                self.problems.append(FileRemark(name, problem))
            elif name_key(path) in taken:
                self.problems.append(FileRemark(name, "Another file in this folder has the same name."))
            else:
                taken.add(name_key(path))
                self.in_zip[path] = name
                if text is None:
                    self.read(entry)
                    self.pictures[path] = entry
                else:
                    self.notes[path] = text
                if remark:
                    self.remark(path, remark)

    def read(self, entry: ZipInfo) -> bytes:
        with zip_reader.unzipping(f"“{entry.filename[-200:]}” in this zip", _ADVICE):
            return zip_reader.read_entry(self._zip, entry)

    def leave_out(self, path: str, why: str) -> None:
        self.problems.append(FileRemark(self.in_zip[path], why))

    def remark(self, path: str, message: str) -> None:
        self.remarks.append(FileRemark(self.in_zip[path], message))

    def _text(self, entry: ZipInfo) -> tuple[str | None, str]:
        """With a remark, or else None and the reason."""
        data, remark = self.read(entry), ""
        try:
            try:
                text = read_text(data)
            except UnicodeError:
                text = read_text(data, (*WINDOWS_PAGES, *ASIAN_PAGES))
                remark = "It is not in UTF-8, so its encoding was guessed. Check its accented letters."
        except UnicodeError:
            return None, "It cannot be read as text. Save it as UTF-8."
        if "\0" in text:
            return None, "It is not text, or it is damaged. Save it as UTF-8."
        if text.startswith("{\\rtf"):
            return None, "It is Rich Text, and not Markdown. Save it as plain text."
        return text, remark


def _require_vault(entries: list[ZipInfo]) -> None:
    if any(each.filename.rpartition("/")[2] == MANIFEST for each in entries):
        raise BadArchive("This is a whole campaign's archive. Import it from your home page.", "not_a_vault")
    if not entries:
        raise BadArchive("This zip is empty.", "not_a_vault")
    if sum(each.file_size for each in entries) > zip_reader.UNPACKED_BYTES:
        raise TooLarge(f"An upload may unpack to {zip_reader.UNPACKED_BYTES // (1024 * MB)} GB at most.")
    if sum(each.file_size for each in entries if _is_note(each)) > ALL_NOTES_BYTES:
        raise TooLarge(f"The notes in a zip may come to {ALL_NOTES_BYTES // MB} MB. Import them in parts.")


def _parts(name: str) -> list[str]:
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]


def _is_note(entry: ZipInfo) -> bool:
    return entry.filename.lower().endswith(NOTE_ENDINGS) and not _unfit(entry.filename, entry)


def _unfit(name: str, entry: ZipInfo) -> str:
    """Why a file is not imported, if its name or size says so."""
    parts, ending = _parts(name), PurePosixPath(name).suffix.lower()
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


def _names(entries: list[ZipInfo], texts: Iterable[str]) -> dict[ZipInfo, str]:
    """A zip may not say how its names are encoded. The likeliest way gives letters that its notes use."""
    # This undoes what `zipfile` assumed.
    raw = {each: each.orig_filename.encode("cp437") for each in entries if not each.flag_bits & UTF8_FLAG}
    together, encoding = b"/".join(raw.values()), "utf-8"
    if "\ufffd" in together.decode(errors="replace"):
        used = {letter for text in texts for letter in set(text)}

        def likelihood(page: str) -> float:
            letters = {each for each in together.decode(page, "replace") if not each.isascii()}
            return len(letters & used) / len(letters)

        encoding = max((*DOS_PAGES, *ASIAN_PAGES, *WINDOWS_PAGES), key=likelihood)
    named = {
        each: raw[each].decode(encoding, "replace") if each in raw else each.filename for each in entries
    }
    return {
        each: "/".join(_parts(unicodedata.normalize("NFC", one_line(name)))) for each, name in named.items()
    }


def _top_folder(names: Iterable[str]) -> str:
    """The folder round the vault, if its folder was zipped and not its contents."""
    own = [name for name in names if "__MACOSX" not in _parts(name) and name != ".DS_Store"]
    marked = {name.partition(".obsidian/")[0] for name in own if ".obsidian" in _parts(name)[:-1]}
    for tops in (marked, {"".join(name.partition("/")[:2]) if "/" in name else "" for name in own}):
        if len(tops) == 1 and all(name.startswith(min(tops)) for name in own):
            return min(tops)
    return ""
