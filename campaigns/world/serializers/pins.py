from typing import Any

from rest_framework import serializers

from campaigns.world.models import Pin


class PinSerializer(serializers.ModelSerializer[Pin]):
    campaign = serializers.UUIDField(source="page.campaign_id", read_only=True)
    page: Any = serializers.IntegerField(source="page_id", min_value=1, max_value=2**53, help_text="The map.")
    target: Any = serializers.IntegerField(
        source="target_id", min_value=1, max_value=2**53, help_text="The page that it leads to."
    )
    title = serializers.CharField(source="target.title", read_only=True, help_text="The target's.")
    secret = serializers.BooleanField(
        source="target.secret", read_only=True, help_text="Whether its target is."
    )

    class Meta:
        model = Pin
        fields = ("id", "campaign", "page", "target", "title", "secret", "x", "y", "updated_at")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if self.instance and any(
            attrs[each] != getattr(self.instance, each) for each in attrs.keys() - {"x", "y"}
        ):
            raise serializers.ValidationError("A pin can only be moved. Delete it, and place another.")
        return attrs
