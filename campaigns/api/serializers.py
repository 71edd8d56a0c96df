"""What the API for sessions takes and gives."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from rest_framework import serializers

from campaigns.kernel import ScoreLine, limits
from campaigns.kernel.table.state import LovedLine
from campaigns.models import GameSession, Placing, Result, Standing
from campaigns.play.presets import Preset
from campaigns.play.schemas import SeatCharacter
from campaigns.web.openapi import struct_ref
from campaigns.web.serializers import json_field


class NewChatMessage(Struct):
    words: str
    key: Annotated[str, Meta(max_length=limits.KEY)] = ""


class ChatChange(Struct):
    hidden: bool


class GameSummary(Struct):
    name: str
    title: str
    blurb: str
    min_seats: int
    max_seats: int
    bots: list[str]
    bot_blurbs: dict[str, str]
    rulebook: str
    options_schema: dict[str, Any]
    options: dict[str, Any]
    seat_schema: dict[str, Any]
    """What you may choose for your own seat in a new session, such as a deck."""
    characters: list[SeatCharacter]
    """Those that `seat_schema` lists, with their portraits."""
    suggested_options: dict[str, Any]
    """What the pages start with in place of `options`. A program gets these only by asking for them."""
    presets: list[Preset]


class PlacingSerializer(serializers.ModelSerializer[Placing]):
    member = serializers.IntegerField(source="member.number", allow_null=True)
    name = serializers.CharField(source="shown_name")
    breakdown = json_field({"type": "array", "items": struct_ref(ScoreLine)})

    class Meta:
        model = Placing
        fields = ("seat", "member", "bot", "name", "score", "won", "breakdown")


class ResultSerializer(serializers.ModelSerializer[Result]):
    campaign = serializers.UUIDField(source="session.campaign_id")
    game = serializers.CharField(source="session.game")
    placings = PlacingSerializer(many=True)
    best_loved = json_field({"type": "array", "items": struct_ref(LovedLine)})
    called_off = serializers.BooleanField(help_text="Ended before any play, so it counts for nothing.")

    class Meta:
        model = Result
        fields = (
            "id",
            "campaign",
            "session",
            "game",
            "seq",
            "placings",
            "best_loved",
            "called_off",
            "created_at",
        )


class StandingSerializer(serializers.ModelSerializer[Standing]):
    member = serializers.IntegerField(source="member.number")
    name = serializers.CharField(source="member.name")

    class Meta:
        model = Standing
        fields = ("id", "campaign", "game", "member", "name", "played", "wins", "points", "updated_at")


class TextChange(Struct, forbid_unknown_fields=True):
    words: str | None = None
    hidden: bool | None = None


class SessionSummarySerializer(serializers.ModelSerializer[GameSession]):
    title = serializers.CharField(source="__str__")
    host = serializers.IntegerField(source="host.number")

    class Meta:
        model = GameSession
        fields = (
            *("id", "game", "status", "campaign", "number", "title", "pace", "seq", "host"),
            *("created_at", "started_at", "finished_at", "updated_at", "parent", "child_number"),
        )
        read_only_fields = fields
