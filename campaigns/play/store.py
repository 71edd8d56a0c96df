"""Reads and writes the step log. The statements that run for every command are plain SQL."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.db import connection

from campaigns.kernel.refusal import Unseen
from campaigns.kernel.table.draft import Position
from campaigns.kernel.table.state import Role
from campaigns.models import GameSession
from campaigns.play import log
from campaigns.play.adapter import adapter_for
from campaigns.play.compression import LONGEST_RUN, Run, decompress_from
from campaigns.row_lookup import row_where

REMEMBERED_SESSIONS = 500
REMEMBERED_STEPS = 4


class Credential(NamedTuple):
    """What a socket was opened with: a token's digest, or a cookie's session key."""

    kind: Literal["token", "cookie"]
    value: str


class Sender(NamedTuple):
    id: int
    number: int
    role: Role
    fingerprint: str | None
    """Of the command that used this key before, if any did."""


class NewStep(NamedTuple):
    logged: log.LoggedStep
    position: Position
    run: Run
    member: int | None
    key: str
    fingerprint: str


class Recent(NamedTuple):
    session: GameSession
    steps: tuple[NewStep, ...]


_recent: OrderedDict[UUID, Recent] = OrderedDict()
_recent_lock = threading.Lock()


def remember(session: GameSession, steps: Sequence[NewStep]) -> None:
    """Keep committed steps decoded. A step never changes, unless the whole database is put back."""
    with _recent_lock:
        earlier = _recent.pop(session.pk, None)
        kept = (*(earlier.steps if earlier else ()), *steps)
        _recent[session.pk] = Recent(session, kept[-REMEMBERED_STEPS:])
        if len(_recent) > REMEMBERED_SESSIONS:
            _recent.popitem(last=False)


def recalled(session_id: UUID, seq: int) -> NewStep | None:
    recent = _recent.get(session_id)
    return next((step for step in recent.steps if step.logged.seq == seq), None) if recent else None


def position_at(session: GameSession, seq: int) -> Position:
    return position_and_run(session, seq)[0]


def position_and_run(session: GameSession, seq: int) -> tuple[Position, Run]:
    if step := recalled(session.pk, seq):
        return step.position, step.run
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT seq, snapshot, events FROM campaigns_step"
            " WHERE session_id = %s AND seq > %s AND seq <= %s ORDER BY seq",
            [session.pk.hex, seq - LONGEST_RUN, seq],
        )
        rows = cursor.fetchall()
    if not rows or rows[-1][0] != seq:
        raise Unseen("The session has no such step.")
    [run] = decompress_from(len(rows) - 1, (row[1:] for row in rows))
    return log.unpack(adapter_for(session.game).game, run.snapshot), run


def moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


_STILL_VALID = {
    "token": "SELECT 1 FROM campaigns_token WHERE digest = %s AND (expiry IS NULL OR expiry > %s)",
    "cookie": "SELECT 1 FROM django_session WHERE session_key = %s AND expire_date > %s",
}


@cache
def _for_sqlite(statement: str) -> str:
    return statement.replace("%s", "?")


class Store:
    """Lives for one transaction. On SQLite that transaction is IMMEDIATE, so it holds the only write lock."""

    def __init__(self) -> None:
        self.sqlite = connection.vendor == "sqlite"
        self._errors = connection.wrap_database_errors
        self._driver = connection.connection

    def _run(self, statement: str, values: Sequence[Any]) -> Any:
        """Straight to the driver: Django's cursor costs more than SQLite's work."""
        with self._errors:
            return self._driver.execute(_for_sqlite(statement) if self.sqlite else statement, values)

    def _id(self, value: UUID) -> Any:
        return value.hex if self.sqlite else value

    def _time(self, value: datetime | None) -> Any:
        return str(value.replace(tzinfo=None)) if value and self.sqlite else value

    def lock(self, session_id: UUID) -> tuple[GameSession, int]:
        """The session and its latest step. Of the row, trust only the columns that steps never change."""
        locking = "" if self.sqlite else " FOR NO KEY UPDATE"
        found = self._run(
            f"SELECT seq, updated_at FROM campaigns_gamesession WHERE id = %s{locking}",
            [self._id(session_id)],
        )
        if (row := found.fetchone()) is None:
            raise Unseen
        seq, at = row[0], row[1].replace(tzinfo=UTC)
        if (recent := _recent.get(session_id)) and recent.steps[-1].logged[:2] != (seq, at):
            # A step that was compressed against one that the database lacks could never be read.
            with _recent_lock:
                _recent.pop(session_id, None)
        return recent.session if recent else row_where(GameSession, id=session_id), seq

    def sender(self, session: GameSession, user_id: int, key: str, credential: Credential | None) -> Sender:
        values = [self._id(session.pk), key, self._id(session.campaign_id), user_id]
        valid = ""
        if credential:
            valid = f" AND EXISTS ({_STILL_VALID[credential.kind]})"
            values += [credential.value, self._time(datetime.now(UTC))]
        found = self._run(
            "SELECT id, number, role, (SELECT fingerprint FROM campaigns_step"
            """ WHERE session_id = %s AND member_number = m.number AND "key" = %s AND NOT ("key" = ''))"""
            f" FROM campaigns_member m WHERE campaign_id = %s AND user_id = %s AND active{valid}",
            values,
        )
        if (row := found.fetchone()) is None:
            raise Unseen
        return Sender(*row)

    def append(self, session_id: UUID, step: NewStep, packed: bytes) -> None:
        table, at, session = step.position.table, self._time(step.logged.at), self._id(session_id)
        self._run(
            "INSERT INTO campaigns_step"
            ' (session_id, seq, at, snapshot, events, withdrawn, member_number, "key", fingerprint)'
            " VALUES (%s, %s, %s, %s, '', FALSE, %s, %s, %s)",
            [session, table.seq, at, packed, step.member, step.key, step.fingerprint],
        )
        self._run(
            "UPDATE campaigns_gamesession SET seq = %s, updated_at = %s WHERE id = %s",
            [table.seq, at, session],
        )

    def set_waiting(self, session_id: UUID, seat: int, since: float | None, deadline: float | None) -> None:
        """A wait that goes on from one question to the next keeps its start."""
        start = "NULL" if since is None else "COALESCE(waiting_since, %s)"
        times = [] if since is None else [self._time(moment(since))]
        self._run(
            f"UPDATE campaigns_seat SET waiting_since = {start}, deadline = %s"
            " WHERE session_id = %s AND number = %s",
            [*times, self._time(moment(deadline)), self._id(session_id), seat],
        )
