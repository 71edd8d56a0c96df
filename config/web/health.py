"""`/healthz`: 200 when a move can be saved, sent and followed up; else 503, naming the part that is down."""

import time

import redis
from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.models import Due
from campaigns.play.sweeper import sweeper
from config.cache import PATIENCE
from config.celery import WORKER_SEEN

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
        # A site may start before its workers. Their absence is a fault once there is work for them.
        checks["worker"] = "ok" if cache.get(WORKER_SEEN) else "down" if work_waits else "unseen"
    well = "down" not in checks.values()
    return JsonResponse({"status": "ok" if well else "down", **checks}, status=200 if well else 503)


def _redis() -> str:
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **PATIENCE) as client:
            client.ping()
    except redis.RedisError:
        return "down"
    return "ok"
