"""What expeditions leave behind. Rows are never changed; undo marks them withdrawn."""

from django.db import models

from campaigns.kernel import limits
from campaigns.models import Member, PlayRecord, ProseColumn
from characters.models.seat_records import SeatRecord
from decks.models import Deck


class Stop(PlayRecord):
    """A place that the party came to. That of a fight is written when the fight is over."""

    class Kind(models.TextChoices):
        FIGHT = "fight"
        ELITE = "elite"
        OBSTACLE = "obstacle"
        EVENT = "event"
        CAMP = "camp"
        BOSS = "boss"

    class Outcome(models.TextChoices):
        VISITED = "visited"
        WON = "won"
        LOST = "lost"
        CALLED_OFF = "called_off"

    number = models.PositiveSmallIntegerField(help_text="Its place on the route, from 1.")
    kind = models.CharField(max_length=8, choices=Kind)
    name = ProseColumn()
    outcome = models.CharField(max_length=10, choices=Outcome)
    child_number = models.PositiveIntegerField(
        null=True,
        blank=True,
        help_text="For a fight, the `child_number` of the session that it was fought in.",
    )

    def __str__(self) -> str:
        return f"Stop {self.number}"


class Reward(PlayRecord):
    """A change that a hero made to their deck on the way."""

    class Kind(models.TextChoices):
        CARD = "card"
        TRACK = "track"
        IMPROVEMENT = "improvement"

    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, blank=True, related_name="+", help_text="Null for a bot."
    )
    kind = models.CharField(max_length=11, choices=Kind)
    gained = models.CharField(max_length=limits.NAME)
    given_up = models.CharField(max_length=limits.NAME, blank=True, help_text="Empty for a further track.")

    def __str__(self) -> str:
        return self.gained


class Homecoming(SeatRecord):
    class Outcome(models.TextChoices):
        WON = "won"
        LOST = "lost"
        TURNED_BACK = "turned_back"

    outcome = models.CharField(max_length=11, choices=Outcome)
    stops = models.PositiveSmallIntegerField(help_text="How many this hero got through.")
    place = ProseColumn(blank=True, help_text="The party's last stop.")
    wounds = models.PositiveSmallIntegerField(help_text="At the end. They heal at home.")
    scar = ProseColumn(blank=True)
    deck = models.ForeignKey(
        Deck, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Where the rewards went."
    )
