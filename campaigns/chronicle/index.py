"""Full-text indexes that the database keeps by itself, so that they are right however rows arrive.

They are made after each `migrate`, and not in a migration: SQLite alters a table by making it anew, which
would lose the triggers on it and be refused by those that name it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import connection, connections, transaction
from django.db.models import BooleanField, QuerySet, TextField
from django.db.models.expressions import RawSQL

START, STOP = "\ufdd2", "\ufdd3"
"""They go round each match. Being noncharacters, they are in nobody's text."""


@dataclass(frozen=True)
class Indexed:
    """A table with a `words` column. The rest is SQL about its row `new`."""

    table: str
    campaign: str = "new.campaign_id"
    findable: str = "1"
    columns: str = "words"


TEXTS = Indexed(
    "campaigns_text",
    "(SELECT campaign_id FROM campaigns_gamesession WHERE id = new.session_id)",
    "new.public AND NOT new.hidden AND NOT new.withdrawn",
    "words, public, hidden, withdrawn",
)
RECAPS = Indexed("chronicle_recap")
RULES = Indexed("house_rules_houserule", findable="NOT new.hidden", columns="words, hidden")
INDEXED = (TEXTS, RECAPS, RULES)

# One character for one, so that a match's place in the plain text is its place in the real one.
_ACCENTED, _BARE = "àáâãäåçèéêëìíîïñòóôõöùúûüýÿ", "aaaaaaceeeeiiiinooooouuuuyy"
_JOINERS = "<>&/.@:-_"
_PLAIN = (
    f"translate({{}}, '{_ACCENTED}{_ACCENTED.upper()}{_JOINERS}', "
    f"'{_BARE}{_BARE.upper()}{' ' * len(_JOINERS)}')"
)
_VECTOR = f"to_tsvector('chronicle', {_PLAIN})"


def _fill(each: Indexed, rows: str = "", only: str = "1") -> str:
    """The campaign is a word of each row, so that one campaign's search skips the others'."""
    return (
        f"INSERT OR REPLACE INTO {each.table}_search (rowid, words, campaign) "
        f"SELECT new.id, new.words, {each.campaign} {rows} WHERE {only} AND {each.findable}"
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
    touch = "UPDATE campaigns_text SET words = words WHERE session_id = new.id"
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
    database = connections[using]
    if {each.table for each in INDEXED} <= set(database.introspection.table_names()):
        with transaction.atomic(using), database.cursor() as cursor:
            (_install_sqlite if database.vendor == "sqlite" else _install_postgresql)(cursor)


def _install_sqlite(cursor: Any) -> None:
    if _installed(cursor) == _triggers().keys():
        return
    for each in INDEXED:
        cursor.execute(f"DROP TABLE IF EXISTS {each.table}_search")
        cursor.execute(
            f"CREATE VIRTUAL TABLE {each.table}_search "
            "USING fts5(words, campaign, tokenize = 'porter unicode61 remove_diacritics 2')"
        )
        cursor.execute(_fill(each, f"FROM {each.table} AS new"))
    for name, body in _triggers().items():
        cursor.execute(f"CREATE TRIGGER IF NOT EXISTS {name} {body}")


def _install_postgresql(cursor: Any) -> None:
    cursor.execute("SELECT 1 FROM pg_ts_config WHERE cfgname = 'chronicle' AND pg_ts_config_is_visible(oid)")
    if not cursor.fetchone():
        # English, but with no stop words: somebody will look for “to be or not to be”.
        cursor.execute("CREATE TEXT SEARCH DICTIONARY chronicle (TEMPLATE = snowball, LANGUAGE = english)")
        cursor.execute("CREATE TEXT SEARCH CONFIGURATION chronicle (COPY = english)")
        cursor.execute(
            "ALTER TEXT SEARCH CONFIGURATION chronicle ALTER MAPPING REPLACE english_stem WITH chronicle"
        )
    for each in INDEXED:
        vector = _VECTOR.format("words")
        cursor.execute(f"CREATE INDEX IF NOT EXISTS {each.table}_search ON {each.table} USING gin ({vector})")


def matching(
    rows: QuerySet[Any], indexed: Indexed, campaign: UUID, phrases: Sequence[str], before: int, most: int
) -> list[tuple[Any, str]]:
    """The newest of `rows` that have every phrase, each with its words marked by START and STOP."""
    table = indexed.table
    if connection.vendor == "sqlite":
        quoted = " AND ".join('"' + phrase.replace('"', " ") + '"' for phrase in phrases)
        with connection.cursor() as cursor:
            cursor.execute(
                f"SELECT rowid, highlight({table}_search, 0, %s, %s) FROM {table}_search "
                f"WHERE {table}_search MATCH %s AND rowid < %s ORDER BY rowid DESC LIMIT %s",
                [START, STOP, f'campaign: "{campaign.hex}" AND words: ({quoted})', before, most],
            )
            marked = dict(cursor.fetchall())
        return [(row, marked[row.pk]) for row in rows.filter(pk__in=marked).order_by("-pk")]
    query = " && ".join([f"phraseto_tsquery('chronicle', {_PLAIN.format('%s')})"] * len(phrases))
    words, marks = f"{table}.words", f"HighlightAll=true, StartSel={START}, StopSel={STOP}"
    match = RawSQL(f"{_VECTOR.format(words)} @@ ({query})", phrases, BooleanField())
    headline = f"ts_headline('chronicle', {_PLAIN.format(words)}, {query}, %s)"
    found = rows.filter(match, pk__lt=before).annotate(
        marked=RawSQL(headline, [*phrases, marks], TextField())
    )
    return [(row, row.marked) for row in found.order_by("-pk")[:most]]
