"""Compresses each step against the steps before it, so that what has not changed takes no room.

Steps are stored in runs. The first of a run stands alone, so reading any step takes one run at most.
"""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zstandard import DICT_TYPE_RAWCONTENT, ZstdCompressionDict, ZstdCompressor, ZstdDecompressor

LONGEST_RUN = 128
"""Part of the stored format, since a reader looks back only this far."""
EVENT_BYTES = 8_192
"""Likewise: how much of a run's earlier events a step is compressed against."""
LEVEL = 7
BEGINS, CONTINUES = b"\0", b"\1"
"""A stored step's first byte. Any other begins a snapshot of format 1, in zlib, with its events apart."""
_BETWEEN = b"\0"

Columns = tuple[bytes | memoryview, str]
"""A step's `snapshot` and `events`."""


class Run(NamedTuple):
    """As far as its latest step, whose snapshot and events are in JSON."""

    length: int = 0
    snapshot: bytes = b""
    events: bytes = b""
    earlier_events: bytes = b""

    def followed_by(self, snapshot: bytes, events: bytes) -> "Run":
        return Run(self.length + 1, snapshot, events, (self.earlier_events + self.events)[-EVENT_BYTES:])

    def dictionary(self) -> ZstdCompressionDict | None:
        known = b"".join((self.earlier_events, self.events, _BETWEEN, self.snapshot))
        return ZstdCompressionDict(known, DICT_TYPE_RAWCONTENT) if self.length else None


def compress(run: Run, snapshot: bytes, events: bytes) -> tuple[bytes, Run]:
    """The next step as it is stored, and the run that it ends."""
    run = run if 0 < run.length < LONGEST_RUN else Run()
    compressor = ZstdCompressor(LEVEL, run.dictionary(), write_checksum=True)
    packed = compressor.compress(events + _BETWEEN + snapshot)
    return (CONTINUES if run.length else BEGINS) + packed, run.followed_by(snapshot, events)


def decompress(run: Run, columns: Columns, with_snapshot: bool = True) -> Run:
    """`run` ends at the step before."""
    packed, events = columns
    if (mark := packed[:1]) not in (BEGINS, CONTINUES):
        return Run(0, zlib.decompress(packed) if with_snapshot else b"", events.encode())
    run = run if mark == CONTINUES else Run()
    own, _, snapshot = ZstdDecompressor(run.dictionary()).decompress(packed[1:]).partition(_BETWEEN)
    return run.followed_by(snapshot, own)


def decompress_from(start: int, steps: Iterable[Columns], with_snapshot: bool = True) -> Iterator[Run]:
    """The steps are in order. Those before `start` are there because its run may begin among them."""
    run, listed = Run(), list(steps)
    first = start
    while 0 < first < len(listed) and listed[first][0][:1] == CONTINUES:
        first -= 1
    for place, columns in enumerate(listed[first:], first):
        run = decompress(run, columns, with_snapshot)
        if place >= start:
            yield run
