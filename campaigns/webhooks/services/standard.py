"""Messages in the form of Standard Webhooks: one event each, signed."""

import base64
import secrets
from datetime import datetime
from uuid import UUID

import msgspec
import standardwebhooks
from django.utils import timezone
from msgspec import Struct

from campaigns.play.schemas import SeatSummary, SessionEvent
from campaigns.shown_once import shown_once
from campaigns.webhooks.models import Delivery, Webhook
from campaigns.webhooks.services.content import DeliveryContent
from campaigns.webhooks.services.event_types import WAITING


class WebhookSession(Struct):
    id: UUID
    game: str
    number: int
    title: str
    url: str
    parent: UUID | None
    """The session that this one is played within."""


class WebhookWait(Struct):
    seq: int
    seats: list[SeatSummary]
    """Those that play has just begun to wait for."""
    waiting_for: list[int]
    deadline: datetime | None


class WebhookData(Struct, omit_defaults=True):
    campaign: UUID
    session: WebhookSession | None = None
    """In all but `webhook.test`."""
    event: SessionEvent | None = None
    wait: WebhookWait | None = None
    """In `session.waiting`, in place of `event`."""


class WebhookMessage(Struct):
    type: str
    """The event's, or `session.waiting` or `webhook.test`."""
    timestamp: datetime
    data: WebhookData


def new_secret() -> str:
    return shown_once(f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}")


def bodies(webhook: Webhook, delivery: Delivery) -> list[bytes]:
    message = WebhookMessage(delivery.type, delivery.created_at, WebhookData(webhook.campaign_id))
    if session := delivery.session:
        content, data = DeliveryContent(delivery, session), message.data
        message.timestamp = content.steps[0].at
        data.session = WebhookSession(
            session.pk, session.game, session.number, str(session), content.url, session.parent_id
        )
        if delivery.type == WAITING:
            then = content.snapshot(delivery.seq)
            seats = [then.seats[seat] for seat in delivery.awaited]
            data.wait = WebhookWait(then.seq, seats, then.waiting_for, then.deadline)
        else:
            [data.event] = content.events()
    return [msgspec.json.encode(message)]


def signed_headers(webhook: Webhook, delivery: Delivery, body: bytes) -> dict[str, str]:
    """For a while after a rotation both secrets sign, so that the receiver can change over at leisure."""
    now, keys = timezone.now(), [webhook.secret]
    if webhook.old_secret_until and now < webhook.old_secret_until:
        keys.append(webhook.old_secret)
    signatures = [standardwebhooks.Webhook(key).sign(delivery.message_id, now, body.decode()) for key in keys]
    return {
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }
