from typing import Any
from uuid import UUID

from rest_framework import serializers, viewsets

from campaigns.chronicle.models import Season
from campaigns.chronicle.services import seasons
from campaigns.chronicle.services.champions import Champion, GameChampions, Honours, honours_of
from campaigns.models import Role
from campaigns.web.openapi import struct_ref
from campaigns.web.resources import CampaignField, InCampaign
from campaigns.web.serializers import json_field


class SeasonSerializer(serializers.ModelSerializer[Season]):
    campaign = CampaignField()
    number = serializers.IntegerField(source="honours.number", read_only=True, help_text="The first is 1.")
    sessions = serializers.IntegerField(
        source="honours.sessions", read_only=True, help_text="How many count."
    )
    champions = json_field(
        {"type": "array", "items": struct_ref(Champion)},
        source="honours.champions",
        read_only=True,
        help_text="Those with the most wins in all games together. It is empty if nobody won anything.",
    )
    games = json_field(
        {"type": "array", "items": struct_ref(GameChampions)}, source="honours.games", read_only=True
    )
    closed_at = serializers.DateTimeField(source="created_at", read_only=True)

    class Meta:
        model = Season
        fields = (
            "id",
            "campaign",
            "name",
            "number",
            "sessions",
            "champions",
            "games",
            "closed_at",
            "updated_at",
        )

    def to_representation(self, season: Any) -> dict[str, Any]:
        known: dict[UUID, dict[int, Honours]] = self.context.setdefault("honours", {})
        if season.campaign_id not in known:
            known[season.campaign_id] = {each.season.pk: each for each in honours_of(season.campaign_id)}
        # It may have been reopened since it was listed.
        season.honours = known[season.campaign_id].get(season.pk, Honours(season, 0, 0, [], []))
        return super().to_representation(season)


class SeasonViewSet(InCampaign, viewsets.ModelViewSet[Season]):
    """The seasons that have been closed, with their champions. Only an owner writes.

    Making one closes the current season, and deleting the latest opens it again. A session counts in the
    season in which it was scored. `chronicle/standings/?season=` gives a season's standings.
    """

    queryset = Season.objects.select_related("campaign")
    serializer_class = SeasonSerializer

    def perform_create(self, serializer: Any) -> None:
        given = serializer.validated_data
        serializer.instance = seasons.close(self.member_in(given["campaign"], Role.OWNER), given["name"])

    def perform_update(self, serializer: Any) -> None:
        season = serializer.instance
        seasons.rename(
            self.member_in(season.campaign), season, serializer.validated_data.get("name", season.name)
        )

    def perform_destroy(self, instance: Season) -> None:
        seasons.reopen(self.member_in(instance.campaign), instance)
