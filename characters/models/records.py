"""What was played, written from public events. Rows are never changed; undo marks them withdrawn."""

from django.db import models

from campaigns.kernel import limits
from campaigns.models import Member, PlayRecord, ProseColumn
from characters.models.cast import Character


class Scene(PlayRecord):
    number = models.PositiveIntegerField(help_text="Its place in the session, from 1.")

    def __str__(self) -> str:
        return f"Scene {self.number}"

    def get_absolute_url(self) -> str:
        return f"/sessions/{self.session_id}/scenes/{self.number}/"


class EntryKind(models.TextChoices):
    PROCLAMATION = "proclamation"
    ACTION = "action"
    SUMMONS = "summons"
    QUESTION = "question"
    ANSWER = "answer"
    CONSEQUENCE = "consequence"
    REWRITE = "rewrite"
    ACCUSATION = "accusation"
    SUGGESTION = "suggestion", "Rule change"
    ROLL = "roll"
    OVERRULING = "overruling"
    ASIDE = "aside"


class Entry(PlayRecord):
    """One line of a scene's script: something that a player wrote, or a stage direction."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField(
        null=True, blank=True, help_text="As offers and events name it. Stage directions have none."
    )
    turn = models.PositiveIntegerField(null=True, blank=True, help_text="Counted through the session.")
    kind = models.CharField(max_length=12, choices=EntryKind)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="entries")
    speaker = ProseColumn(blank=True, help_text="The name on the seat.")
    cue = ProseColumn(blank=True, help_text="What the script says after the speaker's name.")
    text = ProseColumn()
    about = models.PositiveIntegerField(
        null=True, blank=True, help_text="The number of the entry that this answers, rewrites or overrules."
    )
    lasting = models.BooleanField(default=False, help_text="Marked so as it was written.")
    dice = models.JSONField(default=list, blank=True, help_text="A roll's faces and outcomes, wave by wave.")
    interlude = models.PositiveIntegerField(
        null=True, blank=True, help_text="The number of the interlude that this calls for, opens or closes."
    )

    class Meta(PlayRecord.Meta):
        verbose_name_plural = "entries"
        indexes = [*PlayRecord.Meta.indexes, models.Index(fields=["session", "number"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} at step {self.seq}"


class Summoning(PlayRecord):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="summonings")
    turn = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    npc_key = models.CharField(
        "NPC's key",
        max_length=60,
        blank=True,
        db_index=True,
        help_text="Empty in Hardcore PvP. A new NPC gets its row when the session is scored.",
    )
    name = ProseColumn()
    goal = ProseColumn()
    inability = models.CharField(max_length=limits.NAME, help_text="Its key.")
    rank = models.PositiveSmallIntegerField()
    drawback = ProseColumn(blank=True)

    def __str__(self) -> str:
        return f"Summons in turn {self.turn}"


class AwardKind(models.TextChoices):
    OPENING = "opening", "Funniest proclamations"
    QUESTION = "question", "Best question"
    CONSEQUENCE = "consequence", "Best consequence"
    FINAL = "final", "The final seven"
    DRAWBACK = "drawback", "Own Drawback"
    NPC = "npc", "NPC's Drawback"
    SUMMONER = "summoner", "NPC summoned"
    MAP = "map", "Place on the map"
    TAKEN_BACK = "taken_back", "Taken back as a stretch"


class Award(PlayRecord):
    """Thingies gained or lost. A seat's awards add up to its score."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="awards")
    kind = models.CharField(max_length=12, choices=AwardKind)
    thingies = models.SmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="awards")
    winner = ProseColumn(help_text="The name on the seat.")
    giver_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    giver = ProseColumn(blank=True, help_text="The name on the giver's seat. A claim has none.")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="awards")
    drawback = ProseColumn(blank=True, help_text="For a claim.")

    class Meta(PlayRecord.Meta):
        constraints = [
            models.CheckConstraint(
                condition=models.Q(giver_seat__isnull=True) | ~models.Q(giver_seat=models.F("seat")),
                name="no_award_to_oneself",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}, {self.thingies:+}"
