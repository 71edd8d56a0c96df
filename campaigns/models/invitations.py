import secrets
from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaigns import Campaign, Member, Role


def new_code() -> str:
    return secrets.token_urlsafe(16)


class InviteQuerySet(models.QuerySet["Invite"]):
    def usable(self) -> "InviteQuerySet":
        return self.filter(
            models.Q(expires=None) | models.Q(expires__gt=timezone.now()),
            models.Q(uses=None) | models.Q(used__lt=models.F("uses")),
            revoked=False,
        )


class Invite(models.Model):
    """A link that lets people into a campaign. Owners can read it again, so its code is kept as it is."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    code = models.CharField(max_length=40, unique=True, default=new_code, editable=False)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    uses = models.PositiveIntegerField(null=True, blank=True, help_text="How many people it may let in.")
    used = models.PositiveIntegerField(default=0)
    expires = models.DateTimeField(null=True, blank=True)
    revoked = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = InviteQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(uses=None) | models.Q(used__lte=models.F("uses")),
                name="invite_within_uses",
            )
        ]

    def __str__(self) -> str:
        return f"Invite to {self.campaign} as {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])

    @property
    def state(self) -> str:
        if self.revoked:
            return "revoked"
        if _past(self.expires):
            return "expired"
        return "used_up" if self.uses is not None and self.used >= self.uses else "open"


class Purpose(models.TextChoices):
    CLAIM = "claim"
    DEVICE = "device"
    ADMINISTRATOR = "administrator"


class SecretLink(models.Model):
    """A link that is shown once. Only the hash of its code is stored."""

    purpose = models.CharField(max_length=20, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The guest whom a device link logs in, or the owner who made a claim link.",
    )
    member = models.OneToOneField(
        Member, models.CASCADE, null=True, blank=True, related_name="+", help_text="Whom a claim link binds."
    )
    expires = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} link"


def _past(moment: datetime | None) -> bool:
    return moment is not None and moment <= timezone.now()
