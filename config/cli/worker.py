"""`wicked-table worker`: two Celery workers, so that slow work never holds up a table's, and beat."""

import multiprocessing
import signal
import sys
from multiprocessing.connection import wait
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaigns.jobs.due import KINDS
from campaigns.jobs.sweeper import SLOW_QUEUE
from campaigns.models import Due
from config import environment
from config.celery import app
from config.cli.locks import lock
from config.cli.schema import bring_up_to_date

GRACE_SECONDS = 20


def work() -> None:
    if not settings.REDIS_URL:
        raise CommandError("A worker needs REDIS_URL. Without Redis, `serve` runs every task itself.")
    concurrency = environment.number("WICKED_CONCURRENCY", default=2, low=1, high=256)
    # Each child does one thing at a time, and a pool's threads would not survive the fork.
    connection.settings_dict["OPTIONS"].pop("pool", None)
    with lock("serve", wait=2, shared=True) as had, TemporaryDirectory(prefix="wicked-beat-") as scratch:
        if not had:
            raise CommandError("A restore, or a server without Redis, is using this database.")
        bring_up_to_date()
        _retry_lost_work_now()
        connection.close()
        beat = ["--beat", f"--schedule={scratch}/schedule"]
        _supervise(
            _worker("tables", settings.CELERY_TASK_DEFAULT_QUEUE, concurrency, *beat),
            _worker("slow", SLOW_QUEUE, concurrency),
        )


def _retry_lost_work_now() -> None:
    """Work that was handed out while no worker ran has been put off for longer each time."""
    app.loader.import_default_modules()
    quick = [name for name, kind in KINDS.items() if not kind.slow]
    Due.objects.filter(attempts__gt=0, kind__in=quick).update(run_at=timezone.now())


def _worker(name: str, queue: str, concurrency: int, *more: str) -> list[str]:
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    return ["--quiet", "worker", f"-n{name}@%h", f"-Q{queue}", f"--concurrency={concurrency}", *alone, *more]


def _supervise(*commands: list[str]) -> None:
    """If either stops, so does the other, and whatever started this command can start it again."""
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=app.worker_main, args=[command]) for command in commands]
    for worker in workers:
        worker.start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    print("The worker is running.", flush=True)
    try:
        wait([worker.sentinel for worker in workers])
        raise CommandError("A worker stopped. Its log has the reason.")
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(GRACE_SECONDS / len(workers))
            worker.kill()
