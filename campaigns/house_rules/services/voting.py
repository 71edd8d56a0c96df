"""Opening, casting and closing votes. Every change holds the campaign's lock, so a vote is tallied once."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, cast
from uuid import UUID

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from campaigns import access, hooks
from campaigns.house_rules.models import (
    Choice,
    Deed,
    HouseEvent,
    HouseProposal,
    HousePunishment,
    HouseRule,
    HouseVote,
    ProposalKind,
    ProposalStatus,
    RuleStatus,
)
from campaigns.jobs.due import due_task
from campaigns.jobs.uptime import logging_failure
from campaigns.kernel.ballot import Ballot, Vote
from campaigns.kernel.fields import check_text
from campaigns.kernel.refusal import Conflict, Forbidden, Refusal
from campaigns.kernel.table.downtime import Gap
from campaigns.locks import lock_campaign
from campaigns.models import Campaign, Due, Member, Role
from campaigns.play.world import deferred, now, real_dice

SHORTEST, USUAL, LONGEST = 60, 3 * 86_400, 30 * 86_400
"""How many seconds a vote may stay open."""
BY_POST = 3600
"""A shorter vote is for people who are at the table now."""
LONGEST_DELAY = 30 * 86_400
"""A vote has no way to skip anybody, so it waits only this long for those who are away."""
MOST_REWRITES = 3


@contextmanager
def locked(rule: HouseRule, *others: Model) -> Iterator[None]:
    """Takes the campaign's lock and reloads these rows, so that nobody else changes the rule book."""
    with transaction.atomic():
        lock_campaign(rule.campaign_id)
        for row in (rule, *others):
            row.refresh_from_db(fields=[each.name for each in row._meta.fields if not each.is_relation])
        yield


def note(rule: HouseRule, deed: Deed, member: Member | None, words: str = "", **about: Any) -> None:
    HouseEvent.objects.create(rule=rule, deed=deed, member=member, words=words, **about)


def voters_in(campaign: Campaign | UUID) -> QuerySet[Member]:
    """The current players, so that a newcomer may vote and nobody waits for someone who has left."""
    # An active member with no account came in an import, and has yet to claim their place.
    present = Member.objects.filter(campaign=campaign, active=True, is_bot=False)
    return present.exclude(role=Role.SPECTATOR)


def open_proposals(campaign: Campaign | UUID) -> QuerySet[HouseProposal]:
    return HouseProposal.objects.filter(rule__campaign=campaign, status=ProposalStatus.OPEN)


def open_vote(proposal: HouseProposal, by: Member | None, wiped: Collection[int] = ()) -> HouseProposal:
    """`by` is None for a proposal that the server makes in its author's name."""
    proposal.deadline = _deadline(proposal, now().timestamp() + proposal.seconds)
    proposal.save()
    close_at_deadline.plan(proposal.pk, proposal.deadline)
    deed = Deed.REWRITTEN if proposal.draft > 1 else Deed.PROPOSED
    note(proposal.rule, deed, by or proposal.author, proposal.words, proposal=proposal)
    hooks.house_vote_opened.send(None, proposal=proposal, by=by, wiped=wiped)
    return proposal


def _deadline(proposal: HouseProposal, asked: float) -> datetime:
    """It moves past each voter's time off once. Across time zones there may be no hour that suits all."""
    moment = asked
    if proposal.seconds >= BY_POST:
        for voter in voters_in(proposal.rule.campaign_id).select_related("user"):
            if (later := deferred(voter, moment)) <= asked + LONGEST_DELAY:
                moment = later
    return datetime.fromtimestamp(moment, UTC)


def vote(member: Member, proposal: HouseProposal, choice: Vote, draft: int | None = None) -> None:
    """`draft` names the wording that the voter read. Sending the same vote again does nothing."""
    access.require(member, Role.PLAYER)
    access.require_person(member)
    with locked(proposal.rule, proposal):
        if draft not in (None, proposal.draft):
            raise Conflict(
                "rewritten", "This was rewritten before your vote arrived. Read it, and vote again."
            )
        if HouseVote.objects.filter(proposal=proposal, member=member, choice=choice).exists():
            return
        require_open(proposal)
        ballot = _ballot(proposal).cast(member.pk, choice)
        HouseVote.objects.create(proposal=proposal, member=member, choice=choice)
        proposal.save(update_fields=["updated_at"])
        if not ballot.pending:
            _close(proposal, ballot)


def rewrite(member: Member, proposal: HouseProposal, words: Any) -> None:
    _require_author(member, proposal)
    with locked(proposal.rule, proposal):
        require_open(proposal)
        if (words := check_text("words", words)) == proposal.words:
            return
        if proposal.draft > MOST_REWRITES:
            raise Refusal("no_more_rewrites", f"A proposal can be rewritten {MOST_REWRITES} times at most.")
        proposal.words, proposal.draft = words, proposal.draft + 1
        wiped = set(HouseVote.objects.filter(proposal=proposal).values_list("member", flat=True))
        proposal.votes.all().delete()
        if proposal.kind == ProposalKind.ENACT:
            proposal.rule.words = words
            proposal.rule.save(update_fields=["words", "updated_at"])
        open_vote(proposal, member, wiped)


