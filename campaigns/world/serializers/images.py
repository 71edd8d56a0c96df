from typing import Any

from msgspec import Struct
from rest_framework import serializers

from campaigns import access
from campaigns.web.serializers import PlainSerializer
from campaigns.world.models.images import NAME_LENGTH, Image
from campaigns.world.services.image_access import images_of


class ImageSerializer(serializers.ModelSerializer[Image]):
    author: Any = serializers.IntegerField(source="author.number", read_only=True, allow_null=True)
    url = serializers.CharField(read_only=True, help_text="The path of the picture, at most 4,096 px a side.")
    medium_url = serializers.CharField(read_only=True, help_text="At most 1,280 px a side.")
    thumbnail_url = serializers.CharField(read_only=True, help_text="A square of at most 320 px.")

    class Meta:
        model = Image
        fields = (
            *("id", "campaign", "name", "author", "url", "medium_url", "thumbnail_url"),
            *("content_type", "width", "height", "bytes", "created_at", "updated_at"),
        )
        read_only_fields = fields


class UploadQuery(PlainSerializer):
    name = serializers.CharField(
        max_length=NAME_LENGTH,
        default="",
        allow_blank=True,
        help_text="The file's name. It is changed if it is taken, or could not stand in `![[…]]`.",
    )


class PictureAllowance(Struct):
    allowed: int
    """Bytes for all of the campaign's pictures."""
    used: int
    """Bytes of those that you can see. Other people's secret pictures count against the allowance too."""


class PictureField(serializers.UUIDField):
    """The picture of a row that has a `campaign`. It must be one that the caller can see there."""

    def __init__(self, **options: Any) -> None:
        options.setdefault(
            "help_text", "The id of an uploaded picture, which everyone who sees this then sees."
        )
        super().__init__(**{"required": False, "allow_null": True, **options})

    def to_internal_value(self, data: Any) -> Any:
        parent: Any = self.parent
        if parent.instance:
            campaign = parent.instance.campaign_id
        else:
            campaign = super().to_internal_value(parent.initial_data.get("campaign", ""))
        seen = images_of(access.actor_of(self.context["request"]))
        if image := seen.filter(campaign=campaign, pk=super().to_internal_value(data)).first():
            return image
        raise serializers.ValidationError("This campaign has no such picture.")

    def get_attribute(self, instance: Any) -> Any:
        return getattr(instance, f"{self.source}_id")
