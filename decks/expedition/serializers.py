from campaigns.web.records import PlayRecordSerializer
from decks.expedition.models import Homecoming, Reward, Stop

COMMON = PlayRecordSerializer.COMMON


class StopSerializer(PlayRecordSerializer):
    class Meta:
        model = Stop
        fields = (*COMMON, "number", "kind", "name", "outcome", "child_number")


class RewardSerializer(PlayRecordSerializer):
    class Meta:
        model = Reward
        fields = (*COMMON, "seat", "member", "kind", "gained", "given_up")


class HomecomingSerializer(PlayRecordSerializer):
    class Meta:
        model = Homecoming
        fields = (
            *COMMON,
            "seat",
            "member",
            "character",
            "name",
            "outcome",
            "stops",
            "place",
            "wounds",
            "scar",
            "deck",
        )
