"""What the resources for cards, tracks, decks and encounters share."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.models import Campaign, Member
from campaigns.web.resources import AuthoredViewSet
from decks.models import Piece
from decks.serializers.pieces import M, PieceUser, PieceUsers
from decks.services import built_ins, editing

PIECE_FIELDS = [
    *("id", "key", "campaign", "name", "description", "builtin", "author", "author_name", "may_edit"),
    *("created_at", "updated_at"),
]


def rows_by_id(rows: QuerySet[M], campaign: Campaign, ids: Sequence[int], field: str) -> list[M]:
    found = rows.filter(campaign=campaign).in_bulk(ids)
    if missing := [each for each in ids if each not in found]:
        raise serializers.ValidationError(
            {field: f"This campaign has no {rows.model._meta.model_name} {missing[0]}."}
        )
    return [found[each] for each in ids]


class PieceViewSet(AuthoredViewSet):
    filterset_fields: tuple[str, ...] = ("name", "key", "builtin", "author")
    updated_with = ("author__renamed_at",)

    @cached_property
    def members(self) -> dict[UUID, Member]:
        return {member.campaign_id: member for member in access.memberships(self.actor)}

    def filter_queryset(self, queryset: Any) -> Any:
        rows = super().filter_queryset(queryset)
        if self.action == "list":
            campaigns = Campaign.objects.filter(pk__in=self.members)
            with suppress(ValueError):
                campaigns = campaigns.filter(pk=UUID(self.request.query_params.get("campaign", "")))
            built_ins.stock(campaigns)
        return rows

    def perform_destroy(self, instance: Piece) -> None:
        editing.remove(instance)

    def checked(self, kind: type[serializers.Serializer[Any]]) -> Any:
        serializer = kind(data=self.request.data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return serializer


class PartViewSet(PieceViewSet):
    @extend_schema(responses=PieceUsers)
    @action(detail=True)
    def uses(self, request: Request, pk: str) -> Response:
        """What it is a part of. These change when it is edited, and keep it from being deleted."""
        users = editing.users_of(self.get_object())
        return Response(
            PieceUsers([PieceUser(str(each._meta.model_name), each.pk, each.name) for each in users])
        )
