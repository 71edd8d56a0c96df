from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema_field
from msgspec.structs import asdict, replace
from rest_framework import serializers

from campaigns import access
from campaigns.kernel import limits
from campaigns.models import Campaign, Member
from campaigns.web.member_numbers import NUMBER_HELP, WithMemberNumbers, row_id_help
from campaigns.web.resources import CampaignField
from campaigns.world.serializers.images import PictureField
from characters.lore.book import SettingBook
from characters.lore.rolling import CharacterDraft
from characters.models import Character, Drawback, Npc
from characters.serializers.setting_parts import ranks_field
from characters.services import making, portraits, sheets
from characters.services.drawbacks import add_drawback
from characters.services.settings import current_setting

AUTHORED = ("id", "campaign", "key", "author", "created_at", "updated_at")
FIGURE = (*AUTHORED, "setting", "name", "about", "race", "character_class", "ranks", "retired")
PORTRAIT = ("portrait", "portrait_seed", "picture")
PLAYER_HELP = "The number of the member who plays it. By default, you."


def named_player(given: dict[str, Any], usual: Member) -> Member:
    if "player_number" in given and "player_id" not in given:
        return making.player_numbered(usual.campaign, given["player_number"])
    return making.player_in(usual.campaign, given.get("player_id", usual.pk))


class InabilityRankSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    rank = serializers.IntegerField(help_text="Higher is worse. Sheets show 3 as -3.")
    word = serializers.CharField()
    level_downs = serializers.IntegerField()


class PastLevelDownSerializer(serializers.Serializer[Any]):
    inability = serializers.CharField(source="level_down.inability")
    name = serializers.CharField()
    rank = serializers.IntegerField(help_text="The rank that it led to.")
    word = serializers.CharField()
    drawback = serializers.IntegerField(source="level_down.drawback_id", allow_null=True)
    session = serializers.UUIDField(source="level_down.session_id", allow_null=True)
    created_at = serializers.DateTimeField(source="level_down.created_at")


class HeldDrawbackSerializer(serializers.ModelSerializer[Drawback]):
    class Meta:
        model = Drawback
        fields = ("id", "key", "text", "source", "scar", "session")


class FigureSerializer(WithMemberNumbers):
    campaign = CampaignField()
    drawbacks = HeldDrawbackSerializer(many=True, read_only=True)
    portrait = serializers.CharField(
        read_only=True,
        help_text="The path of the thumbnail of `picture`, or else of a square SVG that needs no login.",
    )
    picture = PictureField()

    def validate_name(self, name: str) -> str:
        return making.visible_name(name)

    def book_of(self, campaign: Campaign) -> SettingBook:
        """Read once for a campaign, however many of its rows are listed."""
        books: dict[UUID, SettingBook] = self.context.setdefault("books", {})
        if campaign.pk not in books:
            books[campaign.pk] = current_setting(campaign).book
        return books[campaign.pk]


class CharacterSerializer(FigureSerializer):
    player = serializers.IntegerField(source="player_id", required=False)
    player_number = serializers.IntegerField(required=False, help_text=PLAYER_HELP)
    player_name = serializers.CharField(source="player.name", read_only=True)
    race = serializers.CharField(max_length=limits.NAME, help_text="By name, from the current setting.")
    character_class = serializers.CharField(max_length=limits.NAME, help_text="Likewise.")
    ranks = ranks_field("Before any Level Down, by Inability key: 1 to the number of Inabilities, each once.")
    own_drawback = serializers.CharField(max_length=limits.TEXT, write_only=True)
    inabilities = serializers.SerializerMethodField(help_text="As they are now, in the current setting.")
    level_downs = serializers.SerializerMethodField()

    class Meta:
        model = Character
        totals = ("quirk", "letter", "thingies", "credit", "sessions_played")
        fields = (
            *FIGURE,
            *(
                "player",
                "player_number",
                "player_name",
                "own_drawback",
                "inabilities",
                "drawbacks",
                "level_downs",
            ),
            *totals,
            *PORTRAIT,
        )
        read_only_fields = ("author", "setting", *totals)
        validators: list[Any] = []

    @extend_schema_field(InabilityRankSerializer(many=True))
    def get_inabilities(self, character: Character) -> list[dict[str, Any]]:
        return [asdict(each) for each in sheets.ranks_of(character, self.book_of(character.campaign))]

    @extend_schema_field(PastLevelDownSerializer(many=True))
    def get_level_downs(self, character: Character) -> Any:
        steps = sheets.decline_of(character, self.book_of(character.campaign))
        return PastLevelDownSerializer(steps, many=True).data

    def to_representation(self, instance: Character) -> dict[str, Any]:
        veterans = self.context.setdefault("veterans", {})
        if instance.campaign_id not in veterans:
            veterans[instance.campaign_id] = sheets.veterans_of(instance.campaign)
        return super().to_representation(instance) | {
            "player_number": instance.player.number,
            "ranks": sheets.starting_ranks(instance, self.book_of(instance.campaign)),
            "credit": sheets.credit_of(instance, veterans[instance.campaign_id]),
        }

    def create(self, validated_data: dict[str, Any]) -> Character:
        author = validated_data["author"]
        player = named_player(validated_data, author)
        character = making.make_character(author, CharacterDraft(**_drafted(validated_data)), player)
        if validated_data.get("retired"):
            making.retire(character)
        if seed := validated_data.get("portrait_seed"):
            portraits.change_face(character, seed)
        if picture := validated_data.get("picture"):
            portraits.change_picture(character, picture)
        return character

    def update(self, instance: Character, validated_data: dict[str, Any]) -> Character:
        draft = making.draft_of(instance, self.book_of(instance.campaign))
        making.change_character(instance, replace(draft, **_drafted(validated_data)))
        # A client that sends back the row that it read sends both fields, and may have changed either.
        now = {"player_id": instance.player_id, "player_number": instance.player.number}
        if changed := {
            name: value for name, value in validated_data.items() if now.get(name, value) != value
        }:
            making.hand_over(instance, named_player(changed, instance.player))
        if "retired" in validated_data:
            making.retire(instance, validated_data["retired"])
        if "portrait_seed" in validated_data:
            portraits.change_face(instance, validated_data["portrait_seed"])
        if "picture" in validated_data:
            portraits.change_picture(instance, validated_data["picture"])
        return instance


