"""What fights leave behind, over REST. Only play changes it."""

from typing import Any

from campaigns.web.records import PlayRecordViewSet, record_states
from decks.models import Bout, Hit
from decks.serializers.records import BoutSerializer, HitSerializer


class HitViewSet(PlayRecordViewSet):
    """The blows that cost somebody luck in a fight."""

    queryset = Hit.objects.all()
    serializer_class = HitSerializer
    feed_states: Any = classmethod(record_states)
    filterset_fields = ("session", "withdrawn", "seat", "member", "knockout")


class BoutViewSet(PlayRecordViewSet):
    """How a fight ended for each of its seats. They are written when it is scored."""

    queryset = Bout.objects.all()
    serializer_class = BoutSerializer
    filterset_fields = ("session", "withdrawn", "member", "character", "outcome")
