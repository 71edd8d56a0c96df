from typing import Any

from rest_framework import serializers

from campaigns.web.member_numbers import WithMemberNumbers
from campaigns.web.records import PlayRecordSerializer
from campaigns.web.resources import CampaignField
from characters.models import Award, CanonFact, Entry, Scene, Summoning
from characters.services.portraits import face_of

COMMON = PlayRecordSerializer.COMMON


class SceneSerializer(PlayRecordSerializer):
    url = serializers.CharField(source="get_absolute_url", read_only=True, help_text="Its page.")

    class Meta:
        model = Scene
        fields = (*COMMON, "number", "url")


class RolledDieSerializer(serializers.Serializer[Any]):
    face = serializers.IntegerField()
    outcome = serializers.CharField(help_text="`safe`, `wicked` or `explodes`.")


class EntrySerializer(PlayRecordSerializer):
    dice = serializers.ListField(
        child=RolledDieSerializer(many=True), read_only=True, help_text="A roll, wave by wave."
    )
    child = serializers.UUIDField(
        read_only=True, allow_null=True, help_text="The session of its interlude, if that was opened."
    )

    class Meta:
        model = Entry
        fields = (
            *COMMON,
            *("scene", "number", "turn", "kind", "seat", "member", "character"),
            *("speaker", "cue", "text", "about", "lasting", "dice", "interlude", "child"),
        )
        extra_kwargs = {
            "about": {
                "help_text": "The number of the entry that it answers, rewrites, overrules or makes lasting."
            }
        }


class SummoningSerializer(PlayRecordSerializer):
    npc = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="Null in Hardcore PvP, and for a new NPC until scoring."
    )
    portrait = serializers.SerializerMethodField(help_text="The NPC's. Null in Hardcore PvP.")

    class Meta:
        model = Summoning
        fields = (
            *COMMON,
            *("scene", "turn", "seat", "member", "npc", "npc_key"),
            *("name", "goal", "inability", "rank", "drawback", "portrait"),
        )

    def get_portrait(self, row: Any) -> str | None:
        """An NPC that was made up in play has the face now that its row will have after scoring."""
        return face_of(row.npc_key, **(row.looks or {"name": row.name})) if row.npc_key else None


class AwardSerializer(PlayRecordSerializer):
    class Meta:
        model = Award
        fields = (
            *COMMON,
            *("scene", "kind", "thingies", "seat", "member", "character", "winner"),
            *("giver_seat", "giver", "entry", "drawback"),
        )


class CanonFactSerializer(WithMemberNumbers):
    campaign = CampaignField()

    class Meta:
        model = CanonFact
        fields = ("id", "campaign", "text", "author", "session", "created_at", "updated_at")
        read_only_fields = ("author", "session")
        validators: list[Any] = []
