import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models
from knox.models import AbstractAuthToken

from campaigns.kernel import limits

SCOPES = ("read", "play", "manage")


class User(AbstractUser):
    name = models.CharField(max_length=limits.NAME, blank=True, help_text="What your friends call you.")
    is_guest = models.BooleanField(default=False, help_text="Joined with only a name, and has no password.")

    def __str__(self) -> str:
        return self.name or self.username


def all_scopes() -> list[str]:
    return list(SCOPES)


class Token(AbstractAuthToken):
    """An API token. Only its hash is stored."""

    public_id = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    name = models.CharField(max_length=limits.NAME)
    scopes = models.JSONField(default=all_scopes)
    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, null=True, blank=True, related_name="tokens"
    )
    last_used = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name
