"""`/healthz`: 200 when a move can be saved, sent and followed up; else 503, naming the part that is down."""

from datetime import timedelta

import redis
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.models import Due
from config.cache import PATIENCE

LATE = timedelta(seconds=60)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        late = Due.objects.filter(run_at__lt=timezone.now() - LATE).exists()
        checks = {"database": "ok", "sweeper": "down" if late else "ok"}
    except Error:
        checks = {"database": "down", "sweeper": "unknown"}
    if settings.REDIS_URL:
        checks["redis"] = _redis()
    well = {*checks.values()} == {"ok"}
    return JsonResponse({"status": "ok" if well else "down", **checks}, status=200 if well else 503)


def _redis() -> str:
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **PATIENCE) as client:
            client.ping()
    except redis.RedisError:
        return "down"
    return "ok"
