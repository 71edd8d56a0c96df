from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.models import Member, Role
from campaigns.web.openapi import list_of
from campaigns.web.resources import InCampaign
from campaigns.web.views import ServiceView
from campaigns.webhooks.models import Webhook
from campaigns.webhooks.serializers import (
    MentionSerializer,
    NewWebhookSerializer,
    WebhookChangeSerializer,
    WebhookDeliverySerializer,
    WebhookEventTypes,
    WebhookSerializer,
    WebhookWithSecretSerializer,
)
from campaigns.webhooks.services import editing, event_types


@extend_schema_view(
    list=extend_schema(description="Those of the campaigns that I own. This also needs `manage`."),
    retrieve=extend_schema(description="One webhook, without its secret. This also needs `manage`."),
)
class Webhooks(InCampaign, viewsets.ReadOnlyModelViewSet[Any]):
    queryset = Webhook.objects.all()
    serializer_class = WebhookSerializer
    filterset_fields = ["active", "format"]
    owner: Member

    def check_permissions(self, request: Request) -> None:
        """An address may hold a key, and a webhook reads events, so everything needs both scopes."""
        super().check_permissions(request)
        self.actor.needs("manage")
        self.actor.needs("read")

    def check_object_permissions(self, request: Request, obj: Any) -> None:
        self.owner = access.membership(self.actor, obj.campaign_id, Role.OWNER)

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset()
        if self.action != "list" or getattr(self, "swagger_fake_view", False):
            return rows
        return rows.filter(
            campaign__in=access.memberships(self.actor).filter(role=Role.OWNER).values("campaign")
        )

    @extend_schema(request=NewWebhookSerializer, responses={201: WebhookWithSecretSerializer})
    def create(self, request: Request) -> Response:
        """Send a campaign's public events to an address, from now on. For owners."""
        terms = self.body(NewWebhookSerializer)
        owner = access.membership(self.actor, terms.pop("campaign"), Role.OWNER)
        return self.reply(WebhookWithSecretSerializer, editing.add(owner, **terms), 201)

    @extend_schema(request=WebhookChangeSerializer)
    def update(self, request: Request, pk: str, partial: bool = False) -> Response:
        """Change a webhook. What is left out stays as it is."""
        webhook = self.get_object()
        terms = self.body(WebhookChangeSerializer, partial=partial)
        return self.reply(WebhookSerializer, editing.change(self.owner, webhook, **terms))

    @extend_schema(request=WebhookChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change some of a webhook, or turn it off or on."""
        return self.update(request, pk, partial=True)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a webhook and its log."""
        webhook = self.get_object()
        editing.remove(self.owner, webhook)
        return Response(status=204)

    @extend_schema(operation_id="rotate_webhook_secret", request=None, responses=WebhookWithSecretSerializer)
    @action(["POST"], detail=True)
    def rotate(self, request: Request, pk: str) -> Response:
        """Make a new secret. The old one signs beside it for a day."""
        webhook = self.get_object()
        return self.reply(WebhookWithSecretSerializer, editing.rotate_secret(self.owner, webhook))

    @extend_schema(operation_id="test_webhook", request=None, responses=WebhookDeliverySerializer)
    @action(["POST"], detail=True)
    def test(self, request: Request, pk: str) -> Response:
        """Send a test message now, and say how it went."""
        webhook = self.get_object()
        return self.reply(WebhookDeliverySerializer, editing.send_test(self.owner, webhook))

    @extend_schema(operation_id="list_webhook_deliveries", responses=WebhookDeliverySerializer(many=True))
    @action(["GET"], detail=True, filter_backends=[])
    def deliveries(self, request: Request, pk: str) -> Response:
        """The last hundred deliveries, newest first. This also needs `manage`."""
        self.page_order = "-pk"
        return self.listing(WebhookDeliverySerializer, self.get_object().deliveries.all())


class EventTypes(ServiceView):
    @extend_schema(operation_id="list_webhook_event_types", responses=list_of(WebhookEventTypes))
    def get(self, request: Request) -> Response:
        """The types that a webhook's `events` may name. Those that are always private are never sent."""
        listed = [WebhookEventTypes(*each) for each in event_types.types_by_heading().items()]
        return Response({"results": listed, "next": None})


class MyMention(ServiceView):
    write_scope = "play"

    @extend_schema(operation_id="get_my_mention", responses=MentionSerializer)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Whether the campaign's Discord channel mentions me when play waits for me."""
        return self.reply(MentionSerializer, editing.mention_of(self.member()))

    @extend_schema(operation_id="set_my_mention", request=MentionSerializer, responses=MentionSerializer)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        """Opt in to being mentioned, or out."""
        return self.reply(
            MentionSerializer, editing.set_mention(self.member(), **self.body(MentionSerializer))
        )
