"""Tells the OpenAPI file what the server sends to a webhook."""

from typing import Any

from campaigns.web.openapi import struct_ref
from campaigns.webhooks.services.standard import WebhookMessage

HEADERS = {
    "webhook-id": "The same on every retry.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "As Standard Webhooks lays out. There are two for a day after a rotation.",
}


def describe(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    operation = {
        "operationId": "receive_webhook",
        "summary": "A public event, or a new wait",
        "tags": ["Webhooks"],
        "security": [],
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": why, "schema": {"type": "string"}}
            for name, why in HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": struct_ref(WebhookMessage)}},
        },
        "responses": {"2XX": {"description": "Taken."}, "410": {"description": "Turns the webhook off."}},
    }
    return result | {"webhooks": {"message": {"post": operation}}}
