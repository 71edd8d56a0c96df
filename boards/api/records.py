"""Proposals, punishments, Clears, violations, votes and finishes over REST. Only play changes them."""

from typing import Any

from django.db.models import Case, Exists, OuterRef, Prefetch, Value, When
from django_filters import rest_framework as filters

from boards import models
from boards.serializers import (
    STATUSES,
    BoardClearSerializer,
    BoardFinishSerializer,
    BoardProposalSerializer,
    BoardPunishmentSerializer,
    BoardViolationSerializer,
    BoardVoteRecordSerializer,
)
from campaigns.models import Status
from campaigns.web.records import PlayRecordViewSet


class ByStatus(filters.FilterSet):  # type: ignore[misc]
    status = filters.ChoiceFilter(choices=[(each, each) for each in STATUSES])


class MotionViewSet(PlayRecordViewSet):
    # Its verdict lists the voters by name.
    updated_with = ("session__campaign__members__renamed_at",)
    filterset_class = ByStatus
    filterset_fields: tuple[str, ...] = ("session", "withdrawn", "motion", "author")

    def get_queryset(self) -> Any:
        motions = super().get_queryset()
        standing = models.Verdict.objects.filter(withdrawn=False)
        own = standing.filter(**{motions.model._meta.model_name: OuterRef("pk")})
        later = motions.model.objects.filter(
            session=OuterRef("session"),
            motion=OuterRef("motion"),
            rewrites__gt=OuterRef("rewrites"),
            withdrawn=False,
        )
        status = Case(
            When(withdrawn=True, then=Value("dropped")),
            When(Exists(own.filter(passed=True)), then=Value("passed")),
            When(Exists(own), then=Value("failed")),
            When(Exists(later), then=Value("rewritten")),
            When(session__status=Status.FINISHED, then=Value("dropped")),
            default=Value("open"),
        )
        return motions.annotate(status=status).prefetch_related(
            Prefetch("verdicts", standing), "verdicts__votes"
        )

    def nested_records(self, record: Any) -> list[Any]:
        return [vote for verdict in record.verdicts.all() for vote in verdict.votes.all()]


class ProposalViewSet(MotionViewSet):
    """The board game's proposals. Each rewrite is a row of its own."""

    queryset = models.Proposal.objects.all()
    serializer_class = BoardProposalSerializer


class PunishmentViewSet(MotionViewSet):
    """The punishments that were put to the vote in the board game."""

    queryset = models.Punishment.objects.all()
    serializer_class = BoardPunishmentSerializer
    filterset_fields = (*MotionViewSet.filterset_fields, "offender", "note")


class ClearViewSet(MotionViewSet):
    """Calls for a Clear in the board game."""

    queryset = models.Clear.objects.all()
    serializer_class = BoardClearSerializer


class ViolationViewSet(PlayRecordViewSet):
    """Breaches of the board game's notes: seen by the server, or alleged by a player."""

    queryset = models.Violation.objects.all()
    serializer_class = BoardViolationSerializer
    filterset_fields = ("session", "withdrawn", "motion", "note", "offender", "accuser")


class VoteViewSet(PlayRecordViewSet):
    """The board game's ballots, once their vote has closed."""

    queryset = models.Vote.objects.all()
    serializer_class = BoardVoteRecordSerializer
    filterset_fields = ("session", "withdrawn", "verdict", "member", "choice")


class FinishViewSet(PlayRecordViewSet):
    """How a race ended for each of its seats. They are written when it is scored."""

    queryset = models.Finish.objects.all()
    serializer_class = BoardFinishSerializer
    filterset_fields = ("session", "withdrawn", "member", "character", "won")
