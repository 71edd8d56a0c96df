from collections.abc import Sequence

from django.db import models

from campaigns.kernel.reading import read_as
from decks.models.cards import Piece, as_invalid
from decks.models.decks import Deck
from decks.rules.checks import map_problems, require
from decks.rules.encounters import CombatEncounter, CombatFoe, CombatMap, CombatObstacle, square_name


class Encounter(Piece):
    """A map and whatever waits on it. With no foes, it is a map for players against players."""

    class Ambush(models.TextChoices):
        NONE = "none", "Nobody is surprised"
        PARTY = "party", "The party springs an ambush"
        FOES = "foes", "The foes spring an ambush"

    rows = models.JSONField(help_text="One string a row: . floor, # wall, O pit, A and B where teams begin.")
    obstacles = models.JSONField(default=list, blank=True)
    ambush = models.CharField(max_length=5, choices=Ambush, default=Ambush.NONE)
    party = models.PositiveSmallIntegerField(default=2, help_text="The number of heroes that it is made for.")

    def clean(self) -> None:
        with as_invalid():
            require(map_problems(self.as_rules_with([]).map), "illegal_map")

    def as_rules(self) -> CombatEncounter:
        return self.as_rules_with(list(self.foes.all()))

    def as_rules_with(self, foes: Sequence["Foe"]) -> CombatEncounter:
        return CombatEncounter(
            name=self.name,
            description=self.description,
            map=CombatMap(read_as(tuple[str, ...], self.rows, "The map")),
            foes=tuple(CombatFoe(foe.deck.plan().combatant, (foe.x, foe.y)) for foe in foes),
            obstacles=read_as(tuple[CombatObstacle, ...], self.obstacles, "The list of obstacles"),
            ambush=self.ambush,  # type: ignore[arg-type]
            party=self.party,
        )


class Foe(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="foes")
    deck = models.ForeignKey(Deck, models.RESTRICT, related_name="appearances")
    x = models.PositiveSmallIntegerField(help_text="The column, from 0 at the left.")
    y = models.PositiveSmallIntegerField(help_text="The row, from 0 at the top.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.deck} at {square_name((self.x, self.y))}"
