"""Writes a campaign as a zip, a piece at a time. Of each row, only its id is kept in memory."""

from array import array
from bisect import bisect_left
from collections.abc import Generator, Iterator, MutableSequence
from io import RawIOBase
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
from django.db.models import BooleanField, ExpressionWrapper, IntegerField, Model, QuerySet

from campaigns.archive.services.manifest import FORMAT, MANIFEST, Manifest, attached_to, file_of
from campaigns.archive.services.steps import StepWriter
from campaigns.declarations.archive import ROWS_AT_ONCE, Kept, plan, referred_to, rows_of
from campaigns.jobs.giving_way import give_way
from campaigns.locks import one_read
from campaigns.models import Campaign, GameSession, Step
from campaigns.play.wording import HIDDEN

_encoder = msgspec.json.Encoder()


class Numbering:
    """An archive numbers each model's rows from 1, so it tells nothing of the server's own ids."""

    def __init__(self, kept: Kept, rows: QuerySet[Any]) -> None:
        counted = isinstance(kept.model._meta.pk, IntegerField)
        self.ids: MutableSequence[Any] = array("q") if counted else []
        self.ids.extend(rows.order_by(*kept.order, "pk").values_list("pk", flat=True).iterator(5000))
        self._numbers = None
        if kept.model in referred_to() and (kept.order or not counted):
            self._numbers = {pk: number for number, pk in enumerate(self.ids, 1)}

    def of(self, pk: Any) -> int | None:
        if pk is None or self._numbers is not None:
            return (self._numbers or {}).get(pk)
        place = bisect_left(self.ids, pk)
        return place + 1 if place < len(self.ids) and self.ids[place] == pk else None


class WriteBuffer(RawIOBase):
    """It cannot seek, so the zip is written strictly from first byte to last."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        written, self._written = bytes(self._written), bytearray()
        return written


def export(campaign_id: UUID, *, whole: bool) -> Generator[bytes, None, None]:
    """The operator's archive if `whole`, or else the one that every member gets alike."""
    buffer = WriteBuffer()
    with one_read(), ZipFile(buffer, "w") as zipped:
        name = Campaign.objects.get(pk=campaign_id).name
        numberings = {
            model: Numbering(kept, rows_of(kept, campaign_id, whole)) for model, kept in plan().items()
        }
        counts = {plan()[model].label: len(each.ids) for model, each in numberings.items() if each.ids}
        manifest = Manifest(FORMAT, "everything" if whole else "public", name, counts)
        zipped.writestr(undated_entry(MANIFEST), msgspec.json.format(_encoder.encode(manifest)) + b"\n")
        for kept in (each for each in plan().values() if each.label in counts):
            with zipped.open(undated_entry(file_of(kept.label)), "w", force_zip64=True) as file:
                for rows in _batches(kept, campaign_id, numberings, whole):
                    file.write(_encoder.encode_lines(rows))
                    yield buffer.drain()
            for number, pk in enumerate(numberings[kept.model].ids if kept.file else (), 1):
                data = kept.model._base_manager.values_list(kept.file, flat=True).get(pk=pk)
                zipped.writestr(undated_entry(attached_to(kept.label, number)), data, ZIP_STORED)
                yield buffer.drain()
    yield buffer.drain()


def undated_entry(name: str) -> ZipInfo:
    """With no date of its own, so that the same campaign gives the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
    return entry


def _batches(
    kept: Kept, campaign_id: UUID, numberings: dict[type[Model], Numbering], whole: bool
) -> Iterator[list[dict[str, Any]]]:
    fields = [each for each in kept.fields(whole) if each.name != kept.file]
    ids = numberings[kept.model].ids
    names = [each.name for each in fields]
    links = [(each.name, numberings[kept.links[each]]) for each in fields if each in kept.links]
    veils = [] if whole or kept.hidden is None else [ExpressionWrapper(kept.hidden, BooleanField())]
    steps = None
    if kept.model is Step:
        steps = StepWriter(
            dict(GameSession.objects.filter(campaign=campaign_id).values_list("pk", "game")), whole
        )
    for start in range(0, len(ids), ROWS_AT_ONCE):
        wanted = list(ids[start : start + ROWS_AT_ONCE])
        read = kept.model._base_manager.filter(pk__in=wanted).order_by().values_list("pk", *names, *veils)
        found = {values[0]: values for values in read}
        rows = []
        for number, pk in enumerate(wanted, start + 1):
            give_way()
            row = {"id": number, **dict(zip(names, found[pk][1:], strict=False))}
            if veils and found[pk][-1]:
                row |= {name: row[name] and HIDDEN for name in kept.veiled.split()}
            if steps:
                steps.rewrite(row)
            for name, numbering in links:
                row[name] = numbering.of(row[name])
            rows.append(row)
        yield rows
