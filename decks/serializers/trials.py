from typing import Any

from rest_framework import serializers

from campaigns.web.member_numbers import WithMemberNumbers
from campaigns.web.serializers import BoundedList, json_field
from decks.building.sparring import MOST_FIGHTS
from decks.models import Trial
from decks.rules.checks import MOST_ON_A_TEAM
from decks.serializers.pieces import id_field
from decks.simulate import FightReport


class DeckTestSerializer(WithMemberNumbers):
    report = json_field(FightReport, read_only=True, allow_null=True, help_text="The fights so far.")

    class Meta:
        model = Trial
        fields = read_only_fields = (
            *("id", "campaign", "author", "deck", "version", "title", "fights", "seed", "status", "report"),
            *("created_at", "updated_at"),
        )


class NewDeckTestSerializer(serializers.Serializer[Any]):
    deck = id_field()
    allies = BoundedList(child=id_field(), max_length=MOST_ON_A_TEAM - 1, default=list)
    opponents = BoundedList(child=id_field(), max_length=MOST_ON_A_TEAM, default=list)
    encounter = id_field(required=False, allow_null=True)
    fights = serializers.IntegerField(min_value=1, max_value=MOST_FIGHTS, default=200)
    seed = serializers.IntegerField(
        min_value=0, max_value=2**31 - 1, required=False, help_text="The same seed gives the same report."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if bool(attrs["opponents"]) == bool(attrs.get("encounter")):
            raise serializers.ValidationError("Give either `opponents`, which are decks, or an `encounter`.")
        return attrs
