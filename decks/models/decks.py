from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.kernel import limits
from campaigns.kernel.reading import read_as
from campaigns.models import Campaign, Member
from characters.models import Character
from decks.building.plans import (
    LARGEST_NUMBER,
    LEAST_TRACKS,
    MOST_COPIES,
    STANDARD_COPIES,
    STANDARD_TRACKS,
    DeckLimits,
    DeckPlan,
)
from decks.models.cards import Copies, Piece, Track, as_invalid
from decks.rules.cards import TRACK_SIZE
from decks.rules.checks import COMBATANT_LIMITS, MOST_TRACKS


class DeckRules(models.Model):
    """What a campaign allows its heroes. A campaign with no row has the standard rules."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="deck_rules")
    least_tracks = models.PositiveSmallIntegerField(default=STANDARD_TRACKS)
    most_tracks = models.PositiveSmallIntegerField(default=STANDARD_TRACKS)
    card_by_card = models.BooleanField(default=False, help_text="Heroes may take cards outside whole tracks.")
    most_copies = models.PositiveSmallIntegerField(
        default=STANDARD_COPIES,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_TRACKS * TRACK_SIZE)],
        help_text="Of any card that a hero takes outside a track.",
    )
    box_edition = models.CharField(
        max_length=16, blank=True, editable=False, help_text="Which built-in rows the campaign holds."
    )
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = verbose_name_plural = "deck rules"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(least_tracks__gte=LEAST_TRACKS, most_tracks__lte=MOST_TRACKS)
                & models.Q(least_tracks__lte=models.F("most_tracks")),
                name="deck_rules_tracks",
                violation_error_message=f"A deck is {LEAST_TRACKS} to {MOST_TRACKS} tracks, the least first.",
            )
        ]

    def __str__(self) -> str:
        return f"Deck rules of {self.campaign}"

    @property
    def limits(self) -> DeckLimits:
        return DeckLimits(self.least_tracks, self.most_tracks, self.card_by_card, self.most_copies)


class Deck(Piece):
    character = models.ForeignKey(
        Character,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="decks",
        help_text="Who fights with it.",
    )
    monster = models.BooleanField(
        default=False, help_text="A monster may take any card, and set its own luck, armor and hold."
    )
    luck = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Empty for the fight's standard."
    )
    armor = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Empty for the fight's standard."
    )
    hold = models.PositiveSmallIntegerField(default=1)
    expedition_tracks = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_TRACKS)],
        help_text="A number of tracks that it came home with from an expedition, and may always have.",
    )

    class Meta(Piece.Meta):
        constraints = [
            *Piece.Meta.constraints,
            *(
                models.CheckConstraint(
                    condition=models.Q((f"{name}__lte", LARGEST_NUMBER)),
                    name=f"deck_{name}_storable",
                    violation_error_message=f"A draft's {name} is {LARGEST_NUMBER:,} at most.",
                )
                for name in COMBATANT_LIMITS
            ),
        ]

    def plan(self) -> DeckPlan:
        return self.plan_with(
            [entry.track for entry in self.track_entries.all()], list(self.loose_cards.all())
        )

    def plan_with(self, tracks: Sequence[Track], loose: Sequence[Copies]) -> DeckPlan:
        reserved = [track.name for track in tracks if track.reserved]
        reserved += [entry.card.name for entry in loose if entry.card.monsters_only]
        return DeckPlan(
            name=self.name,
            tracks=tuple(track.as_rules() for track in tracks),
            loose=tuple(entry.as_rules() for entry in loose),
            monster=self.monster,
            luck=self.luck,
            armor=self.armor,
            hold=self.hold,
            reserved=tuple(dict.fromkeys(reserved)),
        )


class DeckTrack(models.Model):
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="track_entries")
    track = models.ForeignKey(Track, models.RESTRICT, related_name="uses")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.track)


class DeckCard(Copies):
    """A card that a deck takes outside any track."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="loose_cards")

    class Meta(Copies.Meta):
        verbose_name = "loose card"
        constraints = [
            models.UniqueConstraint(fields=["deck", "card"], name="deck_card_once"),
            models.CheckConstraint(
                condition=models.Q(copies__range=(1, MOST_COPIES)),
                name="deck_card_copies",
                violation_error_message=f"A card is listed from 1 to {MOST_COPIES} times.",
            ),
        ]


class DeckVersion(models.Model):
    """A deck as it stood. It holds whole cards, so it stays true when they are edited or deleted."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=2 * limits.NAME, blank=True)
    contents = models.JSONField()
    keys = models.JSONField(help_text="The keys of its tracks and loose cards, by which it is restored.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="deck_version_once")]

    def __str__(self) -> str:
        return f"Version {self.number}"

    def clean(self) -> None:
        with as_invalid():
            plan, keys = self.plan(), read_as(dict[str, list[str]], self.keys, "The list of keys")
        counted = {name: len(each) for name, each in keys.items()}
        if counted != {"tracks": len(plan.tracks), "loose": len(plan.loose)}:
            raise ValidationError("A version needs one key for each of its tracks and loose cards.")

    def plan(self) -> DeckPlan:
        return read_as(DeckPlan, self.contents, "The version")
