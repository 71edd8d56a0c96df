"""Turns an uploaded file into text."""

import codecs
import re
from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

import chardet

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CONVERTED_TWICE = re.compile(r"(?<!\r)\r++\n")
"""The line end of a file that was converted for Windows twice. Universal newlines would read it as two."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encodings: Sequence[str] = UNICODE) -> Decoded:
    """Every line end comes out as `\\n`. Bytes that are in none of the encodings raise `UnicodeError`."""
    found = chardet.detect(data, include_encodings=encodings, no_match_encoding=None, max_bytes=len(data) + 1)
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    text = _CONVERTED_TWICE.sub("\n", data.decode(encoding))
    return Decoded(StringIO(text, newline=None).read(), encoding)
