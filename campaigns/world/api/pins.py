from typing import Any

from django.db.models import QuerySet
from rest_framework import viewsets
from rest_framework.permissions import SAFE_METHODS

from campaigns import access
from campaigns.web.resources import InCampaign
from campaigns.world.models import Pin
from campaigns.world.serializers.pins import PinSerializer
from campaigns.world.services.pins import pins_shown_to, place_pin
from campaigns.world.services.visibility import page_for


class PinViewSet(InCampaign, viewsets.ModelViewSet[Pin]):
    """Spots on a page's picture that lead to other pages. Any player may place, move and delete them.

    A pin is as secret as its map, and as the page that it leads to."""

    queryset = Pin.objects.all()
    serializer_class = PinSerializer
    campaign_path = "page__campaign"
    filterset_fields = ("page", "target")
    write_scope = "play"

    def get_queryset(self) -> QuerySet[Pin]:
        if getattr(self, "swagger_fake_view", False):
            return Pin.objects.none()
        return access.visible(self.actor, pins_shown_to(access.memberships(self.actor)), self.campaign_path)

    def check_object_permissions(self, request: Any, obj: Pin) -> None:
        if request.method not in SAFE_METHODS:
            self.member_in(obj.page.campaign)

    def perform_create(self, serializer: Any) -> None:
        given = serializer.validated_data
        page, member = page_for(self.actor, given["page_id"])
        serializer.instance = place_pin(member, page, given["target_id"], given["x"], given["y"])
