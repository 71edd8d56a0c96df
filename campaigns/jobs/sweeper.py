"""Hands due rows to their Celery tasks: to workers when there is Redis, else to a pool of our own."""

import logging
import multiprocessing
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models import F, Min
from django.utils import timezone

from campaigns import broadcast, hooks
from campaigns.jobs.due import KINDS, DueKind, claim
from campaigns.jobs.uptime import Heartbeat
from campaigns.models import Due

logger = logging.getLogger(__name__)
POLL = 1.0
SLOW_QUEUE = "wicked-table-slow"
T = TypeVar("T")


def _claim_all(deadlines: bool = True) -> list[tuple[DueKind, int]]:
    hooks.sweep_started.send_robust(None)
    return claim(timezone.now(), deadlines=deadlines)


def send_to_workers(deadlines: bool = True) -> None:
    claimed = _claim_all(deadlines)
    for done, (kind, due_id) in enumerate(claimed):
        try:
            kind.task.apply_async([due_id], queue=SLOW_QUEUE if kind.slow else None)
        except Exception as error:
            logger.warning("The broker did not take due work: %s", type(error).__name__)
            Due.objects.filter(pk__in=[pk for _, pk in claimed[done:]], attempts__gt=0).update(
                run_at=timezone.now() + timedelta(seconds=POLL), attempts=F("attempts") - 1
            )
            return


class Sweeper:
    def __init__(self) -> None:
        self.last_sweep: float | None = None
        """On the monotonic clock."""
        self._wake = threading.Event()
        self._stopping = False
        self._thread: threading.Thread | None = None
        self._running: dict[int, bool] = {}
        """For each row, whether it has been handed out again meanwhile."""
        self._guard = threading.Lock()

    def start(self) -> None:
        self._stopping = False
        self._heartbeat = Heartbeat()
        self._pools = {False: ThreadPoolExecutor(2, "due"), True: ThreadPoolExecutor(4, "due-slow")}
        self._thread = threading.Thread(target=self._loop, name="sweeper", daemon=True)
        hooks.messages_published.connect(self._hear)
        self._thread.start()

    def stop(self) -> None:
        if self._thread is None:
            return
        self._stopping = True
        self._wake.set()
        hooks.messages_published.disconnect(self._hear)
        self._thread.join(5)
        self._thread = None
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    def _hear(self, messages: Sequence[broadcast.AnyMessage], **kwargs: Any) -> None:
        if any(isinstance(message, broadcast.WorkDue) for message in messages):
            self._wake.set()

    def _loop(self) -> None:
        while not self._stopping:
            self._wake.clear()
            wait = POLL
            try:
                wait = self._sweep()
                self.last_sweep = time.monotonic()
            except Exception:
                logger.exception("The sweep failed")
                connection.close()
            self._wake.wait(wait)
        connection.close()

    def _sweep(self) -> float:
        """Returns how long to sleep."""
        self._heartbeat.beat()
        if settings.REDIS_URL:
            send_to_workers()
        else:
            if self.last_sweep is None:
                # This is the only process, so whatever is claimed was lost with the one before it.
                Due.objects.filter(attempts__gt=0).update(run_at=timezone.now())
            for kind, due_id in _claim_all():
                self._pools[kind.slow].submit(self._run, kind, due_id)
        soonest = Due.objects.filter(kind__in=KINDS).aggregate(at=Min("run_at"))["at"]
        return POLL if soonest is None else min(POLL, max(0, (soonest - timezone.now()).total_seconds()))

    def _run(self, kind: DueKind, due_id: int) -> None:
        # Slow work may outlast its lease or plan its next part, and must not run beside itself.
        with self._guard:
            if kind.slow and due_id in self._running:
                self._running[due_id] = True
                return
            self._running[due_id] = False
        try:
            kind.task(due_id)
        except Exception:
            logger.exception("Due work of kind %s failed", kind.name)
        finally:
            with self._guard:
                again = self._running.pop(due_id, False)
            close_old_connections()
        if again and not self._stopping:
            self._pools[kind.slow].submit(self._run, kind, due_id)


sweeper = Sweeper()
_apart = threading.Lock()


def run_apart(compute: Callable[..., T], *args: Any) -> T:
    """Do long, pure computing where it cannot slow the web process: in a child, unless this is a worker."""
    if sweeper.last_sweep is None:
        return compute(*args)
    with _apart, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        return child.submit(compute, *args).result()
