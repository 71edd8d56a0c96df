"""What the API for the race takes and gives."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from msgspec import Struct
from rest_framework import serializers

from boards import models
from boards.models import AdoptedNote
from boards.rules.language import Clause, NoteEffect
from boards.services import adopting
from campaigns.web.member_numbers import WithMemberNumbers
from campaigns.web.openapi import struct_ref
from campaigns.web.records import PlayRecordSerializer
from campaigns.web.resources import CampaignField
from campaigns.web.serializers import json_field

_LARGEST_ID = 2**31 - 1


def _list_of(*kinds: type) -> serializers.JSONField:
    return json_field(
        {"type": "array", "items": {"anyOf": [struct_ref(kind) for kind in kinds]}}, read_only=True
    )


class AdoptedNoteSerializer(WithMemberNumbers):
    campaign = CampaignField(read_only=True)
    clauses = _list_of(*get_args(Clause))
    punishment = _list_of(NoteEffect)
    wording = serializers.SerializerMethodField()

    class Meta:
        model = AdoptedNote
        fields = (
            *("id", "campaign", "author", "proposal", "text", "wording", "clauses", "rounds", "punishment"),
            *("forfeit", "punishment_forfeit", "created_at", "updated_at"),
        )
        read_only_fields = fields

    def get_wording(self, note: AdoptedNote) -> list[str]:
        return list(adopting.wording_of(note))


class NoteAdoptionSerializer(serializers.Serializer[Any]):
    """Name the note by its `proposal`, or by its `session` and its number there."""

    proposal = serializers.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)
    session = serializers.UUIDField(required=False)
    note = serializers.IntegerField(required=False, min_value=1, max_value=_LARGEST_ID)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if set(attrs) not in ({"proposal"}, {"session", "note"}):
            raise serializers.ValidationError("Give either `proposal`, or `session` and `note`.")
        return attrs


class BoardDraft(Struct, forbid_unknown_fields=True):
    """The arguments of a `propose` offer as `note`, or of a `punish` offer as `punishment`."""

    seat: int
    note: dict[str, Any] | None = None
    punishment: dict[str, Any] | None = None


STATUSES = ("open", "rewritten", "passed", "failed", "dropped")


class BoardVoteRecordSerializer(PlayRecordSerializer):
    cost = serializers.ListField(child=serializers.CharField(), read_only=True)

    class Meta:
        model = models.Vote
        fields = (*PlayRecordSerializer.COMMON, "verdict", "seat", "member", "name", "choice", "cost")


class BoardBallotSerializer(BoardVoteRecordSerializer):
    class Meta:
        model = models.Vote
        fields = ("seat", "member", "name", "choice", "cost")


class BoardVerdictSerializer(serializers.ModelSerializer[models.Verdict]):
    votes = BoardBallotSerializer(many=True, read_only=True)

    class Meta:
        model = models.Verdict
        fields = ("id", "seq", "passed", "die", "note", "votes")


class MotionSerializer(PlayRecordSerializer):
    FIELDS = (
        *PlayRecordSerializer.COMMON,
        "motion",
        "rewrites",
        "seat",
        "author",
        "author_name",
        "status",
        "verdict",
    )

    status = serializers.CharField(
        read_only=True,
        help_text=f"One of {', '.join(STATUSES)}. A vote is dropped by undo or the game's end.",
    )
    verdict = serializers.SerializerMethodField()

    @extend_schema_field(BoardVerdictSerializer(allow_null=True))
    def get_verdict(self, motion: Any) -> Any:
        return next(
            (BoardVerdictSerializer(each, context=self.context).data for each in motion.verdicts.all()), None
        )


class BoardProposalSerializer(MotionSerializer):
    clauses = _list_of(*get_args(Clause))
    punishment = _list_of(NoteEffect)

    class Meta:
        model = models.Proposal
        fields = (*MotionSerializer.FIELDS, "text", "wording", "clauses", "rounds", "punishment", "forfeit")


class BoardPunishmentSerializer(MotionSerializer):
    effects = _list_of(NoteEffect)

    class Meta:
        model = models.Punishment
        fields = (
            *MotionSerializer.FIELDS,
            "note",
            "text",
            "offender_seat",
            "offender",
            "wording",
            "effects",
            "forfeit",
        )


class BoardClearSerializer(MotionSerializer):
    class Meta:
        model = models.Clear
        fields = MotionSerializer.FIELDS


class BoardViolationSerializer(PlayRecordSerializer):
    class Meta:
        model = models.Violation
        fields = (
            *PlayRecordSerializer.COMMON,
            *(
                "motion",
                "note",
                "text",
                "offender_seat",
                "offender",
                "offender_name",
                "accuser_seat",
                "accuser",
            ),
        )


class BoardFinishSerializer(PlayRecordSerializer):
    class Meta:
        model = models.Finish
        fields = (
            *PlayRecordSerializer.COMMON,
            "seat",
            "member",
            "character",
            "name",
            "points",
            "place",
            "won",
        )
