from django.db import models

from campaigns.models import Campaign


class Practice(models.Model):
    """Marks a campaign as the one in which its founder tries the games."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    user = models.OneToOneField("campaigns.User", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Practice for {self.user}"


class Showcase(models.Model):
    """Marks the demo campaign, which the landing page shows to everyone."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.campaign)
