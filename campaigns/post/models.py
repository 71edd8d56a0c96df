import uuid
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.house_rules.models import HouseProposal
from campaigns.kernel import limits
from campaigns.models import Campaign, GameSession, Member
from campaigns.outbound import LONGEST_URL
from campaigns.webhooks.models import Webhook


class Preferences(models.Model):
    """When someone is not to be hurried, and what they want to hear of. With no row, the defaults hold."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="preferences"
    )
    time_zone = models.CharField(
        max_length=64, blank=True, help_text="Such as Europe/Lisbon. UTC until it is given."
    )
    quiet_from = models.TimeField(null=True, blank=True)
    quiet_until = models.TimeField(null=True, blank=True)
    by_mail = models.BooleanField(default=True, help_text="Mail goes only to a confirmed address.")
    turns = models.BooleanField(default=True, help_text="A game by post starts waiting for me.")
    reminders = models.BooleanField(default=True, help_text="My deadline by post is near.")
    nudges = models.BooleanField(default=True, help_text="A friend nudges me.")
    evenings = models.BooleanField(default=True, help_text="An evening is planned, moved or called off.")
    votes = models.BooleanField(default=True, help_text="A house rule needs my vote.")
    live = models.BooleanField(default=False, help_text="A live game has been waiting for me a while.")
    confirmed_address = models.EmailField(blank=True, help_text="It counts while it is still the account's.")
    confirmations_sent = models.JSONField(default=list, blank=True, help_text="The last day's, in Unix time.")

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of {self.user}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def address_confirmed(self) -> bool:
        return bool(self.user.email) and self.confirmed_address == self.user.email

    @property
    def gets_mail(self) -> bool:
        return bool(settings.WICKED_MAIL) and self.by_mail and self.address_confirmed


class Absence(models.Model):
    """Whole days away, in the person's own time zone."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="absences")
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        ordering = ["first_day"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(last_day__gte=models.F("first_day")), name="absence_runs_forwards"
            )
        ]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"


class Device(models.Model):
    """One browser's subscription to Web Push."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=limits.NAME, blank=True)
    endpoint = models.TextField(max_length=LONGEST_URL)
    digest = models.CharField(max_length=64, unique=True, help_text="The SHA-256 of the endpoint, in hex.")
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or "A browser"


class PushKey(models.Model):
    """The server's one VAPID key. It is a row so that every process, and every backup, has the same."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The push key"


class Plan(models.Model):
    """What one evening and a series of them have in common."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    planner = models.ForeignKey(Member, models.CASCADE, related_name="+")
    title = models.CharField(max_length=limits.NAME, blank=True)
    minutes = models.PositiveSmallIntegerField(default=180, help_text="How long it lasts.")
    place = models.CharField(max_length=200, blank=True)
    note = models.TextField(max_length=limits.TEXT, blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Tells a calendar which copy is the newer.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title or "Game evening"


class Series(Plan):
    """The pattern of a weekly evening. Each week is an `Evening` of its own, made some weeks ahead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    first_day = models.DateField(help_text="Of week 0.")
    time = models.TimeField(help_text="On the clocks of its time zone.")
    time_zone = models.CharField(max_length=64)
    weeks = models.PositiveSmallIntegerField(null=True, blank=True, help_text="How many, once it is stopped.")

    class Meta:
        verbose_name_plural = "series"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def local_start(self, week: int) -> datetime:
        return datetime.combine(self.first_day + timedelta(weeks=week), self.time, self.zone)

    def usual(self, week: int) -> dict[str, object]:
        """A week's evening, unless somebody changes it. A time that the clocks skip falls an hour later."""
        details = {name: getattr(self, name) for name in ("title", "minutes", "place", "note")}
        return details | {"starts_at": self.local_start(week).astimezone(UTC)}


class Evening(Plan):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="evenings")
    starts_at = models.DateTimeField()
    called_off = models.BooleanField(default=False)
    series = models.ForeignKey(
        Series,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="evenings",
        help_text="The weeks of one weekly evening share it.",
    )
    week = models.PositiveSmallIntegerField(default=0, help_text="Its place in its series.")

    class Meta:
        ordering = ["starts_at"]
        constraints = [models.UniqueConstraint(fields=["series", "week"], name="evening_once_a_week")]

    def get_absolute_url(self) -> str:
        return reverse("evening", args=[self.campaign_id, self.pk])

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + timedelta(minutes=self.minutes)

    @property
    def is_on(self) -> bool:
        """Neither called off nor over."""
        return not self.called_off and self.ends_at > timezone.now()

    @property
    def weekly(self) -> bool:
        return self.series is not None and self.series.weeks is None

    @property
    def after_the_last(self) -> bool:
        """Its series was stopped at an earlier week."""
        return self.series is not None and self.series.weeks is not None and self.week >= self.series.weeks

    @property
    def time_zone(self) -> str:
        return self.series.time_zone if self.series else ""

    @property
    def reminder_at(self) -> datetime:
        """When the group is asked about a week of a series."""
        return self.starts_at - timedelta(days=2)


class Coming(models.TextChoices):
    YES = "yes", "Coming"
    MAYBE = "maybe", "Maybe"
    NO = "no", "Can’t come"


class Attendance(models.Model):
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="attendance")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    coming = models.CharField(max_length=5, choices=Coming)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["evening", "member"], name="attendance_once")]

    def __str__(self) -> str:
        return f"{self.member}: {self.get_coming_display()}"


class Nudge(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+")
    sender = models.ForeignKey(Member, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.sender} nudged {self.member}"


class Kind(models.TextChoices):
    TURN = "turn"
    REMINDER = "reminder"
    NUDGE = "nudge"
    EVENING = "evening"
    VOTE = "vote"
    WEBHOOK = "webhook"


class Notice(models.Model):
    """One thing to tell one member, by mail or on one device. Its words are chosen when it is sent."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=10, choices=Kind)
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, blank=True, related_name="+")
    evening = models.ForeignKey(Evening, models.CASCADE, null=True, blank=True, related_name="+")
    proposal = models.ForeignKey(HouseProposal, models.CASCADE, null=True, blank=True, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, blank=True, related_name="+")
    moment = models.DateTimeField(help_text="Of what it tells: the wait, deadline, nudge, plan or vote.")
    device = models.ForeignKey(Device, models.CASCADE, null=True, blank=True, help_text="None for mail.")
    created_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} notice for {self.member}"
