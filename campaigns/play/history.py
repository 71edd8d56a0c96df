"""Pages of a session's log. A page costs the same however long the log is."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Step
from campaigns.play import log
from campaigns.play.viewing import Viewer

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
        rows = Step.objects.filter(session=session_id, seq__gt=low, seq__lte=high)
        columns = rows.order_by("-seq" if backwards else "seq").values_list(
            "seq", "at", "events", "withdrawn"
        )
        for seq, at, events, withdrawn in columns:
            yield log.LoggedStep(seq, at, log.unpack_events(events), withdrawn)
        after, until = (after, low) if backwards else (high, until)


def page_of(
    session_id: UUID, viewer: Viewer, after: int, until: int, backwards: bool = False, size: int = PAGE_EVENTS
) -> Page:
    """About `size` events from one end of a range. A step is never split."""
    steps: list[log.LoggedStep] = []
    count, more = 0, False
    for step in steps_between(session_id, after, until, backwards):
        steps.append(step)
        count += sum(map(viewer.sees, step.events))
        if count >= size:
            more = step.seq > after + 1 if backwards else step.seq < until
            break
    return Page(steps[::-1] if backwards else steps, more)
