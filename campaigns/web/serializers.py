"""Bases and fields for serializers."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any, cast

from django.db.models import Exists, OuterRef, Q, QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import BaseSerializer


class BoundedList(serializers.ListField):
    """DRF's own `ListField` validates every item before it checks the length. This one refuses at once."""

    def __init__(self, *, max_length: int, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > (self.max_length or 0):
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class BoundedDict(serializers.DictField):
    default_error_messages = {"max_length": "Ensure this field has no more than {max_length} keys."}

    def __init__(self, *, max_length: int, **kwargs: Any) -> None:
        self.max_length = max_length
        super().__init__(**kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


def json_field(schema: Any, **options: Any) -> serializers.JSONField:
    """JSON that the OpenAPI file describes by this schema or Struct."""
    described = extend_schema_field(schema)(type("DescribedField", (serializers.JSONField,), {}))
    return cast(serializers.JSONField, described(**options))


def validated(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    """What a body or a query holds. A bad one is answered with 400 and the faults of each field."""
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


PlainSerializer = serializers.Serializer[Any]


class SinceSerializer(PlainSerializer):
    updated_since = serializers.DateTimeField(required=False)


def since_in(query: Mapping[str, Any]) -> datetime | None:
    """DRF gives the time in UTC, which matters since PostgreSQL takes only the offsets of real places."""
    return validated(SinceSerializer(data=query)).get("updated_since")


def changed_since(rows: QuerySet[Any], query: Mapping[str, Any], *columns: str) -> QuerySet[Any]:
    """The rows in which any of these columns is at or after the query's `updated_since`, if it has one."""
    if columns and (since := since_in(query)):
        return rows.filter(any_since(rows, since, columns))
    return rows


def any_since(rows: QuerySet[Any], since: datetime, columns: Iterable[str]) -> Q:
    """A column of related rows gets a subquery, since a join would list a row once for each of them."""
    itself = rows.model._base_manager.filter(pk=OuterRef("pk"))
    tests = {column: Q(**{f"{column}__gte": since}) for column in columns}
    return reduce(
        or_, (Q(Exists(itself.filter(test))) if "__" in name else test for name, test in tests.items())
    )
