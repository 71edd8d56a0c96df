"""The one way in for a deck list, whatever wrote it."""

import re

from campaigns.kernel import Malformed
from campaigns.kernel.text_files import UNICODE, decode
from decks.lists.documents import is_json, read_document
from decks.lists.names import Catalogue
from decks.lists.tables import header_on, read_table
from decks.lists.tally import DeckList, Tally, refuse_past_limit
from decks.lists.typed import TypedList

_FENCE = re.compile(r" *```\w* *")
_PADDED = re.compile(rb"\A(?!\xff\xfe|\xfe\xff)([^\0\x1a]++)[\0\x1a]++\Z")
"""DOS and some transfers leave these bytes after the last line. In UTF-16 they are parts of letters."""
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
    lines = text.replace("\ufeff", "").rstrip("\0\x1a\r\n").splitlines()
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
    try:
        text = decode(_PADDED.sub(rb"\1", data), (*UNICODE, *catalogue.code_pages(data))).text
    except UnicodeError:
        raise Malformed(
            "This file cannot be read as text. Save it as UTF-8, or paste it.", "not_text"
        ) from None
    return read_list(text, catalogue)
