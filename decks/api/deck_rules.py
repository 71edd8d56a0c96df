from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import access
from campaigns.models import Role
from decks.building.plans import LEAST_TRACKS
from decks.models import DeckRules
from decks.rules.checks import MOST_TRACKS
from decks.services import box, shelves


class DeckRulesSerializer(serializers.ModelSerializer[DeckRules]):
    class Meta:
        model = DeckRules
        fields = ["least_tracks", "most_tracks", "card_by_card", "most_copies"]
        extra_kwargs = {
            "least_tracks": {"min_value": LEAST_TRACKS, "max_value": MOST_TRACKS},
            "most_tracks": {"min_value": LEAST_TRACKS, "max_value": MOST_TRACKS},
        }

    def validate(self, attrs: dict[str, int]) -> dict[str, int]:
        least, most = (
            attrs.get(name, getattr(self.instance, name)) for name in ("least_tracks", "most_tracks")
        )
        if least > most:
            raise serializers.ValidationError(
                f"The fewest tracks, {least}, cannot be more than the most, {most}."
            )
        return attrs


class DeckRulesView(APIView):
    @extend_schema(responses=DeckRulesSerializer)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """How heroes' decks may be built in a campaign."""
        campaign = access.membership(access.actor_of(request), campaign_id).campaign
        return Response(shelves.limits_of(campaign))

    @extend_schema(request=DeckRulesSerializer, responses=DeckRulesSerializer)
    def patch(self, request: Request, campaign_id: UUID) -> Response:
        """For owners. A deck that the new rules forbid is kept, and cannot be played until it is mended."""
        campaign = access.membership(access.actor_of(request), campaign_id, Role.OWNER).campaign
        change = request.data
        with transaction.atomic():
            rules = DeckRulesSerializer(box.open_box(campaign), data=change, partial=True)
            rules.is_valid(raise_exception=True)
            return Response(rules.save().limits)
