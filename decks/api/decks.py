import random
from typing import Any

from django.db.models import Max
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.kernel.refusal import Unseen
from campaigns.web.attachments import attachment, file_stem
from campaigns.web.renderers import AnyAccept
from campaigns.web.serializers import validated
from decks.api.pieces import PartViewSet
from decks.building.history import DeckDifference, difference
from decks.building.odds import DrawChance, at_least
from decks.building.review import DeckReview, review
from decks.lists.writing import FORMS
from decks.models import Deck, DeckVersion
from decks.serializers.decks import (
    ComparisonQuery,
    DeckSerializer,
    DeckSketchSerializer,
    DeckVersionSerializer,
    DrawChances,
    ExportQuery,
    OddsQuery,
    RestoredDeckSerializer,
    RestoreVersionSerializer,
)
from decks.services import editing, querysets


class DeckViewSet(PartViewSet):
    """Heroes' and monsters' decks. An illegal one is refused with the reason, unless it is a `draft`."""

    queryset = querysets.decks().select_related("author").annotate(version=Max("versions__number"))
    serializer_class = DeckSerializer
    filterset_fields = (*PartViewSet.filterset_fields, "monster", "character")
    page_order = "pk"

    @extend_schema(request=DeckSketchSerializer, responses=DeckReview)
    @action(detail=False, methods=["post"], url_path="review", write_scope="read")
    def review_sketch(self, request: Request) -> Response:
        """Legality, warnings, charts, draw odds and sample hands for a deck that need not be saved."""
        sketch = self.checked(DeckSketchSerializer)
        deck = sketch.filled(Deck(), sketch.validated_data)
        deck.name = deck.name or "Unnamed"
        plan = deck.plan_with(*sketch.parts(deck, sketch.validated_data))
        return Response(review(plan, querysets.limits_for(deck), random.shuffle))

    @extend_schema(responses=DeckReview)
    @action(detail=True, url_path="review")
    def review_saved(self, request: Request, pk: str) -> Response:
        """Legality, warnings, charts, draw odds and fresh sample hands."""
        deck = self.get_object()
        return Response(review(deck.plan(), querysets.limits_for(deck), random.shuffle))

    @extend_schema(parameters=[OddsQuery], responses=DrawChances)
    @action(detail=False)
    def odds(self, request: Request) -> Response:
        """Exact chances of drawing some of the cards that you hope for."""
        asked = validated(OddsQuery(data=request.query_params))
        most = max(1, min(asked["copies"], asked["drawn"]))
        return Response(DrawChances([DrawChance.of(at_least(n, **asked)) for n in range(1, most + 1)]))

    @extend_schema(
        parameters=[ExportQuery],
        responses={
            (200, kind): OpenApiTypes.BINARY for kind in ("text/plain", "text/csv", "application/json")
        },
    )
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """The deck as a list in text, CSV or JSON."""
        plan, form = self.get_object().plan(), validated(ExportQuery(data=request.query_params))["form"]
        content = FORMS[form].write(plan.name, plan.tracks, plan.loose)
        return attachment(content, FORMS[form].media_type, f"{file_stem(plan.name, 'deck')}.{form}")

    @extend_schema(responses=DeckVersionSerializer(many=True), filters=False)
    @action(detail=True, page_order="-number")
    def versions(self, request: Request, pk: str) -> Response:
        """Its history, newest first."""
        history = self.get_object().versions
        page: Any = self.paginate_queryset(history.select_related("author"))
        earlier = {
            row.number + 1: row.plan() for row in history.filter(number__in=[v.number - 1 for v in page])
        }
        for version in page:
            version.changes = difference(earlier.get(version.number), version.plan())
        return self.get_paginated_response(DeckVersionSerializer(page, many=True).data)

    @extend_schema(parameters=[ComparisonQuery], responses=DeckDifference)
    @action(detail=True)
    def compare(self, request: Request, pk: str) -> Response:
        """The difference between any two of its versions."""
        deck, asked = self.get_object(), validated(ComparisonQuery(data=request.query_params))
        return Response(
            difference(_version(deck, asked["before"]).plan(), _version(deck, asked["after"]).plan())
        )

    @extend_schema(request=RestoreVersionSerializer, responses=RestoredDeckSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        """Go back to a version's name, numbers, tracks and cards, as a new version."""
        deck = self.get_object()
        number = self.checked(RestoreVersionSerializer).validated_data["version"]
        left = editing.restore(_version(deck, number), self.members[deck.campaign_id])
        context = {**self.get_serializer_context(), "not_restored": left}
        return Response(RestoredDeckSerializer(self.get_object(), context=context).data)


def _version(deck: Deck, number: int) -> DeckVersion:
    try:
        return deck.versions.get(number=number)
    except DeckVersion.DoesNotExist:
        raise Unseen(f"This deck has no version {number}.") from None
