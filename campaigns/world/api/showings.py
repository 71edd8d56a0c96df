from typing import Any

from rest_framework import mixins, viewsets

from campaigns import access
from campaigns.web.resources import InCampaign
from campaigns.world.models import Showing
from campaigns.world.serializers.showings import ShowingSerializer
from campaigns.world.services import showings
from campaigns.world.services.visibility import LONG_COLUMNS


class ShowingViewSet(
    InCampaign, mixins.CreateModelMixin, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Showing]
):
    """What has been put before everyone at a session, the newest first: an `image` or a `page`.

    Showing a secret page reveals it. Whoever showed a thing, or an owner, may take it back."""

    queryset = (
        Showing.objects.exclude(page__secret=True)
        .select_related("member", "page")
        .defer(*(f"page__{column}" for column in LONG_COLUMNS))
    )
    serializer_class = ShowingSerializer
    campaign_path = "session__campaign"
    updated_path = "created_at"
    filterset_fields = ("session",)
    page_order = "-pk"
    write_scope = "play"

    def perform_create(self, serializer: Any) -> None:
        given = serializer.validated_data
        session, member = access.session_of(self.actor, given["session_id"])
        serializer.instance = showings.show(session, member, given.get("image_id"), given.get("page_id"))

    def perform_destroy(self, instance: Showing) -> None:
        showings.take_back(self.member_in(instance.member.campaign), instance)
