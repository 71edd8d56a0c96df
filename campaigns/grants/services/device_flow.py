"""The device flow of RFC 8628: how Authlib's endpoint and grant reach our rows."""

from datetime import timedelta
from typing import Any

from authlib.oauth2.rfc8628 import DeviceAuthorizationEndpoint, DeviceCodeGrant, DeviceCredentialDict
from django.urls import reverse
from django.utils import timezone

from campaigns.grants.models import Answer, DeviceRequest
from campaigns.grants.services import asking, codes, issuing
from campaigns.rate_limits import RateLimit
from campaigns.shown_once import shown_once

KEPT_AFTER_EXPIRY = timedelta(days=1)
SLOWER_BY = 5
LATENESS = timedelta(seconds=1)
"""A poll that the network delayed must not make the next one, sent on time, look early."""
REQUESTS = RateLimit("device-requests", 30, 60, "One address may start 30 device flows a minute.")


class DeviceEndpoint(DeviceAuthorizationEndpoint[Any, Any]):
    CLIENT_AUTH_METHODS = ["none"]
    EXPIRES_IN = 15 * 60

    def __init__(self, issuer: str, given: dict[str, str], address: str) -> None:
        self.issuer, self.given, self.address = issuer, given, address

    def get_verification_uri(self) -> str:
        return self.issuer + reverse("connect")

    def generate_device_code(self) -> str:
        return shown_once(super().generate_device_code())

    def generate_user_code(self) -> str:
        code = super().generate_user_code()
        is_taken = DeviceRequest.objects.filter(user_digest=codes.digest(code)).exists()
        return self.generate_user_code() if is_taken else shown_once(code)

    def save_device_credential(self, client_id: str, scope: str | None, data: dict[str, Any]) -> None:
        fields = asking.request_fields(client_id, scope or "", self.given)
        REQUESTS.spend(self.address)
        now = timezone.now()
        DeviceRequest.objects.filter(expires__lt=now - KEPT_AFTER_EXPIRY).delete()
        DeviceRequest.objects.create(
            **fields,
            device_digest=codes.digest(data["device_code"]),
            user_digest=codes.digest(data["user_code"]),
            interval=self.INTERVAL,
            expires=now + timedelta(seconds=self.EXPIRES_IN),
        )


class DeviceGrant(DeviceCodeGrant[Any, Any, DeviceCredentialDict]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]
    row: DeviceRequest

    def query_device_credential(self, device_code: str) -> DeviceCredentialDict:
        row = (
            DeviceRequest.objects.select_for_update().filter(device_digest=codes.digest(device_code)).first()
        )
        if row is None:
            raise asking.OAuthError("invalid_grant", "This device_code is unknown or used up.")
        self.row = row
        return DeviceCredentialDict(
            client_id=row.client_id, user_code=row.user_digest, expires_at=row.expires.timestamp()
        )

    def query_user_grant(self, user_code: str) -> tuple[Any, bool] | None:
        answer = self.row.answer
        return None if answer == Answer.PENDING else (self.row.user, answer == Answer.APPROVED)

    def should_slow_down(self, credential: DeviceCredentialDict) -> bool:
        row, now = self.row, timezone.now()
        early = bool(row.polled_at and now - row.polled_at < timedelta(seconds=row.interval) - LATENESS)
        row.polled_at = now
        row.interval += SLOWER_BY if early else 0
        row.save(update_fields=["polled_at", "interval"])
        return early

    def generate_token(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return issuing.token_for(self.row)

    def save_token(self, token: dict[str, Any]) -> None:
        self.row.delete()
