from django.db import models

from campaigns.kernel import limits
from campaigns.models import Authored
from decks.models.decks import Deck


class Trial(Authored):
    """A run of simulated fights, to see whether a deck is any good."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped", "Stopped early"
        FAILED = "failed"

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="trials")
    version = models.PositiveIntegerField(null=True, blank=True, help_text="The version that was tested.")
    title = models.CharField(max_length=4 * limits.NAME, help_text="Whom it fought, and beside whom.")
    matchup = models.JSONField(help_text="Copies of the decks, so that edits do not change a test under way.")
    fights = models.PositiveIntegerField(help_text="How many were asked for.")
    seed = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    report = models.JSONField(null=True, blank=True, help_text="The fights so far.")

    def __str__(self) -> str:
        return self.title
