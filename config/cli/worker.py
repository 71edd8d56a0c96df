"""`wicked-table worker`."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from config import environment
from config.celery import app
from config.cli.schema import bring_up_to_date


def work() -> None:
    if not settings.REDIS_URL:
        raise CommandError("A worker needs REDIS_URL. Without Redis, `serve` runs every task itself.")
    concurrency = environment.number("WICKED_CONCURRENCY", default=2, low=1, high=256)
    bring_up_to_date()
    connections.close_all()
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    print("The worker is starting.", flush=True)
    app.worker_main(["--quiet", "worker", f"--concurrency={concurrency}", *alone])
