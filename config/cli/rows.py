"""Copying every row from one database to another with the same schema, whichever kind each is."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, connections, models, transaction

from campaigns.declarations.archive import FILES_AT_ONCE, plan
from config import environment

BATCH = 500


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """The alias of a connection to that SQLite file."""
    alias = "attached"
    with_defaults = connections.configure_settings({"default": environment.sqlite(path)})
    connections.settings[alias] = with_defaults["default"]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy_rows(source: str, target: str) -> None:
    """The target ends up as the source was at one moment, or else stays as it is."""
    reader, writer = connections[source], connections[target]
    stored = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    # Foreign keys are checked at the commit, so the tables may come in any order.
    with transaction.atomic(source), transaction.atomic(target), writer.cursor() as cursor:
        if reader.vendor == "postgresql":
            reader.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = [model._meta.db_table for model in stored]
        # Knox leaves an empty table, with no model, that refers to the accounts.
        for statement in writer.ops.sql_flush(no_style(), tables, allow_cascade=True):
            cursor.execute(statement)
        for model in stored:
            try:
                _copy_table(model, source, target)
            except DataError as error:
                raise CommandError(f"A row of {model._meta.db_table} does not fit: {error}") from None
        for statement in writer.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)


def _copy_table(model: type[models.Model], source: str, target: str) -> None:
    """Plain INSERTs, because saving a model would run its defaults and set its timestamps afresh."""
    writer = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(writer.ops.quote_name(str(field.column)) for field in fields)
    table = writer.ops.quote_name(model._meta.db_table)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"

    def prepared(field: "models.Field[Any, Any]", value: Any) -> Any:
        if value is None and isinstance(field, models.JSONField) and not field.null:
            return writer.ops.adapt_json_value(None, None)
        return field.get_db_prep_save(value, writer)

    most = FILES_AT_ONCE if model in plan() and plan()[model].file else BATCH
    found = model._base_manager.using(source).order_by("pk")
    rows = found.values_list(*(field.attname for field in fields)).iterator(most)
    with writer.cursor() as cursor:
        while batch := list(islice(rows, most)):
            cursor.executemany(insert, [list(map(prepared, fields, row)) for row in batch])
