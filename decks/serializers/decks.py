from typing import Any

from drf_spectacular.utils import extend_schema_field
from msgspec import Struct
from rest_framework import serializers

from campaigns.kernel import limits
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import Forbidden
from campaigns.models import Member
from campaigns.web.serializers import BoundedList
from characters.models import Character
from decks.api.pieces import PIECE_FIELDS, rows_by_id
from decks.building.history import DeckDifference
from decks.building.odds import DrawChance
from decks.lists.writing import FORMS
from decks.models import Deck, DeckCard, DeckVersion, Track
from decks.rules.checks import MOST_TRACKS
from decks.serializers.cards import card_counts
from decks.serializers.pieces import CopiesSerializer, PieceSerializer, SketchSerializer, id_field
from decks.services import editing, querysets
from decks.services.choices import problems_of
from decks.services.portraits import deck_portrait


class TrackIds(BoundedList):
    child = id_field()

    def get_attribute(self, instance: Deck) -> list[int]:
        return [entry.track_id for entry in instance.track_entries.all()]


class DeckSerializer(PieceSerializer):
    character: Any = id_field(source="character_id", required=False, allow_null=True)
    tracks = TrackIds(max_length=2 * MOST_TRACKS, required=False)
    loose_cards = CopiesSerializer(many=True, max_length=100, required=False)  # type: ignore[call-arg]
    note = serializers.CharField(
        write_only=True,
        required=False,
        allow_blank=True,
        max_length=limits.NAME,
        help_text="For its history.",
    )
    draft = serializers.BooleanField(
        write_only=True, required=False, help_text="Save it even if it is illegal. No fight will take it."
    )
    version = serializers.IntegerField(read_only=True, allow_null=True)
    problems = serializers.SerializerMethodField(help_text="Why it cannot be played. Empty for a legal deck.")
    size = serializers.SerializerMethodField()
    portrait = serializers.SerializerMethodField(help_text="The path of a square SVG.")

    class Meta:
        model = Deck
        fields = [
            *PIECE_FIELDS,
            *("character", "tracks", "loose_cards", "monster", "luck", "armor", "hold"),
            *("note", "draft", "version", "problems", "size", "portrait", "expedition_tracks"),
        ]
        read_only_fields = ["expedition_tracks"]

    def get_problems(self, deck: Deck) -> list[str]:
        return problems_of(deck)

    def get_portrait(self, deck: Deck) -> str:
        return deck_portrait(deck)

    def get_size(self, deck: Deck) -> int:
        return deck.plan().combatant.size

    def validate_character(self, chosen: int | None) -> int | None:
        self.newly_linked = chosen if chosen != getattr(self.instance, "character_id", None) else None
        return chosen

    def parts(self, deck: Deck, data: dict[str, Any]) -> tuple[list[Track], list[DeckCard]]:
        tracks = [entry.track for entry in deck.track_entries.all()] if deck.pk else []
        loose = list(deck.loose_cards.all()) if deck.pk else []
        if "tracks" in data:
            tracks = rows_by_id(querysets.tracks(), deck.campaign, data["tracks"], "tracks")
        if "loose_cards" in data:
            counts = card_counts(deck.campaign, data["loose_cards"], "loose_cards")
            loose = [DeckCard(card=card, copies=copies) for card, copies in counts.items()]
        return tracks, loose

    def store(self, row: Deck, data: dict[str, Any], by: Member) -> None:
        if linked := getattr(self, "newly_linked", None):
            [character] = rows_by_id(Character.objects.all(), row.campaign, [linked], "character")
            if character.player_id != by.pk and not by.is_owner:
                raise Forbidden(
                    "Only its player or an owner can give a character a deck.", "not_your_character"
                )
        note, draft = one_line(data.get("note", "")), data.get("draft", False)
        editing.save_deck(row, *self.parts(row, data), by, note=note, draft=draft)


class RestoredDeckSerializer(DeckSerializer):
    not_restored = serializers.SerializerMethodField(
        help_text="The cards and tracks that have been edited since that version, and stay as they are now."
    )

    class Meta(DeckSerializer.Meta):
        fields = [*DeckSerializer.Meta.fields, "not_restored"]

    def get_not_restored(self, deck: Deck) -> list[str]:
        return list(self.context["not_restored"])


class DeckSketchSerializer(SketchSerializer, DeckSerializer):
    expedition_tracks = serializers.IntegerField(
        min_value=1,
        max_value=MOST_TRACKS,
        required=False,
        allow_null=True,
        help_text="That of the saved deck that this is an edit of.",
    )


@extend_schema_field(DeckDifference)  # type: ignore[arg-type]
class DifferenceField(serializers.ReadOnlyField):
    pass


class DeckVersionSerializer(serializers.ModelSerializer[DeckVersion]):
    author_name = serializers.CharField(source="author.name", read_only=True, allow_null=True)
    changes = DifferenceField(help_text="From the version before.")

    class Meta:
        model = DeckVersion
        fields = ["number", "author_name", "note", "changes", "created_at"]


class RestoreVersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=1, max_value=2**31 - 1)


class ComparisonQuery(serializers.Serializer[Any]):
    before = serializers.IntegerField(min_value=1, max_value=2**31 - 1)
    after = serializers.IntegerField(min_value=1, max_value=2**31 - 1)


class ExportQuery(serializers.Serializer[Any]):
    form = serializers.ChoiceField(list(FORMS), default="txt")


class OddsQuery(serializers.Serializer[Any]):
    size = serializers.IntegerField(min_value=1, max_value=200, help_text="Cards in the deck.")
    copies = serializers.IntegerField(min_value=0, max_value=200, help_text="Those that you hope for.")
    drawn = serializers.IntegerField(min_value=1, max_value=200)

    def validate(self, attrs: dict[str, int]) -> dict[str, int]:
        if max(attrs["copies"], attrs["drawn"]) > attrs["size"]:
            raise serializers.ValidationError("Neither `copies` nor `drawn` can be more than `size`.")
        return attrs


class DrawChances(Struct):
    at_least: list[DrawChance]
    """The chance of drawing at least 1 of them, at least 2, and so on."""
