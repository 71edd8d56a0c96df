"""What was played: scenes, their entries, summonings and awards. And the canon, which players may edit."""

from typing import Any

from django.db.models import OuterRef, Subquery
from django.db.models.functions import JSONObject
from django_filters import rest_framework as filters

from campaigns.models import GameSession
from campaigns.web.records import PlayRecordViewSet, record_states
from campaigns.web.resources import AuthoredViewSet
from characters.models import Award, CanonFact, Entry, Npc, Scene, Summoning
from characters.serializers.records import (
    AwardSerializer,
    CanonFactSerializer,
    EntrySerializer,
    SceneSerializer,
    SummoningSerializer,
)


class SceneViewSet(PlayRecordViewSet):
    """The scenes of story sessions. `entries/?scene=` lists what was said in one."""

    queryset = Scene.objects.all()
    serializer_class = SceneSerializer
    feed_states: Any = classmethod(record_states)
    filterset_fields = ("session", "withdrawn", "number")


class EntryViewSet(PlayRecordViewSet):
    """The lines of scenes, in the order that they were written."""

    queryset = Entry.objects.annotate(
        child=Subquery(
            GameSession.objects.filter(parent=OuterRef("session"), child_number=OuterRef("interlude")).values(
                "pk"
            )
        )
    )
    serializer_class = EntrySerializer
    feed_states: Any = classmethod(record_states)
    filterset_fields = ("session", "withdrawn", "scene", "turn", "kind", "seat", "member", "character")


class SummoningFilters(filters.FilterSet):  # type: ignore[misc]
    npc = filters.NumberFilter(min_value=0, max_value=2**62, decimal_places=0)


SUMMONED = Npc.objects.filter(campaign=OuterRef("session__campaign"), key=OuterRef("npc_key"))
LOOKS = JSONObject(
    name="name", race="race", character_class="character_class", seed="portrait_seed", picture="picture"
)


class SummoningViewSet(PlayRecordViewSet):
    """Each time that an NPC was summoned, or a player's character stepped in."""

    queryset = Summoning.objects.annotate(
        npc=Subquery(SUMMONED.values("pk")), looks=Subquery(SUMMONED.values_list(LOOKS))
    )
    serializer_class = SummoningSerializer
    feed_states: Any = classmethod(record_states)
    filterset_class = SummoningFilters
    filterset_fields = ("session", "withdrawn", "scene", "seat", "member")


class AwardViewSet(PlayRecordViewSet):
    """Every Thingie gained or lost. Those of a seat that are not withdrawn add up to its score."""

    queryset = Award.objects.all()
    serializer_class = AwardSerializer
    feed_states: Any = classmethod(record_states)
    filterset_fields = ("session", "withdrawn", "scene", "kind", "seat", "member", "character", "entry")


class CanonViewSet(AuthoredViewSet):
    """The facts that each story session of a campaign starts with. Scoring adds those pinned during play."""

    queryset = CanonFact.objects.all()
    serializer_class = CanonFactSerializer
    filterset_fields = ("session",)
