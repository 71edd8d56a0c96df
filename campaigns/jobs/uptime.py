"""Notices that the site was down, or that the system clock was set back, before any deadline is enforced."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaigns import hooks
from campaigns.kernel.table.downtime import Gap
from campaigns.models import Due
from campaigns.models.due import Uptime

logger = logging.getLogger(__name__)
BEAT = timedelta(seconds=5)
LONGEST_SILENCE = 3 * BEAT
IMMINENT = timedelta(seconds=90)
"""Longer than a bot's longest pause."""


@contextmanager
def logging_failure(what: object) -> Iterator[None]:
    """One game that cannot be opened must not cost the others their time, or stop every clock for good."""
    try:
        with transaction.atomic():
            yield
    except Exception:
        logger.exception("Could not move the deadline of %s", what)


class Heartbeat:
    """Each web process has one, and they all write the same row."""

    def __init__(self) -> None:
        self._last: datetime | None = None

    def beat(self) -> None:
        if self._last and self._last <= timezone.now() < self._last + BEAT:
            return
        with transaction.atomic():
            row, new = Uptime.objects.select_for_update().get_or_create(
                pk=1, defaults={"seen_at": timezone.now()}
            )
            now = timezone.now()
            if not new and self._follows_a_gap(row.seen_at, now):
                _make_up_for(row.seen_at, now)
            elif now < row.seen_at:
                now = row.seen_at
            Uptime.objects.update(seen_at=now)
        self._last = timezone.now()

    def _follows_a_gap(self, seen_at: datetime, now: datetime) -> bool:
        if self._last is None:
            return True
        # A row from the future is otherwise the work of another machine, whose clock is ahead of ours.
        set_back = now < self._last and now < seen_at
        return set_back or now - seen_at > LONGEST_SILENCE


def _make_up_for(seen_at: datetime, now: datetime) -> None:
    hooks.downtime_found.send(None, gap=Gap(seen_at.timestamp(), now.timestamp()))
    if now < seen_at - BEAT:
        logger.warning("The system clock was set back by about %d s.", (seen_at - now).total_seconds())
        # After the clock is set back, work that was due would otherwise wait for that time to return.
        Due.objects.filter(run_at__range=(seen_at - IMMINENT, seen_at + IMMINENT), run_at__gt=now).update(
            run_at=now
        )
