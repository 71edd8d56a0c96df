"""A setting as a TOML file that people can mend in any text editor."""

import json
import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any

import msgspec

from campaigns.kernel import limits
from campaigns.kernel.refusal import TooLarge
from campaigns.kernel.text_files import decode
from characters.lore.book import SettingBook, key_for
from characters.lore.checking import BadSetting, Mistake, checked, shortened
from characters.lore.measuring import excess_in

FORMAT = "wicked-table-setting"
VERSION = 1
CAVE = "very-large-cave"
BUILT_IN = (CAVE, "evil-geniuses")
TABLES = ("inabilities", "races", "classes", "places", "npcs")
ODD_SPACES = "\u00a0\u2009\u202f\u3000"
STRAY_MARKS = "\ufeff\x1a"
"""Joining files leaves these at either end, where no editor shows them."""
CURLY_QUOTES = "“”„‘’"


@cache
def built_in(slug: str) -> SettingBook:
    return read_setting((resources.files("characters.lore") / "built_in" / f"{slug}.toml").read_bytes())


def read_setting(data: bytes) -> SettingBook:
    if len(data) > limits.REQUEST_BYTES:
        raise TooLarge("A setting file may be 1 MB at most.")
    raw = _parsed(_decoded(data))
    if raw.pop("format", None) != FORMAT:
        raise _bad("format", f'This is not a setting file. One begins with the line: format = "{FORMAT}"')
    version = raw.pop("version", None)
    version = int(version) if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version) else version
    if type(version) is not int or version < 1:
        raise _bad("version", f"Under the format there must be the line: version = {VERSION}")
    if version > VERSION:
        raise _bad("version", f"This file is from a newer release. This site reads version {VERSION}.")
    return checked(raw)


def _bad(place: str, message: str) -> BadSetting:
    return BadSetting([Mistake((), place, message)])


def _decoded(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise _bad("", "This is a document or an archive. Save the setting as plain text.")
    try:
        text = decode(data).text
    except UnicodeDecodeError as error:
        # Older encodings cannot be told apart, and a wrong guess would garble names in silence.
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _bad(f"line {line}", "This is not UTF-8 text. Save the file again as UTF-8.") from None
    if "\0" in text:
        raise _bad("", "This is not UTF-8 text. Save the file again as UTF-8.")
    text = text.strip(STRAY_MARKS)
    # A file that was pasted from a chat comes fenced. The lines stay, so that their numbers do.
    text = re.sub(r"(?m)^```[a-z]* *$", "", text) if text.lstrip().startswith("```") else text
    if not text.strip():
        raise _bad("", "The file is empty.")
    # A no-break space looks like a space, so nobody could find it from an error message.
    return re.sub(f"[{ODD_SPACES}]", " ", text)


def _parsed(text: str) -> dict[str, Any]:
    if excess := excess_in(text):
        raise _bad("", excess)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, where = str(error).rpartition(" (at ")
    number = re.match(r"line (\d+)", where)
    if not number:
        raise _bad("the end of the file", f"{reason[:200]}. Is a quotation mark or a bracket left open?")
    line = text.split("\n")[int(number[1]) - 1].strip()
    raise _bad(f"line {number[1]} ({shortened(line)})", _advice(reason[:200], line))


def _advice(reason: str, line: str) -> str:
    value = line.partition("=")[2].strip() or line
    if any(quote in value[:1] + value.rstrip(",]")[-1:] for quote in CURLY_QUOTES):
        return 'Text goes between straight quotation marks ("), not curly ones.'
    if reason.startswith("Cannot overwrite"):
        return "This is given twice. Is a [[heading]] missing above it?"
    if reason.startswith("Invalid value") and value[:1].isalpha():
        return 'Text goes between quotation marks (").'
    if reason.startswith("Illegal character '\\n'"):
        return "The closing quotation mark is missing."
    if reason.startswith("Unclosed array"):
        return "A comma or a closing ] is missing before this."
    if reason.startswith(("Expected '='", "Invalid statement")):
        return "A line is a [[heading]], a field = its value, or a comment that begins with #."
    return f"{reason}."


def write_setting(book: SettingBook) -> str:
    """Laid out by hand, since TOML writers neither keep an entry to one block nor write comments."""
    raw = msgspec.to_builtins(book)
    tables = {name: raw.pop(name) for name in TABLES}
    # A rank goes by its Inability's name, unless that name is another's key.
    labels = {
        each.key: each.name if book.inability_called(each.name) == each else each.key
        for each in book.inabilities
    }
    for inability in tables["inabilities"]:
        if inability["key"] == key_for(inability["name"]):
            del inability["key"]
    for npc in tables["npcs"]:
        npc["ranks"] = {labels[key]: rank for key, rank in npc["ranks"].items()}
    lines = [
        "# A setting for Yes, But... Edit it as plain text, and import it on a campaign's settings page."
    ]
    lines += _fields({"format": FORMAT, "version": VERSION, **raw})
    for name, entries in tables.items():
        for entry in entries:
            lines += ["", f"[[{name}]]", *_fields(entry)]
    return "\n".join(lines) + "\n"


def _fields(entry: dict[str, Any]) -> list[str]:
    return [f"{name.removeprefix('character_')} = {_value(value)}" for name, value in entry.items() if value]


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (
            f"{name if name.isascii() and name.isalnum() else _value(name)} = {rank}"
            for name, rank in value.items()
        )
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return "[\n" + "".join(f"  {_value(each)},\n" for each in value) + "]"
    # For cleaned text, JSON's strings are also TOML's.
    return re.sub(
        f"[{ODD_SPACES}]", lambda space: f"\\u{ord(space[0]):04x}", json.dumps(value, ensure_ascii=False)
    )
