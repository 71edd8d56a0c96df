"""Characters and NPCs. Each holds its own copy of what it took from a setting, which may change or go."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from campaigns.kernel import limits
from campaigns.kernel.prose import clean, one_line
from campaigns.models import Authored, GameSession, Member
from campaigns.pictures.portraits import portrait_url
from campaigns.world.models.images import image_url, picture_field
from characters.lore.book import MOST_INABILITIES, QUIRKS
from characters.models.setting import Setting
from characters.rules.setup import EARMARK


def origin(help_text: str) -> Any:
    """The session in which a row came about, if there was one."""
    return models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="+", help_text=help_text
    )


def validate_ranks(ranks: Any) -> None:
    if not isinstance(ranks, dict) or any(
        type(rank) is not int or not 1 <= rank <= MOST_INABILITIES for rank in ranks.values()
    ):
        raise ValidationError(f'Give ranks from 1 to {MOST_INABILITIES} by Inability: {{"clumsy": 3}}.')


validate_seed = RegexValidator(r"\A[0-9a-f]{6}\Z", "Give six of the characters 0 to 9 and a to f.")


class Figure(Authored):
    """Anyone in the cast."""

    setting = models.ForeignKey(
        Setting, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Where they come from."
    )
    name = models.CharField(max_length=limits.NAME)
    about = models.TextField(max_length=limits.TEXT, blank=True)
    race = models.CharField(max_length=limits.NAME, blank=True)
    character_class = models.CharField("class", max_length=limits.NAME, blank=True)
    ranks = models.JSONField(
        default=dict,
        blank=True,
        validators=[validate_ranks],
        help_text="By Inability key, before any Level Down. Ranks from other settings are kept.",
    )
    retired = models.BooleanField(default=False, help_text="Kept in the history, and offered for no session.")
    portrait_seed = models.CharField(
        max_length=6,
        blank=True,
        validators=[validate_seed],
        help_text="Six hexadecimal digits that choose the face. If it is empty, the key chooses.",
    )
    picture = picture_field("An uploaded portrait, which takes the place of the drawn face.")
    picture_id: UUID | None

    class Meta(Authored.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Sessions copy these words, where a stray control character could pass for a reference to prose.
        self.name, self.about = one_line(self.name), clean(self.about)
        self.race, self.character_class = one_line(self.race), one_line(self.character_class)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        # Validators pass over an empty box, which arrives as None or as an empty list.
        self.ranks = self.ranks or {}

    @property
    def drawn_portrait(self) -> str:
        return portrait_url(self.key, self.name, self.race, self.character_class, self.portrait_seed)

    @property
    def portrait(self) -> str:
        return image_url(self.picture_id, "thumbnail") if self.picture_id else self.drawn_portrait


class Character(Figure):
    """`player` plays it. `author` made it, perhaps for a neighbour."""

    player = models.ForeignKey(Member, models.CASCADE, related_name="characters")
    quirk = models.CharField(max_length=20, blank=True, choices=list(QUIRKS.items()))
    letter = models.CharField(max_length=1, blank=True, help_text="The letter that it fears, if any.")
    thingies = models.PositiveIntegerField(default=0, help_text="Earned in its whole life.")
    credit = models.PositiveSmallIntegerField(default=0, help_text="Carried into its next session.")
    sessions_played = models.PositiveIntegerField(default=0)

    class Meta(Figure.Meta):
        constraints = [
            *Authored.Meta.constraints,
            models.CheckConstraint(condition=models.Q(credit__lte=EARMARK), name="credit_is_capped"),
        ]

    def get_absolute_url(self) -> str:
        return f"/characters/{self.pk}/"


class Npc(Figure):
    home = models.CharField(max_length=limits.NAME, blank=True)
    session = origin("Where it was made up.")

    class Meta(Figure.Meta):
        verbose_name = "NPC"

    def get_absolute_url(self) -> str:
        return f"/npcs/{self.pk}/"


class Source(models.TextChoices):
    RACE = "race"
    CLASS = "class"
    OWN = "own"
    LEVEL_DOWN = "level_down", "Level Down"


class Drawback(Authored):
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="drawbacks")
    npc = models.ForeignKey(
        Npc, models.CASCADE, null=True, blank=True, related_name="drawbacks", verbose_name="NPC"
    )
    text = models.TextField(max_length=limits.TEXT)
    source = models.CharField(max_length=10, choices=Source, default=Source.OWN)
    scar = models.BooleanField(default=False, help_text="Worded by its player after an expedition was lost.")
    session = origin("Where it was gained.")

    class Meta(Authored.Meta):
        ordering = ["id"]
        constraints = [
            *Authored.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(character__isnull=True, npc__isnull=False)
                | models.Q(character__isnull=False, npc__isnull=True),
                name="drawback_has_one_holder",
                violation_error_message="A Drawback belongs to either a character or an NPC.",
            ),
        ]

    def __str__(self) -> str:
        return self.text[:80]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.text = clean(self.text)
        super().save(*args, **kwargs)

    @property
    def holder(self) -> Character | Npc:
        holder = self.character or self.npc
        assert holder is not None
        return holder


class LevelDown(Authored):
    """One rank lost for good. A character's rank is the one it started with, plus one for each of these."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="level_downs")
    inability = models.CharField(max_length=limits.NAME, help_text="Its key.")
    inability_name = models.CharField(max_length=limits.NAME)
    word = models.CharField(max_length=limits.NAME, blank=True, help_text="The player's name for the rank.")
    drawback = models.OneToOneField(Drawback, models.SET_NULL, null=True, blank=True, related_name="+")
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta(Authored.Meta):
        ordering = ["id"]
        verbose_name = "Level Down"

    def __str__(self) -> str:
        return f"More {self.inability_name}"
