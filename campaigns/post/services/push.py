"""Web Push. Libraries encrypt and sign, and the request goes through the guard on outgoing addresses."""

import base64
import hashlib
import re
import time
from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import http_ece
import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import Truncator
from py_vapid import Vapid02

from campaigns import outbound
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import Refusal, or_404
from campaigns.models import User
from campaigns.post.models import Device, PushKey
from campaigns.post.services.messages import Message
from campaigns.post.services.preferences import locked_preferences

MOST_DEVICES = 10
KEPT_FOR = 24 * 3600
"""Seconds for which a push service holds a message for a device that is off."""
GONE = {404, 410}
OTHER_KEY = re.compile("VapidPkHashMismatch|not correspond|public key mismatch")
"""How Apple, Google and Mozilla say that a subscription was made with another key, and will never work.

The status does not tell, since they answer with the same one when the fault is in our own token."""
PUBLIC_NAME = re.compile(r"[\w.-]+\.(?!local$|localhost$)[a-z][\w-]*", re.IGNORECASE)
NO_CONTACT = "mailto:nobody@example.com"
QUOTED = 200


def _vapid() -> Any:
    if (row := PushKey.objects.filter(pk=1).first()) is None:
        made = Vapid02()
        made.generate_keys()
        row, _ = PushKey.objects.get_or_create(pk=1, defaults={"pem": made.private_pem().decode()})
    # Its strict check of the sender's address refuses a site on an odd port.
    return Vapid02(serialization.load_pem_private_key(row.pem.encode(), None), {"no-strict": True})


def public_key() -> str:
    """What a browser takes as `applicationServerKey`."""
    point = _vapid().public_key.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return _encode(point)


def _encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def _checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    try:
        point, secret = _decode(p256dh), _decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (65, 16):
        raise ValidationError({"keys": "Give `p256dh`, a P-256 point, and `auth`, 16 bytes, in base64url."})
    return {"p256dh": _encode(point), "auth": _encode(secret)}


def subscribe(user: User, endpoint: str, keys: dict[str, str], name: str = "") -> Device:
    """A browser has one subscription, so on a shared computer it goes to whoever asked last."""
    values = {"endpoint": endpoint, "name": one_line(name), **_checked_keys(**keys)}
    outbound.check(endpoint, https_only=True)
    digest = hashlib.sha256(endpoint.encode()).hexdigest()
    with transaction.atomic():
        locked_preferences(user)
        Device.objects.filter(digest=digest).exclude(user=user).delete()
        device, _ = Device.objects.update_or_create(values, user=user, digest=digest)
        if user.devices.count() > MOST_DEVICES:
            raise Refusal("too_many_devices", f"You can have {MOST_DEVICES} devices. Remove one first.")
    return device


def device_of(user: User, device_id: int) -> Device:
    return or_404(user.devices.filter(pk=device_id).first())


def send_notice(device: Device, message: Message) -> None:
    """Raises `Unreachable` when it is worth trying again, and drops a device that is gone."""
    body = Truncator(message.summary).chars(400)
    payload = {"title": message.subject, "body": body, "url": message.url, "tag": message.topic}
    origin = f"https://{urlsplit(device.endpoint).netloc}"
    headers = {
        **_vapid().sign({"aud": origin, "sub": _sender(), "exp": int(time.time()) + 12 * 3600}),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_FOR),
        # Apple decodes it as base64, so not every length will do.
        "Topic": hashlib.sha256(message.topic.encode()).hexdigest()[:32],
        # Anything less waits until a sleeping phone wakes by itself.
        "Urgency": "high",
    }
    sealed = http_ece.encrypt(
        msgspec.json.encode(payload),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=_decode(device.p256dh),
        auth_secret=_decode(device.auth),
    )
    reply = outbound.post(device.endpoint, sealed, headers, https_only=True)
    if reply.status < 300:
        return
    reason = _reason(reply.body)
    if reply.status in GONE or OTHER_KEY.search(reason):
        device.delete()
        raise Refusal("device_gone", "That device takes no more notices. Turn them on there again.")
    answer = f"The push service answered {reply.status}" + (f": {reason}" if reason else ".")
    if reply.status == 429 or reply.status >= 500:
        raise outbound.Unreachable(answer)
    raise Refusal("push_refused", answer)


class _Explanation(msgspec.Struct):
    """Apple gives a `reason` and Mozilla a `message`. Google answers in plain text."""

    reason: str = ""
    message: str = ""


def _reason(body: bytes) -> str:
    said = body.decode(errors="replace")
    with suppress(msgspec.DecodeError, RecursionError):
        explained = msgspec.json.decode(said, type=_Explanation)
        said = explained.reason or explained.message or said
    return one_line(said)[:QUOTED]


def _sender() -> str:
    """Whom a push service can ask about this server. Apple refuses a contact at `localhost`, or none."""
    site, address = urlsplit(settings.WICKED_SITE_URL), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if site.scheme == "https" and PUBLIC_NAME.fullmatch(site.hostname or ""):
        return f"https://{site.netloc}"
    return f"mailto:{address}" if PUBLIC_NAME.fullmatch(address.rpartition("@")[2]) else NO_CONTACT
