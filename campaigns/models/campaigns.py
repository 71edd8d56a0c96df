import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.kernel import limits


class UndeletedCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted_at=None)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=limits.NAME)
    description = models.TextField(max_length=limits.TEXT, blank=True)
    game_options = models.JSONField(
        default=dict, blank=True, help_text="For each game, the options that its sessions start from."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Set while due work clears its rows."
    )

    objects = UndeletedCampaigns()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.id}/"

    def players(self) -> models.QuerySet["Member"]:
        """Its players and owners, in the order that they joined. An imported one may have no account yet."""
        return self.members.filter(active=True).exclude(role=Role.SPECTATOR)


class Role(models.TextChoices):
    SPECTATOR = "spectator"
    PLAYER = "player"
    OWNER = "owner"


class Member(models.Model):
    """A person in one campaign. The row outlives their account and their leaving."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    number = models.PositiveIntegerField(
        help_text="How game states name this member. It survives export and import."
    )
    name = models.CharField(max_length=limits.NAME)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    active = models.BooleanField(default=True, help_text="Off once they have left or been removed.")
    removed_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Only an invite made since lets them back in."
    )
    renamed_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Rows that show the name read differently since."
    )
    is_bot = models.BooleanField(default=False, editable=False, help_text="A program plays as this member.")
    keeper = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        editable=False,
        related_name="+",
        help_text="The owner who was shown this bot's token. It ends when they leave.",
    )
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="member_number_once"),
            models.UniqueConstraint(fields=["campaign", "user"], name="member_user_once"),
            models.CheckConstraint(condition=~models.Q(is_bot=True, role="owner"), name="no_bot_is_an_owner"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        columns = options.get("update_fields")
        writes_name = self.pk and (columns is None or "name" in columns)
        if writes_name and Member.objects.filter(pk=self.pk).exclude(name=self.name).exists():
            self.renamed_at = timezone.now()
            options["update_fields"] = columns and [*columns, "renamed_at"]
        super().save(**options)

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR
