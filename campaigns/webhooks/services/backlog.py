"""Finds webhooks with steps still to send. The sweeper does this, so that it costs a move nothing."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from campaigns import broadcast
from campaigns.models import GameSession
from campaigns.webhooks.models import Cursor, Webhook

LEAST_SECONDS_BETWEEN_CHECKS = 0.5
SECONDS_BETWEEN_ROUNDS = 30
"""A message can be lost, so every campaign is checked this often."""
MOST_CHANGED = 500


def sessions_ahead(campaign: Any, webhook: Any) -> QuerySet[GameSession]:
    """The sessions with steps that the webhook has not seen. Each argument is an id or an `OuterRef`."""
    cursor = Cursor.objects.filter(webhook=webhook, session=OuterRef("pk")).values("seq")
    return GameSession.objects.filter(campaign=campaign, seq__gt=Coalesce(cursor, 0))


def behind(campaigns: Collection[UUID] | None = None) -> QuerySet[Webhook]:
    webhooks = Webhook.objects.filter(
        Exists(sessions_ahead(OuterRef("campaign"), OuterRef(OuterRef("pk")))), active=True
    )
    return webhooks if campaigns is None else webhooks.filter(campaign__in=campaigns)


class BacklogWatcher:
    def __init__(self, schedule_sending: Callable[[list[int]], None]) -> None:
        self._schedule = schedule_sending
        self._changed_campaigns: set[UUID] = set()
        self._next_check = self._next_round = 0.0

    def on_messages(self, messages: Sequence[broadcast.AnyMessage], **kwargs: Any) -> None:
        """The set has a limit, since a worker receives its own broadcasts and may never sweep."""
        if len(self._changed_campaigns) < MOST_CHANGED:
            self._changed_campaigns.update(
                each.campaign for each in messages if isinstance(each, broadcast.Advanced)
            )

    def on_sweep(self, **kwargs: Any) -> None:
        now = time.monotonic()
        everywhere = now >= self._next_round or len(self._changed_campaigns) >= MOST_CHANGED
        if now < self._next_check or not (everywhere or self._changed_campaigns):
            return
        self._next_check = now + LEAST_SECONDS_BETWEEN_CHECKS
        if everywhere:
            self._next_round = now + SECONDS_BETWEEN_ROUNDS
        changed = [self._changed_campaigns.pop() for _ in range(len(self._changed_campaigns))]
        found = list(behind(None if everywhere else changed).values_list("pk", "campaign", "failures"))
        if found:
            self._schedule([pk for pk, _, _ in found])
        # A running task is not scheduled again, and may end without the newest steps. So check once more.
        self._changed_campaigns.update(campaign for _, campaign, failures in found if not failures)
