"""What members do with the rule book besides voting: propose, debate, accuse, serve and hide."""

from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from campaigns import access
from campaigns.house_rules.models import (
    Deed,
    HouseProposal,
    HousePunishment,
    HouseRemark,
    HouseRule,
    HouseViolation,
    ProposalKind,
    ProposalStatus,
    RuleStatus,
)
from campaigns.house_rules.services import voting
from campaigns.house_rules.services.voting import USUAL, locked, note
from campaigns.kernel.fields import check_text
from campaigns.kernel.refusal import Conflict, Malformed, Refusal
from campaigns.kernel.table.events import TableHidden
from campaigns.locks import lock_campaign
from campaigns.models import Member, Role, Text
from campaigns.play.pipeline import Sitting
from campaigns.play.wording import shown

MOST_OPEN_VOTES = 30
MOST_REMARKS = 200


@transaction.atomic
def propose_rule(member: Member, words: Any, seconds: int = USUAL) -> HouseProposal:
    access.require(member, Role.PLAYER)
    words = check_text("words", words)
    lock_campaign(member.campaign_id)
    _require_room(member)
    return voting.open_vote(_new_rule(member, words, seconds), member)


@transaction.atomic
def propose_from_play(text: Text) -> None:
    """Put a line of a session to the vote. Call it at scoring, when the line can no longer be undone."""
    if text.author and text.public and not (text.hidden or text.withdrawn):
        lock_campaign(text.author.campaign_id)
        words = shown(text.words, hidden=False)
        proposal = _new_rule(text.author, words, USUAL, session_id=text.session_id, text_number=text.number)
        voting.open_vote(proposal, None)


def _new_rule(author: Member, words: str, seconds: int, **origin: Any) -> HouseProposal:
    rules = HouseRule.objects.filter(campaign=author.campaign_id)
    number = rules.aggregate(last=Max("number", default=0))["last"] + 1
    rule = rules.create(campaign_id=author.campaign_id, number=number, author=author, words=words, **origin)
    return HouseProposal(rule=rule, kind=ProposalKind.ENACT, author=author, words=words, seconds=seconds)


def propose_change(
    member: Member, rule: HouseRule, kind: str, words: Any, seconds: int = USUAL
) -> HouseProposal:
    """An amendment, with the rule's new words; or a repeal, with a reason or none."""
    access.require(member, Role.PLAYER)
    words = "" if kind == ProposalKind.REPEAL and not words else check_text("words", words)
    with locked(rule):
        _require_in_force(rule)
        _require_room(member)
        if voting.open_proposals(rule.campaign_id).filter(rule=rule, violation=None).exists():
            raise Conflict("vote_open", "A change to this rule is being voted on. Wait for its result.")
        if kind == ProposalKind.AMEND and words == rule.words:
            raise Refusal("no_change", "The rule says that already. Change its words to amend it.")
        proposal = HouseProposal(rule=rule, kind=kind, author=member, words=words, seconds=seconds)
        return voting.open_vote(proposal, member)


def report_violation(member: Member, rule: HouseRule, offender: int, words: Any) -> HouseViolation:
    access.require(member, Role.PLAYER)
    accused = voting.voters_in(rule.campaign_id).filter(number=offender).first()
    if accused is None:
        raise Malformed("`offender` must be the number of one of the campaign's players.", "no_such_player")
    words = check_text("words", words)
    with locked(rule):
        _require_in_force(rule)
        violation = HouseViolation.objects.create(rule=rule, accuser=member, offender=accused, words=words)
        note(rule, Deed.VIOLATED, member, words, violation=violation)
    return violation


def propose_punishment(
    member: Member, violation: HouseViolation, words: Any, seconds: int = USUAL
) -> HouseProposal:
    """Any player may, so that no case waits for the rule's author. With no words, it is the rule's usual."""
    access.require(member, Role.PLAYER)
    with locked(rule := violation.rule):
        _require_in_force(rule)
        _require_room(member)
        if violation.proposals.filter(status__in=[ProposalStatus.OPEN, ProposalStatus.PASSED]).exists():
            raise Conflict("punished_already", "This has a punishment already, or one is being voted on.")
        proposal = HouseProposal(
            rule=rule,
            kind=ProposalKind.PUNISH,
            author=member,
            violation=violation,
            words=check_text("words", words or rule.punishment),
            seconds=seconds,
        )
        return voting.open_vote(proposal, member)


def mark_served(member: Member, punishment: HousePunishment) -> None:
    access.require(member, Role.PLAYER)
    with locked(punishment.rule, punishment):
        if punishment.served_at is None:
            punishment.served_at = timezone.now()
            punishment.save()
            note(punishment.rule, Deed.SERVED, member, punishment.words, violation=punishment.violation)


def remark(member: Member, proposal: HouseProposal, words: Any) -> HouseRemark:
    access.require(member, Role.PLAYER)
    words = check_text("words", words)
    with locked(proposal.rule, proposal):
        voting.require_open(proposal)
        if proposal.remarks.count() >= MOST_REMARKS:
            raise Refusal("debate_full", f"A debate may have {MOST_REMARKS} remarks. It is time to vote.")
        return HouseRemark.objects.create(rule=proposal.rule, proposal=proposal, author=member, words=words)


def hide_remark(member: Member, said: HouseRemark, hidden: bool) -> None:
    access.require(member, Role.OWNER)
    said.hidden = hidden
    said.save(update_fields=["hidden", "updated_at"])


def hide_rule(member: Member, rule: HouseRule, hidden: bool) -> None:
    access.require(member, Role.OWNER)
    with locked(rule):
        if rule.hidden != hidden:
            rule.hidden = hidden
            rule.save(update_fields=["hidden", "updated_at"])
            note(rule, Deed.HIDDEN if hidden else Deed.SHOWN, member)


def follow_hidden_lines(opened: Sitting, **kwargs: Any) -> None:
    """A rule that came from a line of play must not go on showing a line that an owner has hidden."""
    for step in opened.steps:
        for event in step.logged.events:
            if event.type == "table.hidden":
                what = msgspec.json.decode(event.data, type=TableHidden)
                rules = HouseRule.objects.filter(session=opened.session, text_number=what.text)
                rules.update(hidden=what.hidden, updated_at=timezone.now())


def _require_in_force(rule: HouseRule) -> None:
    if rule.status != RuleStatus.IN_FORCE:
        raise Conflict("not_in_force", "This rule is not in force.")


def _require_room(member: Member) -> None:
    if voting.open_proposals(member.campaign_id).count() >= MOST_OPEN_VOTES:
        raise Refusal(
            "too_many_votes", f"{MOST_OPEN_VOTES} votes are open, which is the limit. Settle one first."
        )
