"""The one way in for a deck list, whatever wrote it."""

import codecs
import re
from contextlib import suppress

from campaigns.kernel import Malformed
from decks.lists.documents import is_json, read_document
from decks.lists.names import Catalogue
from decks.lists.tables import header_on, read_table
from decks.lists.tally import MOST_LINES, DeckList, Tally, refuse_past_limit
from decks.lists.typed import TypedList

_BREAK = re.compile(r"\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_FENCE = re.compile(r" *```\w* *")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = ("cp1252", "cp1251", "cp1250", "mac_roman", "cp850")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


def read_list(text: str, catalogue: Catalogue) -> DeckList:
    lines = _BREAK.split(text.replace("\ufeff", "").rstrip("\x1a\r\n"), MOST_LINES)
    refuse_past_limit(len(lines))
    tally = Tally(catalogue)
    # A list copied from a chat comes inside a code fence.
    lines = ["" if _FENCE.fullmatch(line) else line for line in lines]
    if is_json(document := "\n".join("" if line.lstrip().startswith("//") else line for line in lines)):
        read_document(document, tally)
    else:
        _read_lines(lines, tally)
    if text.strip() and not (tally.copies or tally.problems):
        tally.problem(1, "This list holds no cards.")
    return tally.result()


def _read_lines(lines: list[str], tally: Tally) -> None:
    typed = TypedList(tally)
    for number, line in enumerate(lines, 1):
        if number == 1 and re.fullmatch(r'"?sep=."?', line):
            tally.note(number, "Read as a spreadsheet's note of its separator.")
        elif not typed.begun and (header := header_on(line)):
            typed.begin()
            read_table(header, number, lines[number:], tally)
            break
        else:
            typed.read(number, line)
    typed.finish()


def read_file(data: bytes, catalogue: Catalogue) -> DeckList:
    if not data.strip():
        raise Malformed("The file is empty.", "empty_file")
    for opening, kind in _NOT_TEXT.items():
        if data.startswith(opening):
            raise Malformed(
                f"This file is {kind}. Save it as CSV or plain text, or paste its cells.", "not_text"
            )
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return read_list(data.decode(encoding, "replace"), catalogue)
    if data.rstrip(b"\0").count(0) > 1:
        order = "le" if data[1::2].count(0) > data[::2].count(0) else "be"
        return read_list(data.decode(f"utf-16-{order}", "replace"), catalogue)
    data = data.rstrip(b"\0")
    with suppress(UnicodeDecodeError):
        return read_list(data.decode(), catalogue)
    # A file does not say which code page saved it. The right one is that in which the names are cards.
    return read_list(
        max((data.decode(page, "replace") for page in _CODE_PAGES), key=catalogue.fit), catalogue
    )
