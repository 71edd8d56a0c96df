"""Pages of a session's log. A page costs the same however long the log is."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Step
from campaigns.play import log
from campaigns.play.compression import LONGEST_RUN, decompress_from

PAGE_EVENTS = 200


class Page(NamedTuple):
    steps: list[log.LoggedStep]
    """Oldest first."""
    more: bool


def steps_between(
    session_id: UUID, after: int, until: int, backwards: bool = False
) -> Iterator[log.LoggedStep]:
    """The steps after `after`, up to and including `until`, read a few at a time."""
    while after < until:
        low, high = (
            (max(after, until - PAGE_EVENTS), until)
            if backwards
            else (after, min(until, after + PAGE_EVENTS))
        )
        steps = _read(session_id, low, high)
        yield from steps[::-1] if backwards else steps
        after, until = (after, low) if backwards else (high, until)


def _read(session_id: UUID, after: int, until: int) -> list[log.LoggedStep]:
    found = Step.objects.filter(session=session_id, seq__gt=after + 1 - LONGEST_RUN, seq__lte=until)
    rows = list(found.order_by("seq").values_list("seq", "at", "withdrawn", "snapshot", "events"))
    start = sum(row[0] <= after for row in rows)
    runs = decompress_from(start, (row[3:] for row in rows), with_snapshot=False)
    return [
        log.LoggedStep(seq, at, log.unpack_events(run.events), withdrawn)
        for (seq, at, withdrawn, *_), run in zip(rows[start:], runs, strict=True)
    ]


def page_of(
    session_id: UUID,
    sees: Callable[[log.LoggedEvent], bool],
    after: int,
    until: int,
    backwards: bool = False,
    size: int = PAGE_EVENTS,
) -> Page:
    """About `size` events from one end of a range. A step is never split."""
    steps: list[log.LoggedStep] = []
    count, more = 0, False
    for step in steps_between(session_id, after, until, backwards):
        steps.append(step)
        count += sum(map(sees, step.events))
        if count >= size:
            more = step.seq > after + 1 if backwards else step.seq < until
            break
    return Page(steps[::-1] if backwards else steps, more)
