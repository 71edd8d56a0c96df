"""The one way in for a deck list, whatever wrote it."""

import codecs
import re
from contextlib import suppress

from campaigns.kernel import Malformed
from decks.lists.documents import is_json, read_document
from decks.lists.names import Catalogue
from decks.lists.tables import header_on, read_table
from decks.lists.tally import DeckList, Tally, refuse_past_limit
from decks.lists.typed import TypedList

_BREAK = re.compile(r"\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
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
    lines = _BREAK.split(text.replace("\ufeff", "").rstrip("\x1a\r\n"))
    refuse_past_limit(len(lines))
    tally = Tally(catalogue)
    if is_json(text := "\n".join(lines)):
        read_document(text, tally)
        return tally.result()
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
    return tally.result()


def read_file(data: bytes, catalogue: Catalogue) -> DeckList:
    for opening, kind in _NOT_TEXT.items():
        if data.startswith(opening):
            raise Malformed(
                f"This file is {kind}. Save it as CSV or plain text, or paste its cells.", "not_text"
            )
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return read_list(data.decode(encoding, "replace"), catalogue)
    if b"\0" in data.rstrip(b"\0"):
        order = "le" if data[1::2].count(0) > data[::2].count(0) else "be"
        return read_list(data.decode(f"utf-16-{order}", "replace"), catalogue)
    data = data.rstrip(b"\0")
    with suppress(UnicodeDecodeError):
        return read_list(data.decode(), catalogue)
    # A file does not say which code page saved it. The right one is that in which the names are cards.
    best = None
    for page in _CODE_PAGES:
        found = read_list(data.decode(page, "replace"), catalogue)
        if best is None or len(found.problems) < len(best.problems):
            best = found
        if not best.problems:
            break
    assert best is not None
    return best
