from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Role
from campaigns.web.views import ServiceView
from decks.serializers.deck_rules import DeckRulesSerializer
from decks.services import built_ins, querysets


class DeckRulesView(ServiceView):
    @extend_schema(responses=DeckRulesSerializer)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """How heroes' decks may be built in a campaign."""
        return Response(querysets.limits_of(self.member().campaign))

    @extend_schema(request=DeckRulesSerializer, responses=DeckRulesSerializer)
    def patch(self, request: Request, campaign_id: UUID) -> Response:
        """For owners. A deck that the new rules forbid is kept, and cannot be played until it is mended."""
        campaign = self.member(Role.OWNER).campaign
        change = request.data
        with transaction.atomic():
            rules = DeckRulesSerializer(built_ins.open_box(campaign), data=change, partial=True)
            rules.is_valid(raise_exception=True)
            return Response(rules.save().limits)
