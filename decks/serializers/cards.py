from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from msgspec import Struct
from rest_framework import serializers

from campaigns.models import Campaign, Member
from campaigns.web.serializers import BoundedList, json_field
from campaigns.world.serializers.images import PictureField
from decks.api.pieces import PIECE_FIELDS, rows_by_id
from decks.building.plans import MOST_COPIES
from decks.building.review import CardFace
from decks.models import Card, Track, TrackCard
from decks.rules.cards import TRACK_SIZE
from decks.rules.effects import EFFECT_TYPES
from decks.rules.wording import rules_text
from decks.serializers.pieces import CopiesSerializer, PieceSerializer, SketchSerializer, id_field
from decks.services import editing

EFFECT = PolymorphicProxySerializer("CardEffect", dict(EFFECT_TYPES), "type")  # type: ignore[arg-type]


def card_counts(campaign: Campaign, entries: list[dict[str, int]], field: str) -> dict[Card, int]:
    """A card that is listed twice adds up."""
    cards = rows_by_id(Card.objects.all(), campaign, [entry["card_id"] for entry in entries], field)
    counts = dict.fromkeys(cards, 0)
    for card, entry in zip(cards, entries, strict=True):
        counts[card] += entry["copies"]
    if max(counts.values(), default=0) > MOST_COPIES:
        raise serializers.ValidationError({field: f"A card may be listed {MOST_COPIES} times at most."})
    return counts


class CardSerializer(PieceSerializer):
    effects = BoundedList(child=json_field(EFFECT), max_length=20, required=False)
    picture = PictureField()
    text = serializers.SerializerMethodField(help_text="The rules text, one line for each effect.")

    class Meta:
        model = Card
        fields = [
            *PIECE_FIELDS,
            "perception",
            "muscle",
            "speed",
            "jump",
            "effects",
            "text",
            "monsters_only",
            "picture",
        ]

    def get_text(self, card: Card) -> list[str]:
        return rules_text(card.as_rules())

    def store(self, row: Card, data: dict[str, Any], by: Member) -> None:
        editing.save_card(row, by)


class CardSketchSerializer(SketchSerializer, CardSerializer):
    id = id_field(required=False, allow_null=True, help_text="The card that this would replace.")


class CardReview(Struct):
    card: CardFace
    problems: list[str]
    """Why it would be refused."""
    advice: list[str]
    """Where it departs from the design guide, which is never enforced."""


class TrackSerializer(PieceSerializer):
    cards = CopiesSerializer(many=True, max_length=4 * TRACK_SIZE)  # type: ignore[call-arg]
    reserved = serializers.BooleanField(
        read_only=True, help_text="It, or one of its cards, is for monsters only."
    )

    class Meta:
        model = Track
        fields = [*PIECE_FIELDS, "cards", "monsters_only", "reserved"]

    def entries(self, track: Track, data: dict[str, Any]) -> list[TrackCard]:
        if "cards" not in data:
            return list(track.cards.all())
        counts = card_counts(track.campaign, data["cards"], "cards")
        return [TrackCard(card=card, copies=copies) for card, copies in counts.items()]

    def store(self, row: Track, data: dict[str, Any], by: Member) -> None:
        editing.save_track(row, self.entries(row, data), by)


class TrackSketchSerializer(SketchSerializer, TrackSerializer):
    id = id_field(required=False, allow_null=True, help_text="The track that this would replace.")


class TrackReview(Struct):
    problems: list[str]
