"""Reads out references to texts and names, as things leave the server."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, TypeVar
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import CharField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat, StrIndex

from campaigns.kernel.direction import isolated
from campaigns.kernel.prose import CLOSE, OPEN, text_numbers
from campaigns.kernel.search_terms import words_in
from campaigns.kernel.table.state import Table
from campaigns.models import GameSession, PlayRecord, ProseColumn, Text
from campaigns.play.roster import Roster, people
from campaigns.play.schemas import EventText

HIDDEN = "(hidden by an owner)"
ALOUD = "(said aloud)"
UNKNOWN = "someone"

_OPEN, _CLOSE = OPEN.encode(), CLOSE.encode()
_SEAT = re.compile(_OPEN + b"s([0-9]{1,9})" + _CLOSE)
_TEXT = re.compile(_OPEN + b"t([0-9]{1,9})" + _CLOSE)
_ANY = re.compile(_OPEN + b"([tsm][0-9]{1,9})" + _CLOSE)
R = TypeVar("R", bound=PlayRecord)


def shown(words: str, hidden: bool) -> str:
    return HIDDEN if hidden else words or ALOUD


def _escaped(words: str) -> bytes:
    return msgspec.json.encode(words)[1:-1]


def _unescaped(escaped: bytes) -> str:
    return msgspec.json.decode(b'"%b"' % escaped, type=str)


def bind_seats(json: bytes, table: Table) -> bytes:
    """Replace references to seats with their present holders."""
    if _OPEN + b"s" not in json:
        return json
    names = dict(enumerate(table.seat_names()))
    return _SEAT.sub(lambda found: _escaped(names.get(int(found[1]), UNKNOWN)), json)


def numbers_in(json: bytes) -> list[int]:
    return list(dict.fromkeys(map(int, _TEXT.findall(json))))


def _texts(wanted: Mapping[UUID, Collection[int]]) -> Iterator[tuple[UUID, EventText]]:
    """Each comes with its session's id. In plain SQL, because nearly every snapshot of a story needs it."""
    listed = {
        session.hex: ", ".join(f"{n:d}" for n in numbers) for session, numbers in wanted.items() if numbers
    }
    if not listed:
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT session_id, t.number, words, m.number, aloud, mended, hidden FROM campaigns_text t"
            " LEFT JOIN campaigns_member m ON m.id = author_id WHERE "
            + " OR ".join(f"(session_id = %s AND t.number IN ({numbers}))" for numbers in listed.values()),
            list(listed),
        )
        rows = cursor.fetchall()
    sessions = {key: session for session in wanted for key in (session, session.hex)}
    for session, number, words, author, aloud, mended, hidden in rows:
        # PostgreSQL gives a UUID, and SQLite its `hex`.
        yield sessions[session], EventText(number, shown(words, hidden), author, aloud, mended, hidden)


class Wording:
    """One session's names and texts. Whoever keeps it must clear `texts` when one may have been mended."""

    def __init__(self, session_id: UUID, roster: Roster) -> None:
        self.session_id = session_id
        self.roster = roster
        self.texts: dict[int, EventText] = {}

    def load(self, numbers: Iterable[int]) -> None:
        if missing := set(numbers) - self.texts.keys():
            for _, text in _texts({self.session_id: missing}):
                self.texts[text.number] = text

    def read_out(self, json: bytes, seat_names: Sequence[bytes] = ()) -> bytes:
        """One pass, so that what a player wrote is never taken for a reference itself."""
        parts = _ANY.split(json)
        if len(parts) == 1:
            return json
        references = parts[1::2]
        named = {each: (each[:1], int(each[1:])) for each in set(references)}
        self.load([number for kind, number in named.values() if kind == b"t"])
        said = {each: self._words(kind, number, seat_names) for each, (kind, number) in named.items()}
        read = parts.copy()
        read[1::2] = [said[each] for each in references]
        foreign = {each for each, words in said.items() if not words.isascii()}
        for place in range(1, len(parts), 2) if foreign and parts[::2] != [b"", b""] else ():
            # A reference that is the whole of its string gives the words exactly as they were written.
            whole = parts[place - 1].endswith(b'"') and parts[place + 1].startswith(b'"')
            if parts[place] in foreign and not whole:
                read[place] = _escaped(isolated(_unescaped(read[place])))
        return b"".join(read)

    def read(self, string: str) -> str:
        return _unescaped(self.read_out(_escaped(string)))

    def seat_names(self, table: Table) -> list[bytes]:
        return [self.read_out(_escaped(name)) for name in table.seat_names()]

    def _words(self, kind: bytes, number: int, seat_names: Sequence[bytes]) -> bytes:
        if kind == b"s" and number < len(seat_names):
            return seat_names[number]
        if kind == b"t":
            return _escaped(self.texts[number].words if number in self.texts else "")
        return _escaped(self.roster[number].name if kind == b"m" and number in self.roster else UNKNOWN)


def read_strings(strings: Sequence[tuple[UUID, str]]) -> list[str]:
    """Read out strings from any sessions, each given with its session's id, in a fixed number of queries."""
    wanted: dict[UUID, set[int]] = defaultdict(set)
    for session, string in strings:
        if OPEN in string:
            wanted[session].update(text_numbers(string))
    if not wanted:
        return [string for _, string in strings]
    campaigns = dict(GameSession.objects.filter(pk__in=wanted).values_list("pk", "campaign"))
    rosters: dict[UUID, Roster] = defaultdict(dict)
    for campaign, number, person in people(campaign__in=set(campaigns.values())):
        rosters[campaign][number] = person
    wordings = {session: Wording(session, rosters[campaigns[session]]) for session in wanted}
    for session, text in _texts(wanted):
        wordings[session].texts[text.number] = text
    return [wordings[session].read(string) if OPEN in string else string for session, string in strings]


def prose_columns(model: type[PlayRecord]) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, ProseColumn)]


def read_records(records: Iterable[R]) -> list[R]:
    """Put the words into any play records' `ProseColumn`s, for showing. Never save them after."""
    rows = list(records)
    cells = [(row, column) for row in rows for column in prose_columns(type(row))]
    read = read_strings([(row.serializable_value("session"), getattr(row, column)) for row, column in cells])
    for (row, column), words in zip(cells, read, strict=True):
        setattr(row, column, words)
    return rows


def prose_refers_to(model: type[PlayRecord], reference: str) -> Q:
    """Selects the play records that show this text or this member's name."""
    return reduce(
        or_, (Q(**{f"{column}__contains": reference}) for column in prose_columns(model)), Q(pk__in=[])
    )


def prose_matches(model: type[PlayRecord], words: str) -> Q:
    """Selects the play records whose prose, as it now reads, has these words in it."""
    reference = Concat(Value(f"{OPEN}t"), Cast("number", CharField()), Value(CLOSE), output_field=CharField())
    has_words = Q(words__icontains=words)
    # SQLite's `icontains` knows only the capitals of ASCII, and neither database's ignores accents.
    # Terms have no punctuation, so “C++” must not be looked for among them.
    found = list(words_in(words))
    if found and sum(word.end - word.start for word in found) >= len(words.replace(" ", "")):
        has_words |= Q(search_terms__contains=" ".join(word.term for word in found))
    texts: QuerySet[Any] = Text.objects.filter(has_words, session=OuterRef("session"), hidden=False)
    return reduce(
        or_,
        (
            Q(Exists(texts.alias(place=StrIndex(OuterRef(column), reference)).filter(place__gt=0)))
            | Q(**{f"{column}__icontains": words})
            for column in prose_columns(model)
        ),
        Q(pk__in=[]),
    )
