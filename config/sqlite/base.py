import sqlite3
from collections import defaultdict, deque
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

MOST_IDLE = 8
_idle: dict[str, deque[sqlite3.Connection]] = defaultdict(lambda: deque(maxlen=MOST_IDLE))
"""By file. One that is pushed out is closed as it is dropped."""


class DatabaseWrapper(base.DatabaseWrapper):
    """A new connection reads the whole schema, which takes longer than most requests' own work.

    `CONN_MAX_AGE` cannot help, because under ASGI each request has a thread of its own.
    """

    def get_new_connection(self, conn_params: Any) -> Any:
        self.cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        with suppress(IndexError):
            return _idle[str(self.settings_dict["NAME"])].pop()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        self.cursors.add(cursor := super().create_cursor(name))
        return cursor

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this after each request. A plain `close` still closes."""
        if self.connection is None or self.is_in_memory_db():
            return
        if self.errors_occurred or self.in_atomic_block or self.connection.in_transaction:
            self.close()
            return
        # A query that was left half read would show the next request the database as it was then.
        for cursor in list(self.cursors):
            cursor.close()
        connection, self.connection = self.connection, None
        _idle[str(self.settings_dict["NAME"])].append(connection)
