import os

from celery import Celery, signals
from django.core.cache import cache

WORKER_SEEN = "worker-seen"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("wicked-table")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Celery replaces the logging set-up unless something listens to this signal."""


@signals.task_success.connect
def record_heartbeat(**_: object) -> None:
    """For /healthz. Beat sends a task every few seconds, so a worker is never quiet for long."""
    cache.set(WORKER_SEEN, True, 30)
