"""Turns an archive's lines into rows with fresh ids. A reference can only name another of its lines."""

import re
from array import array
from collections.abc import Callable, Iterator, MutableSequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

import msgspec
from django import db
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import IntegerField, Model
from msgspec import Raw

from campaigns.archive.services.field_readers import cell_reader
from campaigns.archive.services.manifest import NewerArchive, file_of
from campaigns.archive.services.steps import StepReader
from campaigns.archive.services.time_limit import TooSlow
from campaigns.archive.services.zip_reader import MB, ArchiveZip
from campaigns.declarations.archive import BadArchive, Kept, plan, referred_to, require
from campaigns.jobs.giving_way import give_way
from campaigns.models import Campaign, GameSession, Member, Step

ROWS_AT_ONCE = 50
"""Rows in one transaction. SQLite has one writer, so every table on the server waits while these go in."""
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_INTERNAL_ERRORS = (
    LookupError,
    TypeError,
    AttributeError,
    AssertionError,
    ArithmeticError,
    RuntimeError,
    StopIteration,
)
"""Errors whose own words would mean nothing to whoever sent the archive."""
_read_line = msgspec.json.Decoder(dict[str, Raw]).decode


@contextmanager
def reported_as_bad_archive(place: Callable[[], str]) -> Iterator[None]:
    """Whatever an archive's data makes a check raise is the archive's fault. A failing database is not."""
    try:
        yield
    except (BadArchive, TooSlow, db.OperationalError, db.InterfaceError):
        raise
    except Exception as error:
        if isinstance(error, ValidationError):
            reason = " ".join(error.messages)
        elif isinstance(error, db.IntegrityError):
            reason = "its rows repeat or contradict each other"
        elif isinstance(error, _INTERNAL_ERRORS):
            reason = "its parts do not fit together"
        else:
            reason = str(error)[:300]
        raise BadArchive(f"The archive is damaged in {place()}: {reason.rstrip('.')}.") from error


class Loader:
    def __init__(self, archive: ArchiveZip, campaign_id: UUID, heartbeat: Callable[[], None]) -> None:
        """`heartbeat` is called in every transaction."""
        self.archive, self.campaign_id, self.heartbeat = archive, campaign_id, heartbeat
        self.ids: dict[type[Model], MutableSequence[Any]] = {
            model: array("q") if isinstance(model._meta.pk, IntegerField) else [] for model in referred_to()
        }
        self._forward: list[tuple[Model, str, type[Model], int]] = []
        self._batch: list[Model] = []
        self._place = ""

    def load(self) -> None:
        for kept in plan().values():
            with reported_as_bad_archive(lambda: self._place):
                self._load(kept)
        for row, name, target, number in self._forward:
            self.archive.time_limit.check()
            with reported_as_bad_archive(lambda: "its references"), transaction.atomic():
                type(row)._base_manager.filter(pk=row.pk).update(**{name: self.ids[target][number - 1]})

    def _load(self, kept: Kept) -> None:
        fields = {each.name: each for each in kept.fields() if each.name != kept.file}
        steps = self._step_reader() if kept.model is Step else None
        raw = ("snapshot", "events") if steps else ()
        readers = {n: cell_reader(f, kept.shapes.get(n, Any)) for n, f in fields.items() if n not in raw}
        # An archive from before a field was added leaves it to its default.
        needed = {n for n, f in fields.items() if not (f.has_default() or f.null or f.blank) or n in raw}
        needed |= {n for n, f in fields.items() if getattr(f, "auto_now_add", 0) or getattr(f, "auto_now", 0)}
        size, name = 0, file_of(kept.label)
        for number, line in enumerate(self.archive.lines(kept.label), 1):
            give_way()
            self._place = place = f"{name}, row {number:,}"
            require(b"\\u0000" not in line or not _NUL.search(line), "it holds a NUL character")
            cells = _read_line(line)
            require(bytes(cells.pop("id", Raw())) == b"%d" % number, f"its `id` should be {number}")
            if unknown := cells.keys() - fields.keys():
                raise NewerArchive(f"{name} has a field “{min(unknown)[:60]}”")
            require(not (missing := needed - cells.keys()), f"`{min(missing, default='')}` is missing")
            row = kept.model(pk=self.campaign_id) if kept.model is Campaign else kept.model()
            for column in (each for each in cells if each not in raw):
                self._place = f"{place}, `{column}`"
                field, value = fields[column], readers[column](cells[column])
                if field in kept.links and value is not None:
                    value = self._resolve(kept, row, field, value)
                setattr(row, field.attname, value)
            self._place = place
            if steps and isinstance(row, Step):
                steps.rewrite(row, cells["snapshot"], cells["events"])
            if kept.file:
                setattr(row, kept.file, self.archive.attached(kept.label, number))
            row.clean()
            if kept.vet:
                kept.vet(row)
            self._batch.append(row)
            if kept.file or len(self._batch) >= ROWS_AT_ONCE or (size := size + len(line)) > 2 * MB:
                self._save(kept)
                size = 0
        self._save(kept)

    def _resolve(self, kept: Kept, row: Model, field: Any, number: int) -> Any:
        target = kept.links[field]
        count = self.archive.manifest.rows.get(plan()[target].label, 0)
        require(1 <= number <= count, f"the archive has no such {target._meta.verbose_name}")
        if target is kept.model and number > len(self.ids[target]):
            self._save(kept)
        if number <= len(self.ids[target]):
            return self.ids[target][number - 1]
        require(field.null, "it refers to a later row")
        self._forward.append((row, field.attname, target, number))
        return None

    def _step_reader(self) -> StepReader:
        members = Member.objects.filter(campaign=self.campaign_id).values_list("number", flat=True)
        sessions = GameSession.objects.filter(campaign=self.campaign_id)
        return StepReader(list(sessions), list(members), self.archive)

    def _save(self, kept: Kept) -> None:
        rows, self._batch = self._batch, []
        if not rows:
            return
        place, self._place = self._place, file_of(kept.label)
        statement, values = _insertion(kept.model, rows)
        with transaction.atomic(), connection.cursor() as cursor:
            self.heartbeat()
            cursor.execute(statement, values)
            if kept.model._meta.auto_field:
                # Ids are given out in the rows' order, but SQLite may return them in any.
                for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
                    row.pk = pk
        self._place = place
        if kept.model in self.ids:
            self.ids[kept.model].extend(row.pk for row in rows)


def _insertion(model: type[Model], rows: list[Model]) -> tuple[str, list[Any]]:
    """`bulk_create` would stamp today over every `created_at`, and build its SQL while holding the lock."""
    database, counted = db.connections[db.DEFAULT_DB_ALIAS], model._meta.auto_field
    quoted = database.ops.quote_name
    fields = [each for each in model._meta.concrete_fields if each is not counted and not each.generated]
    columns = ", ".join(quoted(str(each.column)) for each in fields)
    blanks = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    returning = f" RETURNING {quoted(str(counted.column))}" if counted else ""
    values = [each.get_db_prep_save(getattr(row, each.attname), database) for row in rows for each in fields]
    return f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES {blanks}{returning}", values
