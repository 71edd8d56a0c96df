"""Base views for rows that belong to a campaign. They handle access, filters and pagination."""

from collections.abc import Container
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django_filters import rest_framework as filters
from rest_framework import serializers, viewsets
from rest_framework.permissions import SAFE_METHODS

from campaigns import access
from campaigns.models import Campaign, Member, Role
from campaigns.web.member_numbers import row_id_help
from campaigns.web.serializers import any_since, since_in
from campaigns.web.views import ServiceView


class SinceFilter(filters.IsoDateTimeFilter):  # type: ignore[misc]
    def filter(self, rows: QuerySet[Any], since: Any) -> QuerySet[Any]:
        if since := since and since_in({"updated_since": since}):
            return rows.filter(self.parent.request.parser_context["view"].changed_since(rows, since))
        return rows


def _whole_number(path: str, help_text: str | None = None) -> Any:
    return filters.NumberFilter(path, min_value=0, max_value=2**62, decimal_places=0, help_text=help_text)


def _member_filters(name: str, shown: Container[str]) -> dict[str, Any]:
    """A filter takes what the field of the same name shows."""
    by_number = _whole_number(f"{name}__number", "A member's number, which is unique only in one `campaign`.")
    if (twin := f"{name}_number") in shown:
        return {name: _whole_number(name, row_id_help(twin)), twin: by_number}
    return {name: by_number}


class CampaignFilters(filters.DjangoFilterBackend):  # type: ignore[misc]
    """Adds `campaign` and `updated_since` to a view's own `filterset_fields`."""

    def get_filterset_class(self, view: Any, queryset: Any = None) -> Any:
        kind = type(view)
        if "built_filterset" not in vars(kind):
            declared: dict[str, Any] = {"campaign": filters.UUIDFilter(view.campaign_path)}
            if view.updated_path:
                declared["updated_since"] = SinceFilter(view.updated_path)
            fields = []
            for name in getattr(view, "filterset_fields", ()):
                field = queryset.model._meta.get_field(name)
                # django-filter's own filter for a relation would tell an outsider which ids exist.
                if not field.is_relation:
                    fields.append(name)
                elif field.target_field.get_internal_type() == "UUIDField":
                    declared[name] = filters.UUIDFilter(name)
                elif field.related_model is Member:
                    declared |= _member_filters(name, view.get_serializer_class()().fields)
                else:
                    declared[name] = _whole_number(name)
            meta = type("Meta", (), {"model": queryset.model, "fields": fields})
            base = getattr(view, "filterset_class", filters.FilterSet)
            kind.built_filterset = type(f"{kind.__name__}Filters", (base,), {**declared, "Meta": meta})
        return kind.built_filterset


class InCampaign(ServiceView):
    campaign_path = "campaign"
    updated_path: str | None = "updated_at"
    updated_with: tuple[str, ...] = ()
    """Other moments at which a row comes to read differently, such as "author__renamed_at"."""
    filter_backends: Any = [CampaignFilters]
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return rows.none()
        return access.visible(self.actor, rows, self.campaign_path)

    def changed_since(self, rows: QuerySet[Any], since: datetime) -> Q:
        """What `updated_since` selects."""
        return any_since(rows, since, filter(None, [self.updated_path, *self.updated_with]))

    def member_in(self, campaign: Campaign, role: Role = Role.PLAYER) -> Member:
        return access.membership(self.actor, campaign.pk, role)


class CampaignField(serializers.UUIDField):
    """The campaign of a row. It must be one of the caller's, and cannot be changed afterwards."""

    def to_internal_value(self, data: Any) -> Any:
        chosen = super().to_internal_value(data)
        row = getattr(self.parent, "instance", None)
        if row is not None and row.campaign_id != chosen:
            raise serializers.ValidationError("This cannot move to another campaign.")
        return access.membership(access.actor_of(self.context["request"]), chosen, Role.PLAYER).campaign

    def get_attribute(self, instance: Any) -> Any:
        return instance.campaign_id


class AuthoredViewSet(InCampaign, viewsets.ModelViewSet[Any]):
    """Players add rows; a row's author or an owner changes it. The serializer has a `CampaignField`."""

    write_scope = "play"

    def check_object_permissions(self, request: Any, obj: Any) -> None:
        if request.method not in SAFE_METHODS:
            access.require_author(self.member_in(obj.campaign), obj)

    @transaction.atomic
    def perform_create(self, serializer: Any) -> None:
        serializer.save(author=self.member_in(serializer.validated_data["campaign"]))

    @transaction.atomic
    def perform_update(self, serializer: Any) -> None:
        serializer.save()
