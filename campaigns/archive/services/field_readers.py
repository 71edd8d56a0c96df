"""Reads one field of one row, allowing only what both databases can store and every page can show."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from msgspec import Meta, Raw

from campaigns.archive.services.steps import require_few_quotations
from campaigns.declarations.archive import require
from campaigns.kernel import limits
from campaigns.kernel.reading import read_json

LONGEST_TEXT = 25 * limits.TEXT
EARLIEST, LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
# Subclasses come before their bases.
_TYPES: dict[type, Any] = {
    models.BooleanField: bool,
    models.DateTimeField: Annotated[datetime, Meta(tz=True)],
    models.DateField: date,
    models.TimeField: time,
    models.DurationField: timedelta,
    models.DecimalField: Decimal,
    models.FloatField: float,
    models.UUIDField: UUID,
    models.BinaryField: bytes,
    models.CharField: str,
    models.TextField: Annotated[str, Meta(max_length=LONGEST_TEXT)],
    models.JSONField: Any,
}


def _type_of(field: "models.Field[Any, Any]") -> Any:
    if field.is_relation:
        return int
    if isinstance(field, models.IntegerField):
        # SQLite would take more, and the campaign may move again.
        least, most = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
        return Annotated[int, Meta(ge=least, le=most)]
    if isinstance(field, models.TextField) and (field.max_length or 0) > LONGEST_TEXT:
        return Annotated[str, Meta(max_length=field.max_length)]
    return next(kind for base, kind in _TYPES.items() if isinstance(field, base))


def cell_reader(field: "models.Field[Any, Any]", shape: Any = Any) -> Callable[[Raw], Any]:
    """For a foreign key, it gives the number of the other row in the archive."""
    # A column whose shape is `int` takes any whole number, and its model's `vet` brings it into range.
    kind = int if shape is int else _type_of(field)
    decode = msgspec.json.Decoder(kind | None if field.null and kind is not Any else kind).decode
    choices = {value for value, _ in field.flatchoices}
    # An integer's range is in its type already, so only validators that its model gave it are left to run.
    validated = not isinstance(field, models.IntegerField) or "validators" in field.deconstruct()[3]

    def read(raw: Raw) -> Any:
        value = decode(raw)
        if kind is Any:
            require(value is not None or field.null, "it cannot be null")
            read_json(plain := msgspec.json.encode(value))
            require_few_quotations(plain)
            if value is not None:
                msgspec.json.decode(plain, type=shape)
        if value is None or field.is_relation:
            return value
        if isinstance(value, datetime):
            require(EARLIEST <= value <= LATEST, "that date is impossible")
        elif isinstance(field, models.TextField):
            require_few_quotations(value.encode())
        elif isinstance(field, models.CharField):
            # Names go into mail subjects and other headers.
            value = " ".join(value.splitlines())
        if choices:
            require(value in choices or (value == "" and field.blank), "that is not one of its choices")
        if validated and field.validators:
            field.run_validators(value)
        return value

    return read
