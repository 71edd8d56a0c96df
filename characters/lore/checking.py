"""The one gate that every setting passes. It finds all the mistakes at once, and says where each one is."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from itertools import chain, count
from typing import Any, NamedTuple, TypeVar, cast

import regex
from msgspec.structs import replace

from campaigns.kernel import Malformed, limits
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import clean, one_line
from characters.lore.book import (
    ABOUT,
    DRAWBACK,
    FEWEST_INABILITIES,
    LONGEST_SPELLING,
    MOST_ENTRIES,
    MOST_INABILITIES,
    MOST_NAMES,
    MOST_PLACES,
    QUIRKS,
    WORD,
    SettingBook,
    SettingClass,
    SettingInability,
    SettingNpc,
    SettingPlace,
    SettingRace,
    inability_among,
    key_for,
    key_spelling,
)
from characters.rules.setup import RANK_WORDS, Quirk

T = TypeVar("T")
Path = tuple[str | int, ...]
MOST_SHOWN = 20
MOST_MISTAKES = 200
"""Checking stops here, since each costs a search for what was meant."""
SYNONYMS = {"class": "character_class"}
_ACCENTS = regex.compile(r"\p{Mark}+")


class Mistake(NamedTuple):
    path: Path
    """Such as ("races", 1, "drawback"), counting from 0."""
    place: str
    """The same for a reader: `races, entry 2 (“Gnork”), drawback`."""
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class BadSetting(Malformed):
    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        self.mistakes = list(mistakes)
        more = len(mistakes) - MOST_SHOWN
        rest = f"And at least {more} more." if len(mistakes) >= MOST_MISTAKES else f"And {more} more."
        self.lines = [str(each) for each in mistakes[:MOST_SHOWN]] + [rest] * (more > 0)
        super().__init__(" ".join(self.lines), "bad_setting")


def checked(raw: dict[str, Any]) -> SettingBook:
    mistakes: list[Mistake] = []
    top = _Entry(raw, (), "", SettingBook.__struct_fields__, mistakes)
    name, about = top.text("name", limits.NAME, needed=True), top.prose("about", limits.TEXT)
    inabilities = _keyed(
        top, top.entries("inabilities", SettingInability, _inability, MOST_INABILITIES, FEWEST_INABILITIES)
    )
    rank_words = top.lines("rank_words", WORD, MOST_ENTRIES) or RANK_WORDS
    if len(rank_words) < len(inabilities):
        top.fault("rank_words", f"{len(inabilities)} Inabilities need as many words, not {len(rank_words)}.")
    book = SettingBook(
        name=name,
        about=about,
        inabilities=inabilities,
        rank_words=rank_words,
        races=top.entries("races", SettingRace, _race, MOST_ENTRIES, 1),
        classes=top.entries("classes", SettingClass, _class, MOST_ENTRIES, 1),
        places=top.entries("places", SettingPlace, _place, MOST_PLACES),
        npcs=top.entries("npcs", SettingNpc, lambda entry: _npc(entry, inabilities), MOST_ENTRIES),
        names=top.lines("names", WORD, MOST_NAMES),
        own_drawbacks=top.lines("own_drawbacks", DRAWBACK, MOST_NAMES),
    )
    if mistakes:
        raise BadSetting(mistakes)
    return book


def checked_name(name: str) -> str:
    """A new name for a setting that has passed already. It may be empty."""
    mistakes: list[Mistake] = []
    name = _Entry({"name": name}, (), "", ["name"], mistakes).text("name", limits.NAME)
    if mistakes:
        raise BadSetting(mistakes)
    return name


def _inability(entry: "_Entry") -> SettingInability:
    return SettingInability(
        name=entry.text("name", WORD, needed=True),
        covers=entry.text("covers", limits.NAME),
        key=key_for(entry.text("key", WORD)),
    )


def _keyed(top: "_Entry", inabilities: tuple[SettingInability, ...]) -> tuple[SettingInability, ...]:
    """A new Inability may take the name that another had before it was renamed, and not its key."""
    taken = [each.key for each in inabilities if each.key]
    if len(set(taken)) < len(taken):
        top.fault("inabilities", "Two of them have the same key.")
    keyed = []
    for each in inabilities:
        plain = key_for(each.name)
        numbered = (f"{plain[: WORD - 2]}-{number}" for number in count(2))
        taken.append(each.key or next(key for key in chain([plain], numbered) if key not in taken))
        keyed.append(replace(each, key=taken[-1]))
    return tuple(keyed)


def _race(entry: "_Entry") -> SettingRace:
    quirk = key_for(entry.text("quirk", WORD)).replace("-", "_")
    if quirk not in QUIRKS:
        entry.fault("quirk", f"There is no quirk “{quirk}”. {suggestion(quirk, filter(None, QUIRKS))}")
    letter = entry.text("letter", WORD) if quirk == "feared_letter" else ""
    if quirk == "feared_letter" and not (len(letter) == 1 and letter.isalpha()):
        entry.fault("letter", "Give the one letter that this race fears.")
    return SettingRace(
        name=entry.text("name", limits.NAME, needed=True),
        about=entry.prose("about", ABOUT),
        drawback=entry.text("drawback", DRAWBACK, needed=True),
        quirk=cast(Quirk, quirk),
        letter=letter,
    )


def _class(entry: "_Entry") -> SettingClass:
    return SettingClass(
        name=entry.text("name", limits.NAME, needed=True),
        about=entry.prose("about", ABOUT),
        drawback=entry.text("drawback", DRAWBACK, needed=True),
        deck=entry.text("deck", limits.NAME),
    )


def _place(entry: "_Entry") -> SettingPlace:
    return SettingPlace(name=entry.text("name", limits.NAME, needed=True), about=entry.prose("about", ABOUT))


def _npc(entry: "_Entry", inabilities: tuple[SettingInability, ...]) -> SettingNpc:
    given = entry.raw.get("ranks") or {}
    if not isinstance(given, dict):
        entry.fault("ranks", "Give a rank for each Inability by name, such as { Clumsy = 3 }.")
        given = {}
    ranks = {}
    # With no Inabilities to go by, every rank would be blamed for a mistake that is elsewhere.
    for name, rank in given.items() if inabilities else ():
        inability = inability_among(inabilities, name)
        if inability is None:
            hint = suggestion(name, [each.name for each in inabilities])
            entry.fault("ranks", f"There is no Inability “{shortened(name)}”. {hint}")
        elif inability.key in ranks:
            entry.fault("ranks", f"{inability.name} is ranked twice.")
        elif type(rank) is not int or not 1 <= abs(rank) <= MOST_INABILITIES:
            entry.fault("ranks", f"{inability.name} must be a whole number from 1 to {MOST_INABILITIES}.")
        else:
            # Sheets show rank 3 as -3, and people copy what they see.
            ranks[inability.key] = abs(rank)
    return SettingNpc(
        name=entry.text("name", limits.NAME, needed=True),
        about=entry.prose("about", ABOUT),
        home=entry.text("home", limits.NAME),
        race=entry.text("race", limits.NAME),
        character_class=entry.text("character_class", limits.NAME),
        ranks=ranks,
        drawback=entry.text("drawback", DRAWBACK, needed=True),
    )


def suggestion(word: str, known: Iterable[str]) -> str:
    by_key = {name_key(each): each for each in known}
    close = get_close_matches(name_key(word[: limits.NAME]), by_key, 1)
    return f"Did you mean “{by_key[close[0]]}”?" if close else f"Choose from: {', '.join(by_key.values())}."


def shortened(words: str) -> str:
    line = one_line(words[:200])
    return line if len(line) <= WORD else f"{line[:WORD]}…"


def _composed(words: str, longest: int) -> str:
    """Normalising is quadratic in a run of accents, so words that it cannot make short enough are left."""
    if len(words) > LONGEST_SPELLING * longest:
        return words
    if any(len(run) >= longest + LONGEST_SPELLING for run in _ACCENTS.findall(words)):
        return words
    return unicodedata.normalize("NFC", words)


class _Entry:
    """One table of a setting, as it was given, and where it stands."""

    def __init__(
        self, raw: dict[str, Any], path: Path, place: str, fields: Sequence[str], mistakes: list[Mistake]
    ) -> None:
        self.path, self.place, self.mistakes = path, place, mistakes
        self.raw: dict[str, Any] = {}
        for given, value in raw.items():
            field = key_for(given).replace("-", "_")
            field = SYNONYMS.get(field, field)
            if field in self.raw:
                self.fault(field, "This is given twice.")
            elif field in fields:
                self.raw[field] = value
            elif path and field in SettingBook.__struct_fields__:
                self.fault(field, "This belongs at the top, before the first [[heading]].")
            else:
                self.fault(shortened(given), f"There is no such field. {suggestion(given, fields)}")

    def fault(self, field: str, message: str) -> None:
        self.mistakes.append(Mistake((*self.path, field), f"{self.place}{field}", message))
        if len(self.mistakes) >= MOST_MISTAKES:
            raise BadSetting(self.mistakes)

    def text(self, field: str, longest: int, *, needed: bool = False) -> str:
        words = self._words(field, self.raw.get(field), longest, one_line)
        if needed and words == "":
            self.fault(field, "This is missing.")
        return words or ""

    def prose(self, field: str, longest: int) -> str:
        return self._words(field, self.raw.get(field), longest, clean) or ""

    def lines(self, field: str, longest: int, most: int) -> tuple[str, ...]:
        given = enumerate(self._list(field, most) or (), 1)
        lines = [self._words(field, each, longest, one_line, f"Entry {number}") for number, each in given]
        return tuple(filter(None, lines))

    def entries(
        self, field: str, kind: Any, read: Callable[["_Entry"], T], most: int, fewest: int = 0
    ) -> tuple[T, ...]:
        given = self._list(field, most)
        if given is not None and len(given) < fewest:
            self.fault(field, f"A setting needs at least {fewest}, and this has {len(given) or 'none'}.")
        found, numbers = [], dict[str, int]()
        for index, each in enumerate(given or ()):
            raw = each if isinstance(each, dict) else {"name": each}
            name = raw["name"] if isinstance(raw.get("name"), str) else ""
            place = f"{field}, entry {index + 1}" + (f" (“{shortened(name)}”), " if name.strip() else ", ")
            entry = _Entry(raw, (field, index), place, kind.__struct_fields__, self.mistakes)
            found.append(read(entry))
            first = numbers.setdefault(key_spelling(name), index)
            if name.strip() and first != index:
                entry.fault("name", f"Entry {first + 1} has this name already.")
        return tuple(found)

    def _list(self, field: str, most: int) -> Sequence[Any] | None:
        given = self.raw.get(field)
        if given is not None and not isinstance(given, list | tuple):
            hint = f": head each entry [[{field}]], with double brackets" if isinstance(given, dict) else ""
            self.fault(field, f"This must be a list{hint}.")
            return None
        if given and len(given) > most:
            self.fault(field, f"A setting may have {most} at most, and this has {len(given)}.")
            return None
        return given or ()

    def _words(
        self, field: str, value: Any, longest: int, tidy: Callable[[str], str], what: str = "This"
    ) -> str | None:
        """None once a mistake has been noted."""
        if value is not None and not isinstance(value, str):
            self.fault(field, f"{what} must be text, in quotation marks.")
            return None
        words = _composed(tidy(value or ""), longest)
        if len(words) > longest:
            self.fault(field, f"{what} may have {longest} characters at most, and has {len(words)}.")
            return None
        return words
