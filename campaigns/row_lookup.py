"""Reads one row by a unique key, for the look-ups that every request makes.

Building a query takes the ORM several times as long as the database takes to answer one of these.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Manager, Model

M = TypeVar("M", bound=Model)


def row_where(model: type[M], **equal: Any) -> M:
    """As `model.objects.get(**equal)`, for plain fields and ids. No manager hides a row from it."""
    rows, statement, fields = _query(model, *equal)
    database = connections[rows.db]
    values = [
        field.get_db_prep_value(value, database) for field, value in zip(fields, equal.values(), strict=True)
    ]
    for row in rows.raw(statement, values):
        found: M = row
        return found
    raise model.DoesNotExist  # type: ignore[attr-defined]


@cache
def _query(model: type[M], *names: str) -> tuple[Manager[M], str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    conditions = " AND ".join(f'"{field.column}" = %s' for field in fields)
    return model._base_manager, f'SELECT * FROM "{model._meta.db_table}" WHERE {conditions}', fields
