"""What fights leave behind. Rows are never changed; undo marks them withdrawn."""

from django.db import models

from campaigns.kernel import limits
from campaigns.models import Member, PlayRecord, ProseColumn
from characters.models.seat_records import SeatRecord


class Hit(PlayRecord):
    """A blow that cost somebody luck."""

    round = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField(help_text="The attacker's.")
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, blank=True, related_name="+", help_text="Null for a bot."
    )
    name = ProseColumn()
    target_seat = models.PositiveSmallIntegerField()
    target_name = ProseColumn()
    card = models.CharField(max_length=limits.NAME)
    damage = models.PositiveSmallIntegerField()
    knockout = models.BooleanField(help_text="It put the target out.")

    def __str__(self) -> str:
        return f"{self.card} in round {self.round}"


class Bout(SeatRecord):
    class Outcome(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"

    team = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=limits.NAME, help_text="Its name.")
    outcome = models.CharField(max_length=5, choices=Outcome)
    rounds = models.PositiveSmallIntegerField(help_text="How long the fight lasted.")
    damage_dealt = models.PositiveIntegerField()
    luck = models.PositiveSmallIntegerField(help_text="What was left at the end.")
    put_out = models.BooleanField()
