from typing import Any

from rest_framework import serializers

from campaigns.world.models import Showing
from campaigns.world.models.images import image_url


class ShowingSerializer(serializers.ModelSerializer[Showing]):
    session: Any = serializers.UUIDField(source="session_id")
    member: Any = serializers.IntegerField(source="member.number", read_only=True)
    image: Any = serializers.UUIDField(source="image_id", required=False, allow_null=True)
    page: Any = serializers.IntegerField(
        source="page_id", min_value=1, max_value=2**53, required=False, allow_null=True
    )
    title = serializers.CharField(
        source="page.title", read_only=True, allow_null=True, help_text="The page's."
    )
    thumbnail_url = serializers.SerializerMethodField()

    class Meta:
        model = Showing
        fields = ("id", "session", "member", "image", "page", "title", "thumbnail_url", "created_at")

    def get_thumbnail_url(self, showing: Showing) -> str | None:
        picture = showing.page.picture_id if showing.page else showing.image_id
        return image_url(picture, "thumbnail") if picture else None