def withdraw(member: Member, proposal: HouseProposal) -> None:
    _require_author(member, proposal)
    with locked(proposal.rule, proposal):
        if proposal.status == ProposalStatus.WITHDRAWN:
            return
        require_open(proposal)
        _drop(proposal, member)


def _drop(proposal: HouseProposal, by: Member | None) -> None:
    """`by` is None when the repeal of its rule leaves nothing to vote on."""
    # Its votes were cast in secret, and there will be no tally to show them in.
    proposal.votes.all().delete()
    _finish(proposal, ProposalStatus.WITHDRAWN, by)


def _require_author(member: Member, proposal: HouseProposal) -> None:
    access.require(member, Role.PLAYER)
    if proposal.author_id != member.pk and not member.is_owner:
        raise Forbidden("Only its author or an owner can change a proposal.", "authors_only")


def require_open(proposal: HouseProposal) -> None:
    if not proposal.is_open or proposal.deadline <= now():
        raise Conflict("vote_closed", "This vote has closed.")


def _ballot(proposal: HouseProposal) -> Ballot:
    votes = cast(
        dict[int, Vote], dict(HouseVote.objects.filter(proposal=proposal).values_list("member", "choice"))
    )
    voters = {*votes, *voters_in(proposal.rule.campaign_id).values_list("pk", flat=True)}
    return Ballot(tuple(sorted(voters)), votes)


def _close(proposal: HouseProposal, ballot: Ballot) -> None:
    rule = proposal.rule
    if rule.status != RuleStatus.REPEALED:
        _tally(proposal, ballot)
    # An older database or archive may hold a vote that outlived its rule, so this may be the proposal itself.
    if rule.status == RuleStatus.REPEALED:
        for moot in rule.proposals.filter(status=ProposalStatus.OPEN):
            _drop(moot, None)
        proposal.refresh_from_db(fields=["status", "closed_at"])


def _tally(proposal: HouseProposal, ballot: Ballot) -> None:
    tally = ballot.tally(real_dice())
    HouseVote.objects.bulk_create(
        HouseVote(proposal=proposal, member_id=silent, choice=Choice.ABSENT) for silent in ballot.pending
    )
    proposal.die = tally.die
    _finish(proposal, ProposalStatus.PASSED if tally.passed else ProposalStatus.FAILED)


def _finish(proposal: HouseProposal, status: ProposalStatus, by: Member | None = None) -> None:
    rule = proposal.rule
    proposal.status, proposal.closed_at = status, now()
    proposal.save()
    close_at_deadline.cancel(proposal.pk)
    note(rule, Deed(status.value), by, proposal.words, proposal=proposal)
    match proposal.kind, status:
        case ProposalKind.ENACT | ProposalKind.AMEND, ProposalStatus.PASSED:
            rule.status, rule.words = RuleStatus.IN_FORCE, proposal.words
        case ProposalKind.ENACT, _:
            rule.status = RuleStatus.REJECTED if status == ProposalStatus.FAILED else RuleStatus.WITHDRAWN
        case ProposalKind.REPEAL, ProposalStatus.PASSED:
            rule.status = RuleStatus.REPEALED
        case ProposalKind.PUNISH, ProposalStatus.PASSED:
            assert proposal.violation
            rule.punishment = proposal.words
            HousePunishment.objects.create(rule=rule, violation=proposal.violation, words=proposal.words)
            proposal.violation.save(update_fields=["updated_at"])
    rule.save()


@due_task("house-vote", deadline=True)
def close_at_deadline(due: Due) -> None:
    if proposal := HouseProposal.objects.filter(pk=int(due.name)).select_related("rule").first():
        with locked(proposal.rule, proposal):
            if proposal.is_open and proposal.deadline <= now():
                _close(proposal, _ballot(proposal))
            elif proposal.is_open:
                close_at_deadline.plan(proposal.pk, proposal.deadline)


def move_deadlines(gap: Gap, **kwargs: Any) -> None:
    live_or_overdue = Q(seconds__lt=BY_POST) | Q(deadline__lte=datetime.fromtimestamp(gap.end, UTC))
    proposals = HouseProposal.objects.filter(live_or_overdue, status=ProposalStatus.OPEN)
    for proposal in proposals.select_related("rule"):
        with logging_failure(f"proposal {proposal.pk}"), locked(proposal.rule, proposal):
            was = proposal.deadline.timestamp()
            moved = gap.moved(was, was - proposal.seconds, live=proposal.seconds < BY_POST)
            if proposal.is_open and moved != was:
                proposal.deadline = _deadline(proposal, moved)
                proposal.save(update_fields=["deadline", "updated_at"])
                close_at_deadline.plan(proposal.pk, proposal.deadline)


def close_complete_votes(member: Member, **kwargs: Any) -> None:
    for proposal in open_proposals(member.campaign_id).select_related("rule"):
        with locked(proposal.rule, proposal):
            if proposal.is_open and not (ballot := _ballot(proposal)).pending:
                _close(proposal, ballot)


def plan_deadlines(campaign: Campaign) -> None:
    """For a campaign whose rows were imported without their due work."""
    for pk, deadline in open_proposals(campaign).values_list("pk", "deadline"):
        close_at_deadline.plan(pk, deadline)
