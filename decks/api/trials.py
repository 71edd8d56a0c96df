from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.web.resources import InCampaign
from decks.api.pieces import rows_by_id
from decks.models import Trial
from decks.serializers.trials import DeckTestSerializer, NewDeckTestSerializer
from decks.services import querysets, trials


class DeckTestViewSet(InCampaign, viewsets.ReadOnlyModelViewSet[Trial]):
    """Simulated fights between bots, newest first. Poll one while its status is `waiting` or `running`."""

    queryset = Trial.objects.defer("matchup")
    serializer_class = DeckTestSerializer
    filterset_fields = ("deck", "status", "author")
    page_order = "-pk"
    write_scope = "play"

    def get_queryset(self) -> Any:
        if not getattr(self, "swagger_fake_view", False):
            trials.give_up_on_abandoned()
        return super().get_queryset()

    @extend_schema(request=NewDeckTestSerializer, responses={201: DeckTestSerializer})
    def create(self, request: Request) -> Response:
        """Start a test. Each person may have one under way."""
        asked = self.body(NewDeckTestSerializer)
        deck = get_object_or_404(access.visible(self.actor, querysets.decks()), pk=asked["deck"])
        member = self.member_in(deck.campaign)
        allies, opponents = (
            rows_by_id(querysets.decks(), deck.campaign, asked[side], side)
            for side in ("allies", "opponents")
        )
        against = (
            opponents
            or rows_by_id(querysets.encounters(), deck.campaign, [asked["encounter"]], "encounter")[0]
        )
        trial = trials.start_trial(member, deck, allies, against, asked["fights"], asked.get("seed"))
        return Response(DeckTestSerializer(trial).data, 201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, pk: str) -> Response:
        """Stop a test, and keep what it has found so far."""
        trial = self.get_object()
        access.require_author(self.member_in(trial.campaign), trial)
        trials.stop_trial(trial)
        return Response(DeckTestSerializer(self.get_object()).data)
