"""What a campaign's races proposed, voted and punished, how they ended, and the notes that it has adopted."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from boards.rules.adoption import vet_for_adoption
from boards.rules.language import Clause, NoteEffect, NotePunishment, NoteRule
from campaigns.kernel import Refusal, Text
from campaigns.kernel.reading import read_as
from campaigns.models import Authored, Member, PlayRecord, ProseColumn
from characters.models.seat_records import SeatRecord


def _member() -> Any:
    said = "Null for a bot or an empty seat."
    return models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+", help_text=said)


class Motion(PlayRecord):
    """One wording of something put to the vote. A rewrite is a new row with the same `motion`."""

    motion = models.PositiveIntegerField(help_text="Its number in the session.")
    rewrites = models.PositiveSmallIntegerField(default=0, help_text="How many wordings came before.")
    seat = models.PositiveSmallIntegerField(help_text="Its author's.")
    author = _member()
    author_name = ProseColumn()

    class Meta(PlayRecord.Meta):
        abstract = True


class Proposal(Motion):
    text = ProseColumn(help_text="The rule in free text, or the heading of its clauses.")
    wording = ProseColumn(help_text="What the table voted on, a sentence to a line.")
    clauses = models.JSONField(default=list, blank=True)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    punishment = models.JSONField(default=list, blank=True, help_text="Effects for whoever breaks it.")
    forfeit = ProseColumn(blank=True)

    def __str__(self) -> str:
        return f"Proposal {self.motion}"


class Violation(PlayRecord):
    motion = models.PositiveIntegerField(help_text="The punishment case that hears it.")
    note = models.PositiveIntegerField(help_text="The broken note's number in the session.")
    text = ProseColumn(help_text="That note's text.")
    offender_seat = models.PositiveSmallIntegerField()
    offender = _member()
    offender_name = ProseColumn()
    accuser_seat = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Null if the server saw it."
    )
    accuser = _member()

    def __str__(self) -> str:
        return f"Violation of note {self.note}"


class Punishment(Motion):
    note = models.PositiveIntegerField(help_text="The broken note's number in the session.")
    text = ProseColumn(help_text="That note's text.")
    offender_seat = models.PositiveSmallIntegerField()
    offender = _member()
    wording = ProseColumn()
    effects = models.JSONField()
    forfeit = ProseColumn(blank=True)

    def __str__(self) -> str:
        return f"Punishment {self.motion}"


class Clear(Motion):
    def __str__(self) -> str:
        return f"Call for a Clear {self.motion}"


class Verdict(PlayRecord):
    """How a vote closed."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, null=True, blank=True, related_name="verdicts")
    punishment = models.ForeignKey(Punishment, models.CASCADE, null=True, blank=True, related_name="verdicts")
    clear = models.ForeignKey(Clear, models.CASCADE, null=True, blank=True, related_name="verdicts")
    passed = models.BooleanField()
    die = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Rolled for a tie.")
    note = models.PositiveIntegerField(null=True, blank=True, help_text="The note that a proposal became.")

    class Meta(PlayRecord.Meta):
        constraints = [
            models.CheckConstraint(
                name="verdict_on_one_motion",
                condition=models.Q(proposal__isnull=False, punishment=None, clear=None)
                | models.Q(proposal=None, punishment__isnull=False, clear=None)
                | models.Q(proposal=None, punishment=None, clear__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return "Passed" if self.passed else "Failed"


class Vote(PlayRecord):
    """Written when the vote closes, so that no row ever holds a sealed ballot."""

    verdict = models.ForeignKey(Verdict, models.CASCADE, related_name="votes")
    seat = models.PositiveSmallIntegerField()
    member = _member()
    name = ProseColumn()
    choice = models.CharField(max_length=6, choices=[("yea", "Yea"), ("nay", "Nay"), ("absent", "Absent")])
    cost = models.JSONField(
        default=list, blank=True, help_text="Where the pieces stood that a Nay sent home."
    )

    class Meta(PlayRecord.Meta):
        ordering = ["verdict_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["verdict", "seat"], name="board_vote_once")]

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.get_choice_display()}"


class Finish(SeatRecord):
    points = models.IntegerField()
    place = models.PositiveSmallIntegerField(help_text="From 1. Losers with equal points share a place.")
    won = models.BooleanField()

    class Meta(SeatRecord.Meta):
        verbose_name_plural = "finishes"


class AdoptedNote(Authored):
    """A note that is up from the first move of the campaign's later matches. Its author adopted it."""

    proposal = models.ForeignKey(Proposal, models.SET_NULL, null=True, blank=True, related_name="adoptions")
    text = models.TextField()
    clauses = models.JSONField(default=list, blank=True)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    punishment = models.JSONField(default=list, blank=True)
    forfeit = models.TextField(blank=True)
    punishment_forfeit = models.TextField(
        blank=True, help_text="The punishment's own forfeit, if the table voted for other words."
    )

    class Meta(Authored.Meta):
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text[:60]

    def rule(self, write: Callable[[str], Text]) -> NoteRule:
        """As the rules take it. `write` gives what is to stand for its words. Refuses a misshapen row."""
        clauses = read_as(tuple[Clause, ...], self.clauses, "A clause")
        effects = read_as(tuple[NoteEffect, ...], self.punishment, "The punishment")
        text, forfeit = write(self.text), write(self.forfeit) if self.forfeit else None
        owed = write(self.punishment_forfeit) if self.punishment_forfeit else forfeit
        punishment = NotePunishment(effects, owed) if effects else None
        return NoteRule(text, clauses, self.rounds, punishment, forfeit)

    def plain_rule(self) -> NoteRule:
        """With the words themselves, for checking and wording it outside any session."""
        return self.rule(Text)

    def clean(self) -> None:
        # A form gives None for a JSON box that was left empty.
        self.clauses, self.punishment = self.clauses or [], self.punishment or []
        try:
            vet_for_adoption(self.plain_rule(), ())
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
