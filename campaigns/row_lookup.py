"""Reads rows with plain SQL, for the few look-ups that nearly every request makes.

Building a query takes the ORM many times as long as the database takes to answer one of these.
"""

import json
from collections.abc import Callable, Sequence
from datetime import UTC
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField, Model, UUIDField

M = TypeVar("M", bound=Model)


def row_where(model: type[M], **equal: Any) -> M:
    """As `model.objects.get(**equal)`, for a unique key of plain values and ids. No manager hides a row."""
    fields: list[Any] = [model._meta.get_field(name) for name in equal]
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_value(equal[field.name], database) for field in fields]
    for row in rows_where(model, " AND ".join([f'"{field.column}" = %s' for field in fields]), values):
        return row
    raise model.DoesNotExist  # type: ignore[attr-defined]


def rows_where(model: type[M], condition: str, values: Sequence[Any]) -> list[M]:
    """`condition` is SQL. Both databases take a UUID as its `hex`."""
    select, names, readers = _columns(model)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(f"{select} WHERE {condition}", values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, read in readers:
            if row[index] is not None:
                row[index] = read(row[index])
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


@cache
def _columns(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Callable[[Any], Any]]]]:
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    readers = [(index, read) for index, field in enumerate(fields) if (read := _reader(field))]
    return f'SELECT {columns} FROM "{model._meta.db_table}"', [field.attname for field in fields], readers


def _reader(field: Any) -> Callable[[Any], Any] | None:
    """For the kinds of value that a database's driver does not hand over ready."""
    stored = field.target_field if field.is_relation else field
    if isinstance(stored, UUIDField):
        return stored.to_python
    if isinstance(stored, DateTimeField):
        return lambda moment: moment.replace(tzinfo=UTC)
    return json.loads if isinstance(stored, JSONField) else None
