"""Full-text indexes of `search_terms`. The database keeps them, so they are right however rows arrive.

They are made after each `migrate`, and not in a migration: SQLite alters a table by making it anew, which
would lose the triggers on it and be refused by those that name it.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import connection, connections, transaction
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.chronicle.services.phrases import Form
from campaigns.declarations.search import Indexed, indexes

NEWEST = 2**62
_CAMPAIGN = "§"
"""The prefix of the term that names a row's campaign on SQLite. No real word contains it."""
# Both databases split at the spaces and keep no positions, which would double the index. With no index of a
# beginning's length, FTS5 reads all the rows that have it before it gives the newest.
_FTS5 = "fts5(terms, tokenize = 'ascii', prefix = '1 2 3 4 5 6', detail = none, columnsize = 0)"
_PAGE = 500
"""Bytes. Now and then a write merges a fixed number of FTS5's pages, and every table waits while it does."""
_VECTOR = "array_to_tsvector(string_to_array({}, ' '))"


def _fill(each: Indexed, rows: str = "") -> str:
    """The campaign is a term of each row, so that one campaign's search skips the others'."""
    return (
        f"INSERT OR REPLACE INTO {each.table}_search (rowid, terms) "
        f"SELECT new.id, '{_CAMPAIGN}' || {each.campaign} || ' ' || new.search_terms {rows} "
        f"WHERE {each.findable}"
    )


def _triggers() -> dict[str, str]:
    triggers: dict[str, str] = {}
    for each in indexes():
        table, add = each.table, _fill(each)
        drop = f"DELETE FROM {table}_search WHERE rowid = old.id"
        triggers |= {
            f"chronicle_add_{table}": f"AFTER INSERT ON {table} BEGIN {add}; END",
            f"chronicle_mend_{table}": f"AFTER UPDATE OF {each.columns} ON {table} BEGIN {drop}; {add}; END",
            f"chronicle_drop_{table}": f"AFTER DELETE ON {table} BEGIN {drop}; END",
        }
    # Foreign keys are checked at the commit, so a bulk copy may bring lines before their session or member.
    texts = "UPDATE campaigns_text SET public = public WHERE session_id = new.id"
    chat = "UPDATE campaigns_chatline SET hidden = hidden WHERE member_id = new.id"
    return triggers | {
        "chronicle_late_session": f"AFTER INSERT ON campaigns_gamesession BEGIN {texts}; END",
        "chronicle_late_member": f"AFTER INSERT ON campaigns_member BEGIN {chat}; END",
    }


def _installed(cursor: Any) -> set[str]:
    cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'chronicle_*'")
    return {name for (name,) in cursor.fetchall()}


def before_migrating(using: str, plan: Any = None, **_: Any) -> None:
    if plan and connections[using].vendor == "sqlite":
        with connections[using].cursor() as cursor:
            for name in _installed(cursor):
                cursor.execute(f"DROP TRIGGER {name}")


def after_migrating(using: str, **_: Any) -> None:
    """Makes whatever is missing. Every start runs it, so it takes no lock when nothing is."""
    database = connections[using]
    if not {each.table for each in indexes()} <= set(database.introspection.table_names()):
        return
    with database.cursor() as cursor:
        columns = (database.introspection.get_table_description(cursor, each.table) for each in indexes())
        # Someone may have migrated only part of the way.
        if not all(any(column.name == "search_terms" for column in table) for table in columns):
            return
        if database.vendor != "sqlite":
            _install_postgresql(cursor)
        elif _installed(cursor) != _triggers().keys():
            with transaction.atomic(using):
                _install_sqlite(cursor)


def _install_sqlite(cursor: Any) -> None:
    for each in indexes():
        cursor.execute(f"DROP TABLE IF EXISTS {each.table}_search")
        cursor.execute(f"CREATE VIRTUAL TABLE {each.table}_search USING {_FTS5}")
        cursor.execute(
            f"INSERT INTO {each.table}_search ({each.table}_search, rank) VALUES ('pgsz', {_PAGE})"
        )
        cursor.execute(_fill(each, f"FROM {each.table} AS new"))
    for name, body in _triggers().items():
        cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")


def _install_postgresql(cursor: Any) -> None:
    vector = _VECTOR.format("search_terms")
    for each in indexes():
        # IF NOT EXISTS would wait for the table's writers before it looked.
        cursor.execute("SELECT to_regclass(%s)", [f"{each.table}_terms"])
        if cursor.fetchone() == (None,):
            cursor.execute(f"CREATE INDEX {each.table}_terms ON {each.table} USING gin ({vector})")


def _fts5_query(forms: Sequence[Form]) -> str:
    """No term holds a quote or a backslash, so neither database's query needs escapes."""
    return " OR ".join(" AND ".join(map('"{}"'.format, terms)) + "*" * begun for terms, begun in forms)


def _tsquery(forms: Sequence[Form]) -> str:
    return " | ".join(" & ".join(map("'{}'".format, terms)) + ":*" * begun for terms, begun in forms)


def _in_order(table: str, wanted: Sequence[Sequence[Form]]) -> RawSQL:
    """Holds when the words of each phrase are side by side. An index finds them in any order."""
    longer = [forms for forms in wanted if any(len(terms) > 1 for terms, _ in forms)]
    like = f"' ' || {table}.search_terms || ' ' LIKE %s"
    sql = " AND ".join(f"({' OR '.join([like] * len(forms))})" for forms in longer)
    patterns = [f"% {' '.join(terms)}{'' if begun else ' '}%" for forms in longer for terms, begun in forms]
    return RawSQL(sql or "TRUE", patterns, BooleanField())


def matching(
    rows: QuerySet[Any],
    indexed: Indexed,
    campaign: UUID,
    wanted: Sequence[Sequence[Form]],
    most: int,
    before: int = NEWEST,
) -> QuerySet[Any]:
    """The newest of `rows` that have one form of each thing that is wanted."""
    table = indexed.table
    rows = rows.filter(_in_order(table, wanted))
    if connection.vendor == "sqlite":
        query = " AND ".join([f'"{_CAMPAIGN}{campaign.hex}"', *(f"({_fts5_query(each)})" for each in wanted)])
        # Rows are sifted before they are counted off, or a short page would betray the ones left out.
        among, values = (
            rows.filter(pk=RawSQL(f"{table}_search.rowid", [])).values("pk").query.sql_with_params()
        )
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT rowid FROM {table}_search WHERE {table}_search MATCH %s AND rowid < %s "
                f"AND EXISTS ({among}) ORDER BY rowid DESC LIMIT %s",
                [query, before, *values, most],
            )
            return rows.filter(pk__in=[pk for (pk,) in cursor.fetchall()]).order_by("-pk")
    query = " & ".join(f"({_tsquery(each)})" for each in wanted)
    vector = _VECTOR.format(f"{table}.search_terms")
    match = RawSQL(f"{vector} @@ %s::tsquery", [query], BooleanField())
    return rows.filter(match, pk__lt=before).order_by("-pk")[:most]
