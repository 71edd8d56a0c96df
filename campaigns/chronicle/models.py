import secrets

from django.db import models

from campaigns.kernel import limits
from campaigns.models import Authored, Campaign, GameSession, Result
from campaigns.models.searchable import Searchable


class Recap(Searchable, Authored):
    """One member's account of a session."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="recaps")
    words = models.TextField(max_length=limits.TEXT)

    class Meta(Authored.Meta):
        constraints = [
            *Authored.Meta.constraints,
            models.UniqueConstraint(fields=["session", "author"], name="recap_once"),
        ]

    def __str__(self) -> str:
        return f"Recap {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.campaign_id}/chronicle/{self.session.number}/#recap-{self.pk}"


class Cliffhanger(Searchable, Authored):
    """Where a session left off. Any player may rewrite it, and `author` is the last who did."""

    LONGEST = 500

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="cliffhanger")
    words = models.TextField(max_length=LONGEST)

    def __str__(self) -> str:
        return f"Cliffhanger {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.campaign_id}/chronicle/{self.session.number}/#ending"


class Season(Authored):
    """A season that an owner has closed. It holds the results since the season before, up to its last.

    Results are written under the campaign's lock, so their ids are in order whatever the clock did.
    """

    name = models.CharField(max_length=limits.NAME)
    last_result = models.OneToOneField(Result, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.campaign_id}/chronicle/standings/?season={self.pk}"


def new_code() -> str:
    return secrets.token_urlsafe(24)


class PublicLink(models.Model):
    """Whoever has its code may read the chronicle. Revoking it deletes the row."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    code = models.CharField(max_length=40, unique=True, default=new_code, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Public link {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/chronicles/{self.code}/"
