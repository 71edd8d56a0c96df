"""Full-text indexes of `search_terms`. The database keeps them, so they are right however rows arrive.

They are made after each `migrate`, and not in a migration: SQLite alters a table by making it anew, which
would lose the triggers on it and be refused by those that name it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import connection, connections, transaction
from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.chronicle.services.phrases import Phrase


@dataclass(frozen=True)
class Indexed:
    """The table of a `Searchable` model. The rest is SQL about its row `new`."""

    table: str
    campaign: str = "new.campaign_id"
    findable: str = "1"
    columns: str = "search_terms"


TEXTS = Indexed(
    "campaigns_text",
    "(SELECT campaign_id FROM campaigns_gamesession WHERE id = new.session_id)",
    "new.public AND NOT new.hidden AND NOT new.withdrawn",
    "search_terms, public, hidden, withdrawn",
)
RECAPS = Indexed("chronicle_recap")
RULES = Indexed("house_rules_houserule", findable="NOT new.hidden", columns="search_terms, hidden")
INDEXED = (TEXTS, RECAPS, RULES)

_CAMPAIGN = "§"
"""The prefix of the term that names a row's campaign on SQLite. No real word contains it."""
# Both databases split at the spaces and do no more. With no index of a beginning's length, FTS5 reads all
# the rows that have it before it gives the newest.
_FTS5 = "fts5(terms, tokenize = 'ascii', prefix = '1 2 3 4 5 6')"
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
    for each in INDEXED:
        table, add = each.table, _fill(each)
        drop = f"DELETE FROM {table}_search WHERE rowid = old.id"
        triggers |= {
            f"chronicle_add_{table}": f"AFTER INSERT ON {table} BEGIN {add}; END",
            f"chronicle_mend_{table}": f"AFTER UPDATE OF {each.columns} ON {table} BEGIN {drop}; {add}; END",
            f"chronicle_drop_{table}": f"AFTER DELETE ON {table} BEGIN {drop}; END",
        }
    # Foreign keys are checked at the commit, so a bulk copy may bring texts before their session.
    touch = "UPDATE campaigns_text SET public = public WHERE session_id = new.id"
    return triggers | {"chronicle_late_session": f"AFTER INSERT ON campaigns_gamesession BEGIN {touch}; END"}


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
    if not {each.table for each in INDEXED} <= set(database.introspection.table_names()):
        return
    with database.cursor() as cursor:
        columns = (database.introspection.get_table_description(cursor, each.table) for each in INDEXED)
        # Someone may have migrated only part of the way.
        if not all(any(column.name == "search_terms" for column in table) for table in columns):
            return
        if database.vendor != "sqlite":
            _install_postgresql(cursor)
        elif _installed(cursor) != _triggers().keys():
            with transaction.atomic(using):
                _install_sqlite(cursor)


def _install_sqlite(cursor: Any) -> None:
    for each in INDEXED:
        cursor.execute(f"DROP TABLE IF EXISTS {each.table}_search")
        cursor.execute(f"CREATE VIRTUAL TABLE {each.table}_search USING {_FTS5}")
        cursor.execute(_fill(each, f"FROM {each.table} AS new"))
    for name, body in _triggers().items():
        cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")


def _install_postgresql(cursor: Any) -> None:
    vector = _VECTOR.format("search_terms")
    for each in INDEXED:
        # IF NOT EXISTS would wait for the table's writers before it looked.
        cursor.execute("SELECT to_regclass(%s)", [f"{each.table}_terms"])
        if cursor.fetchone() == (None,):
            cursor.execute(f"CREATE INDEX {each.table}_terms ON {each.table} USING gin ({vector})")


def _fts5_query(phrase: Phrase) -> str:
    """No term holds a quote or a backslash, so neither database's query needs escapes."""
    return " OR ".join(f'"{" ".join(terms)}"{"*" * begun}' for terms, begun in phrase.forms)


def _tsquery(phrase: Phrase) -> str:
    """The vector has no positions, so this finds the terms in any order."""
    return " | ".join(" & ".join(map("'{}'".format, terms)) + ":*" * begun for terms, begun in phrase.forms)


def _in_order(table: str, phrases: Sequence[Phrase]) -> tuple[str, list[str]]:
    """SQL that holds when the words of each phrase are side by side, and its parameters."""
    longer = [phrase.forms for phrase in phrases if len(phrase.terms) > 1]
    like = f"' ' || {table}.search_terms || ' ' LIKE %s"
    sql = "".join(f" AND ({' OR '.join([like] * len(forms))})" for forms in longer)
    return sql, [f"% {' '.join(terms)}{'' if begun else ' '}%" for forms in longer for terms, begun in forms]


def matching(
    rows: QuerySet[Any], indexed: Indexed, campaign: UUID, phrases: Sequence[Phrase], before: int, most: int
) -> QuerySet[Any]:
    """The newest of `rows` that have every phrase."""
    table = indexed.table
    if connection.vendor == "sqlite":
        query = " AND ".join(
            [f'"{_CAMPAIGN}{campaign.hex}"', *(f"({_fts5_query(each)})" for each in phrases)]
        )
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT rowid FROM {table}_search WHERE {table}_search MATCH %s AND rowid < %s "
                "ORDER BY rowid DESC LIMIT %s",
                [query, before, most],
            )
            return rows.filter(pk__in=[pk for (pk,) in cursor.fetchall()]).order_by("-pk")
    query = " & ".join(f"({_tsquery(each)})" for each in phrases)
    in_order, patterns = _in_order(table, phrases)
    vector = _VECTOR.format(f"{table}.search_terms")
    match = RawSQL(f"{vector} @@ %s::tsquery{in_order}", [query, *patterns], BooleanField())
    return rows.filter(match, pk__lt=before).order_by("-pk")[:most]
