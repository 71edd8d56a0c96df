"""Sends a webhook's deliveries in order. One that fails holds back those after it."""

import logging
import random
import time
from datetime import timedelta
from http import HTTPStatus

from django import db
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns import hooks
from campaigns.broadcast import WorkDue, publish_on_commit
from campaigns.jobs.due import due_task
from campaigns.models import Due
from campaigns.webhooks.models import Delivery, State, Webhook
from campaigns.webhooks.services import posting
from campaigns.webhooks.services.collecting import collect
from campaigns.webhooks.services.posting import Outcome, Verdict

logger = logging.getLogger(__name__)
BACKOFF = (5, 30, 120, 600, 1800, 3600)
"""Seconds. The last is repeated."""
GIVE_UP_AFTER = timedelta(days=3)
LEASE = 60
BATCH_SECONDS = 10
"""The seconds after which a sender lets other slow work have its thread."""
PAUSE_SECONDS = 2
"""The seconds between batches, and between messages to Discord, in which events gather into one."""
HEALTHY = {"failures": 0, "failing_since": None, "retry_at": None}


@due_task("webhook", slow=True, lease=LEASE)
def send_all(due: Due) -> None:
    row, now = Webhook.objects.filter(pk=due.name, active=True), timezone.now()
    # A task that sat in the broker past its lease is handed out twice, and two senders would break the order.
    held = now + timedelta(seconds=LEASE)
    pause: float | None = PAUSE_SECONDS if row.exists() else None
    if row.exclude(busy_until__gt=now).update(busy_until=held):
        try:
            pause = _send_batch(int(due.name))
        finally:
            Webhook.objects.filter(pk=due.name, busy_until=held).update(busy_until=None)
    if pause is not None:
        send_all.plan(due.name, timezone.now() + timedelta(seconds=pause))


def schedule_sending(webhook_ids: list[int]) -> None:
    """Unlike `plan`, it leaves alone a webhook that is being sent, or is waiting to try again."""
    planned = set(Due.objects.filter(kind=send_all.name).values_list("name", flat=True))
    if idle := {str(pk) for pk in webhook_ids} - planned:
        rows = [Due(kind=send_all.name, name=name, run_at=timezone.now()) for name in idle]
        Due.objects.bulk_create(rows, ignore_conflicts=True)
        publish_on_commit(WorkDue())


@transaction.atomic
def turn_off(webhook: Webhook, reason: str = "") -> None:
    """The server gives a reason, and the owners are told it. An owner who does it gives none."""
    now = timezone.now()
    Webhook.objects.filter(pk=webhook.pk).update(active=False, off_reason=reason, updated_at=now, **HEALTHY)
    webhook.deliveries.filter(state=State.PENDING).update(state=State.FAILED)
    if reason:
        hooks.webhook_turned_off.send(None, webhook=webhook)


def _send_batch(webhook_id: int) -> float | None:
    """Returns the seconds until the next batch, or None once all is sent."""
    end = time.monotonic() + BATCH_SECONDS
    row = Webhook.objects.filter(pk=webhook_id, active=True).select_related("keeper")
    while webhook := row.first():
        if time.monotonic() > end:
            return PAUSE_SECONDS
        if not (webhook.keeper.active and webhook.keeper.user_id):
            turn_off(webhook, "The owner who set it up is no longer in the campaign.")
        elif delivery := webhook.deliveries.filter(state=State.PENDING).order_by("pk").first():
            if pause := _send(webhook, delivery):
                return pause
        elif not collect(webhook):
            break
    return None


def _send(webhook: Webhook, delivery: Delivery) -> float:
    """Returns the seconds to leave before the next message."""
    try:
        left = posting.bodies(webhook, delivery)[delivery.parts_sent :]
    except db.Error:
        raise
    except Exception:
        # It would fail again, and hold back every other session's messages for good.
        logger.exception("A webhook's message could not be written")
        _record(delivery, Outcome(Verdict.NEVER, problem="The server could not write it."), State.FAILED)
        return 0
    if not left:
        # The delivery held only waits that have ended or that nobody follows, so it has nothing to say.
        Delivery.objects.filter(pk=delivery.pk, parts_sent=0).delete()
        Delivery.objects.filter(pk=delivery.pk).update(state=State.DELIVERED)
        return 0
    outcome = posting.post(webhook, delivery, left[0])
    with transaction.atomic():
        # If an owner has changed the address meanwhile, the old one's failure must not count against it.
        if not Webhook.objects.select_for_update().filter(pk=webhook.pk, url=webhook.url, active=True):
            return 0
        if outcome.verdict is Verdict.TAKEN:
            _record(delivery, outcome, State.PENDING if left[1:] else State.DELIVERED)
            recover(webhook)
            return max(outcome.pause, PAUSE_SECONDS) if webhook.is_discord else 0
        _record(delivery, outcome, State.FAILED if outcome.verdict is Verdict.NEVER else State.PENDING)
        return _fail(webhook, outcome)


def recover(webhook: Webhook) -> None:
    if webhook.failures:
        Webhook.objects.filter(pk=webhook.pk).update(updated_at=timezone.now(), **HEALTHY)


def _record(delivery: Delivery, outcome: Outcome, state: State) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(
        state=state,
        status=outcome.status,
        problem=outcome.problem,
        attempts=F("attempts") + 1,
        parts_sent=F("parts_sent") + int(outcome.verdict is Verdict.TAKEN),
        attempted_at=timezone.now(),
    )


def _fail(webhook: Webhook, outcome: Outcome) -> float:
    now = timezone.now()
    since = webhook.failing_since or now
    if outcome.verdict is Verdict.GONE:
        turn_off(webhook, outcome.problem)
        return 0
    if now - since >= GIVE_UP_AFTER:
        turn_off(webhook, f"Nothing got through for {GIVE_UP_AFTER.days} days. {outcome.problem}")
        return 0
    if outcome.verdict is Verdict.NEVER:
        pause: float = PAUSE_SECONDS
    elif outcome.status == HTTPStatus.TOO_MANY_REQUESTS and outcome.pause:
        pause = max(outcome.pause, PAUSE_SECONDS)
    else:
        # Webhooks that failed together should not all come back together.
        pause = max(outcome.pause, BACKOFF[min(webhook.failures, len(BACKOFF) - 1)] * random.uniform(1, 1.1))
    Webhook.objects.filter(pk=webhook.pk).update(
        failures=F("failures") + 1,
        failing_since=since,
        retry_at=now + timedelta(seconds=pause),
        updated_at=now,
    )
    return pause
