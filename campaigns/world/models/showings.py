from django.db import models

from campaigns.models import GameSession, Member
from campaigns.world.models.images import Image
from campaigns.world.models.pages import Page


class Showing(models.Model):
    """A picture or a page that somebody put before everyone at a session. Like chat, it is not a step."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    image = models.ForeignKey(Image, models.CASCADE, null=True, blank=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(image__isnull=True) ^ models.Q(page__isnull=True),
                name="showing_shows_one_thing",
            )
        ]

    def __str__(self) -> str:
        return f"Showing {self.pk}"