def _drafted(given: dict[str, Any]) -> dict[str, Any]:
    return {name: given[name] for name in CharacterDraft.__struct_fields__ if name in given}


class OutingSerializer(serializers.Serializer[Any]):
    session = serializers.UUIDField(source="session.pk")
    number = serializers.IntegerField(source="session.number")
    game = serializers.CharField(source="session.game")
    outcome = serializers.CharField(help_text="`won`, `lost`, `drawn`, or empty if it was none of these.")
    summary = serializers.CharField()
    spoils = serializers.ListField(child=serializers.CharField(), help_text="What it gained or suffered.")


class CareerSerializer(serializers.Serializer[Any]):
    results = OutingSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class CharacterRollSerializer(serializers.Serializer[Any]):
    campaign = CampaignField()
    player = serializers.IntegerField(
        source="player_id", required=False, help_text=row_id_help("player_number")
    )
    player_number = serializers.IntegerField(required=False, help_text=PLAYER_HELP)


class NpcSerializer(FigureSerializer):
    ranks = ranks_field("By Inability key. Any may be left out.", required=False)
    drawback = serializers.CharField(
        max_length=limits.TEXT, write_only=True, required=False, help_text="One to add."
    )
    inabilities = serializers.SerializerMethodField(help_text="Its ranks in the current setting.")

    class Meta:
        model = Npc
        fields = (*FIGURE, "home", "session", "inabilities", "drawback", "drawbacks", *PORTRAIT)
        read_only_fields = ("author", "setting", "session")
        validators: list[Any] = []

    @extend_schema_field(InabilityRankSerializer(many=True))
    def get_inabilities(self, npc: Npc) -> list[dict[str, Any]]:
        return [asdict(each) for each in sheets.npc_ranks(npc, self.book_of(npc.campaign))]

    def create(self, validated_data: dict[str, Any]) -> Npc:
        npc = Npc(campaign=validated_data["campaign"], setting=current_setting(validated_data["campaign"]))
        return self.update(npc, validated_data)

    def update(self, instance: Npc, validated_data: dict[str, Any]) -> Npc:
        text = validated_data.pop("drawback", "")
        if "ranks" in validated_data:
            making.rank_npc(instance, self.book_of(instance.campaign), validated_data.pop("ranks"))
        super().update(instance, validated_data)
        if text:
            member = access.membership(access.actor_of(self.context["request"]), instance.campaign_id)
            add_drawback(member, instance, text)
        return instance


class DrawbackSerializer(WithMemberNumbers):
    character = serializers.IntegerField(source="character_id", required=False, allow_null=True)
    npc = serializers.IntegerField(source="npc_id", required=False, allow_null=True)

    class Meta:
        model = Drawback
        fields = (*AUTHORED, "character", "npc", "text", "source", "scar", "session")
        read_only_fields = ("campaign", "author", "source", "scar", "session")
        validators: list[Any] = []

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        holders = ("character_id", "npc_id")
        if self.instance is None and sum(attrs.get(each) is not None for each in holders) != 1:
            raise serializers.ValidationError("Give either `character` or `npc`.")
        if self.instance and any(
            attrs[each] != getattr(self.instance, each) for each in attrs.keys() & holders
        ):
            raise serializers.ValidationError("A Drawback cannot be passed to somebody else.")
        return attrs


class RingPlaceSerializer(serializers.Serializer[Any]):
    member = serializers.IntegerField(help_text=row_id_help("member_number"))
    member_number = serializers.IntegerField(help_text=NUMBER_HELP)
    name = serializers.CharField()
    right = serializers.IntegerField(allow_null=True, help_text=row_id_help("right_number"))
    right_number = serializers.IntegerField(allow_null=True, help_text="The member on their right.")


class RingSerializer(serializers.Serializer[Any]):
    results = RingPlaceSerializer(many=True)
    next = serializers.URLField(allow_null=True)
