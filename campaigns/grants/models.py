from django.conf import settings
from django.db import models

from campaigns.kernel import limits


class Answer(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    DENIED = "denied"


class DeviceRequest(models.Model):
    """A program's request for a token. The token is made only when it is collected, and the row then goes."""

    device_digest = models.CharField(max_length=64, unique=True)
    user_digest = models.CharField(max_length=64, unique=True)
    client_id = models.CharField(max_length=limits.NAME)
    client_name = models.CharField(max_length=limits.NAME)
    scopes = models.JSONField(help_text="Those asked for; after approval, those granted.")
    # Not a foreign key, so that a stranger cannot learn from a refusal which campaigns exist.
    only_campaign = models.UUIDField(null=True, blank=True)
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.PENDING)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    token_expires = models.DateTimeField(null=True, blank=True)
    interval = models.PositiveIntegerField(help_text="The seconds that the program must leave between polls.")
    polled_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.client_name
