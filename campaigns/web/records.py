"""Bases for listing play records, which only commands can change."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from rest_framework import serializers, viewsets
from rest_framework.filters import SearchFilter

from campaigns import access
from campaigns.kernel.prose import REFERENCE, member_name, text_numbers
from campaigns.models import Member
from campaigns.play.roster import roster_of
from campaigns.play.wording import Wording, prose_columns, prose_matches, prose_refers_to, read_records
from campaigns.web.member_numbers import WithMemberNumbers
from campaigns.web.resources import CampaignFilters, InCampaign


class ProseSearch(SearchFilter):
    """`?search=` looks in a record's prose as it now reads."""

    def filter_queryset(self, request: Any, queryset: Any, view: Any) -> Any:
        for words in self.get_search_terms(request)[:10]:
            queryset = queryset.filter(prose_matches(queryset.model, words))
        return queryset


class PlayRecordSerializer(WithMemberNumbers):
    """Start `Meta.fields` with `PlayRecordSerializer.COMMON`."""

    COMMON = ("id", "campaign", "session", "seq", "withdrawn", "created_at", "updated_at")
    campaign = serializers.UUIDField(source="session.campaign_id", read_only=True)


def record_states(view: Any, member: Member, session: UUID) -> dict[int, Any]:
    """`feed_states` for records that come by the hundred, and show only their queryset's columns."""
    rows, columns = list(view.queryset.filter(session=session).values()), prose_columns(view.queryset.model)
    prose = [" ".join(row[column] for column in columns) for row in rows]
    wording = Wording(session, roster_of(member.campaign_id))
    wording.load(text_numbers(" ".join(prose)))
    words = {("t", str(number)): text.words for number, text in wording.texts.items()}
    words |= {("m", str(number)): person.name for number, person in wording.roster.items()}
    return {
        row["id"]: ([*row.values()], [*map(words.get, REFERENCE.findall(references))])
        for row, references in zip(rows, prose, strict=True)
    }


class PlayRecordViewSet(InCampaign, viewsets.ReadOnlyModelViewSet[Any]):
    """Start `filterset_fields` with "session" and "withdrawn"."""

    campaign_path = "session__campaign"
    filter_backends = [CampaignFilters, ProseSearch]
    filterset_fields: tuple[str, ...] = ("session", "withdrawn")

    def get_queryset(self) -> Any:
        return super().get_queryset().select_related("session")

    def changed_since(self, rows: QuerySet[Any], since: datetime) -> Q:
        changed = super().changed_since(rows, since)
        renamed = access.visible(self.actor, Member.objects.filter(renamed_at__gte=since))
        for campaign, number in renamed.values_list("campaign", "number"):
            changed |= Q(session__campaign=campaign) & prose_refers_to(rows.model, member_name(number))
        return changed

    def nested_records(self, record: Any) -> list[Any]:
        """Prefetched play records that the serializer shows inside this one."""
        return []

    def get_serializer(self, *args: Any, **kwargs: Any) -> Any:
        if args:
            rows = list(args[0]) if kwargs.get("many") else [args[0]]
            read_records([*rows, *(inner for row in rows for inner in self.nested_records(row))])
        return super().get_serializer(*args, **kwargs)
