from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from campaigns import access
from campaigns.access import Actor
from campaigns.models import Member, Role
from campaigns.web.serializers import changed_since, validated


class ServiceView(GenericAPIView[Any]):
    """Reads a request into plain values for a service, and writes what comes back."""

    filter_backends = []

    @cached_property
    def actor(self) -> Actor:
        return access.actor_of(self.request)

    def member(self, role: Role = Role.SPECTATOR) -> Member:
        return access.membership(self.actor, self.kwargs["campaign_id"], role)

    def body(self, kind: type[Serializer[Any]], *, partial: bool = False) -> dict[str, Any]:
        return validated(kind(data=self.request.data, partial=partial, context={"request": self.request}))

    def query(self, kind: type[Serializer[Any]]) -> dict[str, Any]:
        return validated(kind(data=self.request.query_params))

    def reply(self, kind: type[Serializer[Any]], value: Any, status: int = 200, **context: Any) -> Response:
        return Response(kind(value, context={"request": self.request, **context}).data, status)

    def listing(self, kind: type[Serializer[Any]], rows: QuerySet[Any], *changed: str) -> Response:
        """`changed` names the columns that `updated_since` looks at."""
        page = self.paginate_queryset(changed_since(rows, self.request.query_params, *changed))
        return self.get_paginated_response(kind(page, many=True, context={"request": self.request}).data)


class AnonymousView(ServiceView):
    """Needs no login, and ignores one."""

    authentication_classes = []
    permission_classes = [AllowAny]
