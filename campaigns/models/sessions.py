import uuid

from django.db import models

from campaigns.kernel import limits
from campaigns.kernel.grammar import told_apart
from campaigns.models.campaigns import Campaign, Member
from campaigns.models.searchable import Searchable


class Status(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


class Pace(models.TextChoices):
    LIVE = "live"
    POST = "post", "By post"


class GameSession(models.Model):
    """One sitting of one game. Only the write path changes it; the columns mirror its latest step."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    number = models.PositiveIntegerField(help_text="Its place in the campaign, from 1.")
    game = models.CharField(max_length=30)
    title = models.CharField(max_length=limits.NAME, blank=True)
    host = models.ForeignKey(Member, models.CASCADE, related_name="hosted")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.LIVE)
    seq = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    updated_at = models.DateTimeField()
    parent = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="children",
        help_text="The session that this one is a part of, as a fight is of an expedition.",
    )
    child_number = models.PositiveIntegerField(
        null=True, blank=True, help_text="Which of its parent's children it is."
    )

    class Meta:
        verbose_name = "game session"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="session_number_once"),
            models.UniqueConstraint(fields=["parent", "child_number"], name="child_number_once"),
            models.CheckConstraint(
                condition=models.Q(parent=None, child_number=None)
                | models.Q(parent__isnull=False, child_number__isnull=False),
                name="child_has_a_number",
            ),
        ]
        indexes = [models.Index(fields=["campaign", "status"])]

    def __str__(self) -> str:
        return self.title or f"Session {self.number}"

    def get_absolute_url(self) -> str:
        return f"/sessions/{self.id}/"

    def seat_names(self) -> list[str]:
        """In seat order. An empty seat has none."""
        return told_apart(
            seat.name or (seat.member.name if seat.member else seat.bot.title()) for seat in self.seats.all()
        )


class Seat(models.Model):
    """Who sits where, and whether play waits for them: a mirror of the latest step, for queries."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=30, blank=True)
    name = models.CharField(max_length=limits.NAME, blank=True, help_text="If not the holder's own.")
    choices = models.JSONField(default=dict, help_text="Such as a character or a deck. The game reads them.")
    waiting_since = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="seat_number_once")]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Step(models.Model):
    """One entry of the append-only log. It holds secrets, so it has no admin and no serializer."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="steps", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    snapshot = models.BinaryField()
    """With the step's events, as `campaigns.play.compression` stores them."""
    events = models.TextField()
    """Empty, except in a step of format 1."""
    withdrawn = models.BooleanField(default=False)
    member_number = models.PositiveIntegerField(null=True, help_text="Whose command it was.")
    key = models.CharField(max_length=limits.KEY, blank=True)
    fingerprint = models.CharField(max_length=32, blank=True, help_text="Of the offer and its arguments.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "seq"], name="step_seq_once"),
            models.UniqueConstraint(
                fields=["session", "member_number", "key"], condition=~models.Q(key=""), name="step_key_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Step {self.seq}"


class PrivateData(models.Model):
    """What one member keeps for one seat, such as stars or standing orders. It is not a step."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="private_data")
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "seat", "member"], name="private_once")]

    def __str__(self) -> str:
        return f"Private data of seat {self.seat}"


class ChatLine(Searchable):
    """It has either a `session` or, in a campaign's own chat, a `campaign`."""

    session = models.ForeignKey(GameSession, models.CASCADE, null=True, blank=True, related_name="chat")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="chat")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    words = models.TextField(max_length=limits.TEXT)
    key = models.CharField(max_length=limits.KEY, blank=True)
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "member", "key"], condition=~models.Q(key=""), name="chat_key_once"
            ),
            models.UniqueConstraint(
                fields=["campaign", "member", "key"],
                condition=~models.Q(key=""),
                name="campaign_chat_key_once",
            ),
            models.CheckConstraint(
                condition=models.Q(session=None, campaign__isnull=False)
                | models.Q(campaign=None, session__isnull=False),
                name="chat_in_one_place",
            ),
        ]

    def __str__(self) -> str:
        return self.words[:60]
