from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model
from msgspec import Struct
from rest_framework import serializers

from campaigns import access
from campaigns.kernel import limits
from campaigns.kernel.prose import clean, one_line
from campaigns.models import Campaign, Member
from campaigns.web.member_numbers import WithMemberNumbers
from campaigns.web.resources import CampaignField
from decks.building.plans import MOST_COPIES
from decks.models import Piece
from decks.services import built_ins

M = TypeVar("M", bound=Model)


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**53, **options)


class WholeSerializer(serializers.Serializer[Any]):
    """An item of a list, which is replaced whole even by a PATCH."""

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {field.source: name for name, field in self.fields.items() if field.required}
        if missing := [name for source, name in given.items() if source not in attrs]:
            raise serializers.ValidationError(dict.fromkeys(missing, "This field is required."))
        return attrs


class CopiesSerializer(WholeSerializer):
    card = id_field(source="card_id")
    name = serializers.CharField(source="card.name", read_only=True)
    copies = serializers.IntegerField(min_value=1, max_value=MOST_COPIES)


class PieceSerializer(WithMemberNumbers):
    campaign = CampaignField()
    author: Any = serializers.IntegerField(source="author_id", read_only=True, allow_null=True)
    author_name = serializers.CharField(source="author.name", read_only=True, allow_null=True)
    may_edit = serializers.SerializerMethodField(help_text="Whether you may change or delete it.")

    def get_validators(self) -> list[Any]:
        # The services refuse a repeated name, in words that say so.
        return []

    def get_may_edit(self, row: Piece) -> bool:
        return not row.builtin and access.may_change(self.context["view"].members[row.campaign_id], row)

    def validate_name(self, name: str) -> str:
        return one_line(name)

    def validate_description(self, description: str) -> str:
        return clean(description)

    def create(self, validated_data: dict[str, Any]) -> Any:
        return self.update(self.context["view"].queryset.model(), validated_data)

    def update(self, instance: Any, validated_data: dict[str, Any]) -> Any:
        view = self.context["view"]
        self.store(self.filled(instance, validated_data), validated_data, view.members[instance.campaign_id])
        return view.queryset.get(pk=instance.pk)

    def filled(self, row: M, data: dict[str, Any]) -> M:
        for field in row._meta.concrete_fields:
            for name in {field.name, field.attname} & data.keys():
                setattr(row, name, data[name])
        return row

    def store(self, row: Any, data: dict[str, Any], by: Member) -> None:
        raise NotImplementedError


class SketchSerializer(serializers.Serializer[Any]):
    """Makes a piece's serializer take an unfinished one, from any member, to be reviewed."""

    campaign: Any = serializers.UUIDField()
    name = serializers.CharField(max_length=limits.NAME, allow_blank=True, default="")

    def validate_campaign(self, chosen: UUID) -> Campaign:
        campaign = access.membership(access.actor_of(self.context["request"]), chosen).campaign
        # Names are checked against the box's too, which a new campaign does not hold yet.
        built_ins.stock(Campaign.objects.filter(pk=chosen))
        return campaign


class PieceUser(Struct):
    kind: str
    id: int
    name: str


class PieceUsers(Struct):
    results: list[PieceUser]
    next: None = None
