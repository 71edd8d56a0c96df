"""What expeditions leave behind, over REST. Only play changes it."""

from campaigns.web.records import PlayRecordViewSet
from decks.expedition.models import Homecoming, Reward, Stop
from decks.expedition.serializers import HomecomingSerializer, RewardSerializer, StopSerializer


class StopViewSet(PlayRecordViewSet):
    """The places that expeditions came to, in order."""

    queryset = Stop.objects.all()
    serializer_class = StopSerializer
    filterset_fields = ("session", "withdrawn", "kind", "outcome")


class RewardViewSet(PlayRecordViewSet):
    """The cards and tracks that heroes took or improved on expeditions."""

    queryset = Reward.objects.all()
    serializer_class = RewardSerializer
    filterset_fields = ("session", "withdrawn", "seat", "member", "kind")


class HomecomingViewSet(PlayRecordViewSet):
    """How an expedition ended for each of its heroes. They are written when it is scored."""

    queryset = Homecoming.objects.all()
    serializer_class = HomecomingSerializer
    filterset_fields = ("session", "withdrawn", "member", "character", "outcome", "deck")
