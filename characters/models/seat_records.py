from django.db import models

from campaigns.kernel import limits
from campaigns.models import Member, PlayRecord
from characters.models.cast import Character


class SeatRecord(PlayRecord):
    """How a fight or a race ended for one seat. It is written when the session is scored."""

    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(
        Member,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Null for a bot's own seat.",
    )
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=limits.NAME, blank=True, help_text="If not the member's own.")

    class Meta(PlayRecord.Meta):
        abstract = True
        constraints = [models.UniqueConstraint(fields=["session", "seat"], name="%(class)s_seat_once")]

    def __str__(self) -> str:
        return f"Seat {self.seat}"

    @property
    def shown_name(self) -> str:
        return self.name or (self.member.name if self.member else "a bot")
