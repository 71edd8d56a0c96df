"""A step's snapshot and events, in the JSON in which they are stored."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from campaigns.kernel import Event
from campaigns.kernel.table.draft import AnyGame, Position
from campaigns.kernel.table.state import Table
from campaigns.play.wording import bind_seats

FORMAT = 1
NULL = Raw(b"null")


class Envelope(Struct, array_like=True):
    format: int
    game_version: int
    table: Raw
    game: Raw
    shown: Raw = NULL


class LoggedEvent(Struct, omit_defaults=True, kw_only=True):
    id: str
    type: str
    seat: int | None = None
    audience: Literal["public"] | list[int]
    holders: list[int | None] = []
    """Who held each seat of the audience at the time."""
    text: str
    data: Raw


class LoggedStep(NamedTuple):
    seq: int
    at: datetime
    events: list[LoggedEvent]
    withdrawn: bool = False


class NewerFormat(Exception):
    def __str__(self) -> str:
        return "This session was saved by a newer release of Wicked Table. Upgrade to open it."


_encode = msgspec.json.Encoder().encode
_events = msgspec.json.Decoder(list[LoggedEvent])


def pack(position: Position) -> bytes:
    whole = (FORMAT, position.game.version, position.table, position.state)
    return _encode(whole if position.shown is None else (*whole, position.shown))


def unpack(game: AnyGame, packed: bytes) -> Position:
    """Checks shape, and not legality, so that mending a rule cannot break an old game."""
    envelope = msgspec.json.decode(packed, type=Envelope)
    if envelope.format > FORMAT or envelope.game_version > game.version:
        raise NewerFormat
    raw: Any = envelope.game
    if envelope.game_version < game.version and (plain := msgspec.json.decode(raw)) is not None:
        for version in range(envelope.game_version, game.version):
            plain = game.upgrade(version, plain)
        raw = _encode(plain)
    state = None if Raw(raw) == NULL else msgspec.json.decode(raw, type=game.state_type)
    return Position(game, msgspec.json.decode(envelope.table, type=Table), state, _shown(game, envelope))


def _shown(game: AnyGame, envelope: Envelope) -> Any:
    """A view has no upgrades. One that the game has outgrown leaves the replay with its log alone."""
    if envelope.shown == NULL:
        return None
    try:
        return msgspec.json.decode(envelope.shown, type=game.view_type)
    except msgspec.ValidationError:
        return None


def pack_events(table: Table, events: list[Event]) -> bytes:
    """Each audience numbers its events apart, so that an id does not tell how many secrets a step had."""
    counts: dict[str, int] = {}
    logged = []
    for event in events:
        seats = [] if event.audience == "public" else list(event.audience)
        series = (
            f"{table.seq}." if event.audience == "public" else f"{table.seq}.s{'-'.join(map(str, seats))}."
        )
        counts[series] = place = counts.get(series, -1) + 1
        logged.append(
            LoggedEvent(
                id=f"{series}{place}",
                type=event.what.type,
                seat=event.seat,
                audience="public" if event.audience == "public" else seats,
                holders=[table.seats[seat].member for seat in seats],
                text=event.what.sentence(),
                data=Raw(_encode(event.what)),
            )
        )
    return bind_seats(_encode(logged), table)


def unpack_events(packed: bytes) -> list[LoggedEvent]:
    return _events.decode(packed)


def undoable(event: LoggedEvent) -> bool:
    """Undo restores the game alone, so what happened to the table itself still stands."""
    return not event.type.startswith("table.") or event.type == "table.defaulted"
