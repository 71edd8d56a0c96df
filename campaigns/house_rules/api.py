"""The rule book over REST, under `house-rules/`."""

from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.house_rules import serializers
from campaigns.house_rules.models import (
    HouseProposal,
    HousePunishment,
    HouseRemark,
    HouseRule,
    HouseViolation,
    ProposalStatus,
)
from campaigns.house_rules.services import queries, rules, voting
from campaigns.kernel.reading import read_as
from campaigns.kernel.refusal import Malformed, or_404
from campaigns.models import Member
from campaigns.web.resources import InCampaign


class HouseRulesViewSet(InCampaign, viewsets.ReadOnlyModelViewSet[Any]):
    campaign_path = "rule__campaign"
    # Hiding a rule hides all that was written about it.
    updated_with: tuple[str, ...] = ("rule__updated_at",)
    write_scope = "play"

    def me(self, rule: HouseRule) -> Member:
        return access.membership(self.actor, rule.campaign_id)

    def named(self, model: type[Any], pk: int | None) -> Any:
        """A row that the body names. Follow it with `me`, which turns outsiders away."""
        return or_404(model.objects.filter(pk=pk).first())

    def hiding(self) -> bool:
        self.actor.needs("manage")
        return read_as(serializers.HouseHiding, self.request.data).hidden

    def show(self, row: Any, status: int = 200) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=row.pk)).data, status)


class RuleViewSet(HouseRulesViewSet):
    """The campaign's own rules, with those that are proposed, rejected or repealed."""

    queryset = HouseRule.objects.select_related("author").prefetch_related(
        Prefetch("proposals", HouseProposal.objects.filter(status=ProposalStatus.OPEN), "open_proposals")
    )
    serializer_class = serializers.HouseRuleSerializer
    campaign_path = "campaign"
    updated_with = ()
    filterset_fields = ("status", "session")

    @extend_schema(request=serializers.NewHouseRule, responses={201: serializer_class})
    def create(self, request: Request) -> Response:
        """Propose a rule. `open_proposals` names its vote."""
        asked = read_as(serializers.NewHouseRule, request.data)
        member = access.membership(self.actor, asked.campaign)
        return self.show(rules.propose_rule(member, asked.words, asked.seconds).rule, 201)

    @extend_schema(request=serializers.HouseHiding)
    def partial_update(self, request: Request, pk: str) -> Response:
        """As an owner, hide a rule with all that was written about it, or show it again."""
        rule = self.get_object()
        rules.hide_rule(self.me(rule), rule, self.hiding())
        return self.show(rule)


class ProposalViewSet(HouseRulesViewSet):
    """Votes on house rules. Ballots are sealed until everyone has voted or the deadline comes."""

    queryset = queries.proposals()
    serializer_class = serializers.HouseProposalSerializer
    filterset_fields = ("rule", "kind", "status", "violation")

    @extend_schema(request=serializers.NewHouseProposal, responses={201: serializer_class})
    def create(self, request: Request) -> Response:
        """Propose an amendment, a repeal or a punishment."""
        asked = read_as(serializers.NewHouseProposal, request.data)
        if asked.kind == "punish" and asked.violation:
            case = self.named(HouseViolation, asked.violation)
            made = rules.propose_punishment(self.me(case.rule), case, asked.words, asked.seconds)
        elif asked.kind != "punish" and asked.rule:
            rule = self.named(HouseRule, asked.rule)
            made = rules.propose_change(self.me(rule), rule, asked.kind, asked.words, asked.seconds)
        else:
            raise Malformed("`amend` and `repeal` need a `rule`, and `punish` needs a `violation`.")
        return self.show(made, 201)

    @extend_schema(request=serializers.HouseRewriting)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rewrite it, as its author or an owner. That wipes its votes and starts its clock again."""
        proposal, asked = self.get_object(), read_as(serializers.HouseRewriting, request.data)
        voting.rewrite(self.me(proposal.rule), proposal, asked.words)
        return self.show(proposal)

    @extend_schema(request=serializers.NewHouseVote)
    @action(["post"], detail=True)
    def vote(self, request: Request, pk: str) -> Response:
        """Cast your one vote. Sending it again does nothing."""
        proposal, asked = self.get_object(), read_as(serializers.NewHouseVote, request.data)
        voting.vote(self.me(proposal.rule), proposal, asked.vote, asked.draft)
        return self.show(proposal)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def withdraw(self, request: Request, pk: str) -> Response:
        """As its author or an owner."""
        proposal = self.get_object()
        voting.withdraw(self.me(proposal.rule), proposal)
        return self.show(proposal)


class RemarkViewSet(HouseRulesViewSet):
    """The debates on proposals."""

    queryset = HouseRemark.objects.select_related("rule", "author")
    serializer_class = serializers.HouseRemarkSerializer
    filterset_fields = ("rule", "proposal")

    @extend_schema(request=serializers.NewHouseRemark, responses={201: serializer_class})
    def create(self, request: Request) -> Response:
        asked = read_as(serializers.NewHouseRemark, request.data)
        proposal = self.named(HouseProposal, asked.proposal)
        return self.show(rules.remark(self.me(proposal.rule), proposal, asked.words), 201)

    @extend_schema(request=serializers.HouseHiding)
    def partial_update(self, request: Request, pk: str) -> Response:
        """As an owner, hide a remark or show it again."""
        said = self.get_object()
        rules.hide_remark(self.me(said.rule), said, self.hiding())
        return self.show(said)


class ViolationViewSet(HouseRulesViewSet):
    """Who is said to have broken which house rule."""

    queryset = HouseViolation.objects.select_related("rule", "accuser", "offender")
    serializer_class = serializers.HouseViolationSerializer
    filterset_fields = ("rule",)

    @extend_schema(request=serializers.NewHouseViolation, responses={201: serializer_class})
    def create(self, request: Request) -> Response:
        asked = read_as(serializers.NewHouseViolation, request.data)
        rule = self.named(HouseRule, asked.rule)
        return self.show(rules.report_violation(self.me(rule), rule, asked.offender, asked.words), 201)


class PunishmentViewSet(HouseRulesViewSet):
    """The punishments that were passed for breaking house rules."""

    queryset = HousePunishment.objects.select_related("rule", "violation__offender")
    serializer_class = serializers.HousePunishmentSerializer
    filterset_fields = ("rule", "violation")

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def serve(self, request: Request, pk: str) -> Response:
        """Record that it has been served."""
        punishment = self.get_object()
        rules.mark_served(self.me(punishment.rule), punishment)
        return self.show(punishment)


class HistoryViewSet(HouseRulesViewSet):
    """All that has happened to the house rules, oldest first."""

    queryset = queries.history()
    serializer_class = serializers.HouseEventSerializer
    updated_with = (
        *HouseRulesViewSet.updated_with,
        "member__renamed_at",
        "violation__offender__renamed_at",
        "proposal__violation__offender__renamed_at",
    )
    filterset_fields = ("rule", "deed")
