from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.kernel import Refusal, limits
from campaigns.kernel.reading import read_as
from campaigns.models import Authored
from campaigns.world.models.images import picture_field
from decks.rules.cards import TRACK_SIZE, CardCopies, CombatCard, CombatTrack
from decks.rules.effects import Effect

BOX_KEY = "box-"
"""How the key of a row that came in the box begins."""


@contextmanager
def as_invalid() -> Iterator[None]:
    """For `clean`, by which the admin and imports check the shape of JSON columns that pages then trust."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(refusal.message) from None


class Piece(Authored):
    """A card, track, deck or encounter."""

    name = models.CharField(max_length=limits.NAME)
    description = models.TextField(max_length=limits.TEXT, blank=True)
    builtin = models.BooleanField(
        default=False, editable=False, help_text="It came in the box, and can be copied but not changed."
    )

    class Meta(Authored.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.campaign_id}/{self._meta.model_name}s/{self.pk}/"


def _named_once(name: str) -> models.UniqueConstraint:
    # A later release may put a card in the box whose name a group has already used.
    own = ~models.Q(key__startswith=BOX_KEY)
    return models.UniqueConstraint(fields=["campaign", "name"], condition=own, name=name)


class Card(Piece):
    perception = models.PositiveSmallIntegerField(default=0)
    muscle = models.PositiveSmallIntegerField(default=0)
    speed = models.PositiveSmallIntegerField(default=0)
    jump = models.BooleanField(
        default=False, help_text="Its move is a jump, which clears creatures and pits."
    )
    effects = models.JSONField(default=list, blank=True)
    picture = picture_field("An uploaded picture, which takes the place of the drawn one.")
    monsters_only = models.BooleanField(default=False, help_text="Heroes may not take it.")

    class Meta(Piece.Meta):
        constraints = [*Authored.Meta.constraints, _named_once("card_name_once")]

    def clean(self) -> None:
        with as_invalid():
            self.as_rules()

    def as_rules(self) -> CombatCard:
        return CombatCard(
            name=self.name,
            perception=self.perception,
            muscle=self.muscle,
            speed=self.speed,
            jump=self.jump,
            effects=read_as(tuple[Effect, ...], self.effects, "The list of effects"),
        )


class Track(Piece):
    monsters_only = models.BooleanField(default=False, help_text="Heroes may not take it.")

    class Meta(Piece.Meta):
        constraints = [*Authored.Meta.constraints, _named_once("track_name_once")]

    def as_rules(self) -> CombatTrack:
        return CombatTrack(self.name, tuple(entry.as_rules() for entry in self.cards.all()))

    @property
    def reserved(self) -> bool:
        """Whether heroes are kept from it, on its own account or on that of one of its cards."""
        return self.monsters_only or any(entry.card.monsters_only for entry in self.cards.all())


class Copies(models.Model):
    card = models.ForeignKey(Card, models.RESTRICT, related_name="%(class)s_uses")
    copies = models.PositiveSmallIntegerField(default=1)

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.copies}x {self.card}"

    def as_rules(self) -> CardCopies:
        return CardCopies(self.card.as_rules(), self.copies)


class TrackCard(Copies):
    track = models.ForeignKey(Track, models.CASCADE, related_name="cards")

    class Meta(Copies.Meta):
        constraints = [
            models.UniqueConstraint(fields=["track", "card"], name="track_card_once"),
            models.CheckConstraint(
                condition=models.Q(copies__range=(1, TRACK_SIZE)), name="track_card_copies"
            ),
        ]
