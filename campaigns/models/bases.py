"""The two kinds of row that games keep."""

import secrets

from django.db import models

from campaigns.models.campaigns import Campaign, Member
from campaigns.models.sessions import GameSession


def new_key() -> str:
    return secrets.token_hex(6)


class Authored(models.Model):
    """Something that people write and edit, such as a character or a deck."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(
        max_length=60,
        default=new_key,
        editable=False,
        help_text="How game states name this row. It survives export and import.",
    )
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="%(app_label)s_%(class)s_key")
        ]


class PlayRecord(models.Model):
    """Something that happened in public. It is written once; undo marks it withdrawn."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField(help_text="The step that wrote it.")
    withdrawn = models.BooleanField(default=False, help_text="Its step was undone.")
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["session", "seq"])]


class ProseColumn(models.TextField):  # type: ignore[type-arg]
    """A play record's column that holds references to prose. `campaigns.play.wording` reads it out."""
