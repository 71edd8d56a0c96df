from typing import Any

from rest_framework import viewsets

from campaigns.api.serializers import ResultSerializer, StandingSerializer
from campaigns.models import Result, Standing
from campaigns.play.results import read_results
from campaigns.web.resources import InCampaign


class ResultViewSet(InCampaign, viewsets.ReadOnlyModelViewSet[Result]):
    """How each scored session came out, seat by seat."""

    queryset = Result.objects.select_related("session").prefetch_related("placings__member")
    serializer_class = ResultSerializer
    campaign_path = "session__campaign"
    updated_path = "session__updated_at"
    updated_with = ("session__campaign__members__renamed_at",)
    filterset_fields = ("session",)

    def get_serializer(self, *args: Any, **kwargs: Any) -> Any:
        if args:
            read_results(args[0] if kwargs.get("many") else [args[0]])
        return super().get_serializer(*args, **kwargs)


class StandingViewSet(InCampaign, viewsets.ReadOnlyModelViewSet[Standing]):
    """Each member's running totals in each game."""

    queryset = Standing.objects.select_related("member")
    serializer_class = StandingSerializer
    updated_with = ("member__renamed_at",)
    filterset_fields = ("game",)
