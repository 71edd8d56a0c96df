from django.conf import settings
from django.db import models

from campaigns.kernel import limits


class Answer(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    DENIED = "denied"


class TokenRequest(models.Model):
    """What a program asks for. The token is made only when the program collects it."""

    client_id = models.CharField(max_length=limits.NAME)
    client_name = models.CharField(max_length=limits.NAME)
    scopes = models.JSONField(help_text="Those asked for; after approval, those granted.")
    # Not a foreign key, so that a stranger cannot learn from a refusal which campaigns exist.
    only_campaign = models.UUIDField(null=True, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    token_expires = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField(db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.client_name


class DeviceRequest(TokenRequest):
    """It is stored when the program asks, and deleted when the token is collected."""

    device_digest = models.CharField(max_length=64, unique=True)
    user_digest = models.CharField(max_length=64, unique=True)
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.PENDING)
    interval = models.PositiveIntegerField(help_text="The seconds that the program must leave between polls.")
    polled_at = models.DateTimeField(null=True, blank=True)


class AuthorizationCode(TokenRequest):
    """It is stored when the player approves, and kept until it expires, so that a second use is noticed."""

    digest = models.CharField(max_length=64, unique=True)
    redirect_uri = models.TextField()
    code_challenge = models.TextField()
    issued_token = models.UUIDField(null=True, blank=True, help_text="The public id of the token it gave.")
