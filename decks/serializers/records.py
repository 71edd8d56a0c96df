from campaigns.web.records import PlayRecordSerializer
from decks.models import Bout, Hit


class HitSerializer(PlayRecordSerializer):
    class Meta:
        model = Hit
        fields = (
            *PlayRecordSerializer.COMMON,
            *("round", "seat", "member", "name", "target_seat", "target_name", "card", "damage", "knockout"),
        )


class BoutSerializer(PlayRecordSerializer):
    class Meta:
        model = Bout
        fields = (
            *PlayRecordSerializer.COMMON,
            *("seat", "member", "character", "name", "team", "deck"),
            *("outcome", "rounds", "damage_dealt", "luck", "put_out"),
        )
