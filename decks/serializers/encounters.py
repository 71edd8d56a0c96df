from typing import Any

from drf_spectacular.utils import extend_schema_field
from msgspec import Struct
from rest_framework import serializers

from campaigns.kernel.prose import one_line
from campaigns.models import Member
from campaigns.web.serializers import BoundedList
from decks.api.pieces import PIECE_FIELDS, rows_by_id
from decks.models import Encounter, Foe
from decks.rules.checks import encounter_problems
from decks.rules.encounters import CombatObstacle
from decks.serializers.pieces import PieceSerializer, SketchSerializer, WholeSerializer, id_field
from decks.services import editing, querysets
from decks.services.portraits import deck_portrait


@extend_schema_field(CombatObstacle)  # type: ignore[arg-type]
class ObstacleField(serializers.JSONField):
    def to_internal_value(self, data: Any) -> Any:
        """Its name is tidied like any other. The rules check the rest."""
        obstacle: Any = super().to_internal_value(data)
        if isinstance(obstacle, dict) and isinstance(obstacle.get("name"), str):
            return obstacle | {"name": one_line(obstacle["name"])}
        return obstacle


class FoeSerializer(WholeSerializer):
    deck = id_field(source="deck_id")
    name = serializers.CharField(source="deck.name", read_only=True)
    x = serializers.IntegerField(min_value=0, max_value=99, help_text="The column, from 0 at the left.")
    y = serializers.IntegerField(min_value=0, max_value=99, help_text="The row, from 0 at the top.")
    portrait = serializers.SerializerMethodField(help_text="The path of a square SVG.")

    def get_portrait(self, foe: Foe) -> str:
        return deck_portrait(foe.deck)


class EncounterSerializer(PieceSerializer):
    rows = BoundedList(
        child=serializers.CharField(max_length=100),
        max_length=100,
        help_text="One string a row: `.` floor, `#` wall, `O` pit, `A` and `B` where the teams begin.",
    )
    foes = FoeSerializer(many=True, max_length=50, required=False)  # type: ignore[call-arg]
    obstacles = BoundedList(child=ObstacleField(), max_length=50, required=False)
    problems = serializers.SerializerMethodField(
        help_text="Why it cannot be played, such as a foe left a draft."
    )

    class Meta:
        model = Encounter
        fields = [*PIECE_FIELDS, "rows", "foes", "obstacles", "ambush", "party", "problems"]

    def get_problems(self, encounter: Encounter) -> list[str]:
        return encounter_problems(encounter.as_rules())

    def foes_of(self, encounter: Encounter, data: dict[str, Any]) -> list[Foe]:
        if "foes" not in data:
            return list(encounter.foes.all()) if encounter.pk else []
        decks = rows_by_id(
            querysets.decks(), encounter.campaign, [foe["deck_id"] for foe in data["foes"]], "foes"
        )
        return [Foe(deck=deck, x=foe["x"], y=foe["y"]) for deck, foe in zip(decks, data["foes"], strict=True)]

    def store(self, row: Encounter, data: dict[str, Any], by: Member) -> None:
        editing.save_encounter(row, self.foes_of(row, data))


class EncounterSketchSerializer(SketchSerializer, EncounterSerializer):
    pass


class EncounterReview(Struct):
    problems: list[str]
