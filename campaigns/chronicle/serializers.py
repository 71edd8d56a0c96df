"""What the API for the chronicle takes and gives."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType
from rest_framework import serializers

from campaigns.chronicle.models import Cliffhanger, Recap
from campaigns.kernel import limits


class PublicLinkState(Struct):
    url: str | None
    created_at: datetime | None


class NewRecap(Struct, forbid_unknown_fields=True):
    session: UUID
    words: Annotated[str, Meta(max_length=limits.TEXT)]


class SessionEnding(Struct):
    title: str
    cliffhanger: str


class EndingChange(Struct, forbid_unknown_fields=True):
    title: Annotated[str, Meta(max_length=limits.NAME)] | UnsetType = UNSET
    cliffhanger: Annotated[str, Meta(max_length=Cliffhanger.LONGEST)] | UnsetType = UNSET


class RecapSerializer(serializers.ModelSerializer[Recap]):
    author = serializers.IntegerField(source="author.number", allow_null=True)

    class Meta:
        model = Recap
        fields = ("id", "campaign", "session", "author", "words", "created_at", "updated_at")
