"""`/healthz`: 200 when a move can be saved, sent and followed up; else 503, naming the part that is down."""

import logging
import time

import redis
from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.jobs.sweeper import sweeper
from campaigns.models import Due
from config.cache import TIMEOUTS
from config.celery import WORKER_SEEN, app

logger = logging.getLogger(__name__)
PROBE_QUEUE = "wicked-table-health"
SILENT_SECONDS = 30
_began = time.monotonic()


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    swept = time.monotonic() - (sweeper.last_sweep or _began) < SILENT_SECONDS
    checks = {"database": "ok", "sweeper": "ok" if swept else "down"}
    try:
        work_waits = Due.objects.filter(attempts__gt=0).exists()
    except Error:
        checks["database"], work_waits = "down", False
    if settings.REDIS_URL:
        checks["redis"] = _redis()
        checks["broker"] = _broker() if checks["redis"] == "ok" else "down"
        # A site may start before its workers. Their absence is a fault once there is work for them.
        checks["worker"] = "ok" if cache.get(WORKER_SEEN) else "down" if work_waits else "unseen"
    well = "down" not in checks.values()
    return JsonResponse({"status": "ok" if well else "down", **checks}, status=200 if well else 503)


def _redis() -> str:
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **TIMEOUTS) as client:
            client.ping()
    except redis.RedisError:
        return "down"
    return "ok"


def _broker() -> str:
    """A Redis that answers may still be full or read-only, and Celery reaches it by code of its own."""
    try:
        with (
            app.connection_for_write(transport_options={**TIMEOUTS, "max_retries": 0}) as connection,
            connection.SimpleQueue(PROBE_QUEUE) as queue,
        ):
            queue.put({})
            queue.clear()
    except Exception as error:
        logger.warning("The broker takes no work: %r", error)
        return "down"
    return "ok"
