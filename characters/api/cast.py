from typing import Any

from django.db import transaction
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.kernel import Malformed
from campaigns.kernel.refusal import or_404
from campaigns.web.resources import AuthoredViewSet
from characters.models import Character, Drawback, Npc
from characters.serializers import cast as serializers
from characters.services import drawbacks, making, portraits, settings
from characters.services.career import career_of


class FigureViewSet(AuthoredViewSet):
    def check_object_permissions(self, request: Any, obj: Any) -> None:
        if request.method not in SAFE_METHODS:
            making.require_say_over(self.member_in(obj.campaign), obj)

    def perform_destroy(self, instance: Any) -> None:
        making.delete_figure(instance)

    @extend_schema(request=None)
    @action(["post"], detail=True, url_path="roll-portrait")
    def roll_portrait(self, request: Request, pk: str) -> Response:
        """Roll another face, and clear `picture`. To go back, set `portrait_seed` to what it was."""
        portraits.roll_face(figure := self.get_object())
        return Response(self.get_serializer(figure).data)


class CharacterViewSet(FigureViewSet):
    """Players' characters. Only play changes their Thingies and Level Downs.

    One that has played cannot be deleted: set `retired`."""

    queryset = Character.objects.select_related("campaign", "player").prefetch_related(
        "drawbacks", "level_downs"
    )
    serializer_class = serializers.CharacterSerializer
    updated_with = ("player__renamed_at", "drawbacks__updated_at", "level_downs__updated_at")
    filterset_fields = ("player", "author", "retired", "key", "name", "race", "character_class")

    @extend_schema(
        request=serializers.CharacterRollSerializer, responses={201: serializers.CharacterSerializer}
    )
    @action(["post"], detail=False)
    def roll(self, request: Request) -> Response:
        """Roll a whole character in the current setting, and keep it."""
        asked = self.body(serializers.CharacterRollSerializer)
        member = self.member_in(asked["campaign"])
        player = serializers.named_player(asked, member)
        return Response(self.get_serializer(making.roll_character(member, player=player)).data, 201)

    @extend_schema(
        parameters=[OpenApiParameter("campaign", OpenApiTypes.UUID, required=True)],
        responses=serializers.RingSerializer,
    )
    @action(detail=False)
    def ring(self, request: Request) -> Response:
        """The campaign's players, clockwise. Your `right_number` is a neighbour's `player_number`."""
        if "campaign" not in request.query_params:
            raise Malformed("Add `?campaign=` and the campaign's id.")
        member = access.membership(self.actor, request.query_params["campaign"])
        ring = making.ring_of(member.campaign)
        results = [
            {
                "member": each.pk,
                "member_number": each.number,
                "name": each.name,
                "right": right.pk if right else None,
                "right_number": right.number if right else None,
            }
            for each in ring
            for right in [making.right_hand_neighbour(each, ring)]
        ]
        return Response({"results": results, "next": None})

    @extend_schema(responses=serializers.CareerSerializer)
    @action(detail=True)
    def career(self, request: Request, pk: str) -> Response:
        """Every session that it has played, in any game, the latest first."""
        return self.reply(
            serializers.CareerSerializer, {"results": career_of(self.get_object()), "next": None}
        )


class NpcViewSet(FigureViewSet):
    """The cast that anyone may summon: from the settings, made up in play, or added here."""

    queryset = Npc.objects.select_related("campaign").prefetch_related("drawbacks")
    serializer_class = serializers.NpcSerializer
    updated_with = ("drawbacks__updated_at",)
    filterset_fields = ("retired", "key", "name", "session")

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        settings.furnish(access.memberships(self.actor))
        return super().list(request, *args, **kwargs)


class DrawbackViewSet(AuthoredViewSet):
    """Whoever may change a character or an NPC may add to its Drawbacks and reword them."""

    queryset = Drawback.objects.all()
    serializer_class = serializers.DrawbackSerializer
    filterset_fields = ("character", "npc", "source", "session")

    def check_object_permissions(self, request: Any, obj: Any) -> None:
        if request.method not in SAFE_METHODS:
            making.require_say_over(self.member_in(obj.campaign), obj.holder)

    @transaction.atomic
    def perform_create(self, serializer: Any) -> None:
        given = serializer.validated_data
        holder = or_404(
            access.visible(self.actor, Character.objects.filter(pk=given.get("character_id"))).first()
            or access.visible(self.actor, Npc.objects.filter(pk=given.get("npc_id"))).first()
        )
        member = self.member_in(holder.campaign)
        making.require_say_over(member, holder)
        serializer.instance = drawbacks.add_drawback(member, holder, given["text"])

    def perform_destroy(self, instance: Drawback) -> None:
        drawbacks.remove_drawback(instance)
