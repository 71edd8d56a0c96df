"""Notices that a house-rule vote is open."""

from collections.abc import Collection
from typing import Any

from django.utils import timezone

from campaigns.house_rules.models import HouseProposal
from campaigns.house_rules.services.voting import voters_in
from campaigns.models import Member
from campaigns.post.models import Kind, Notice
from campaigns.post.services.delivery import grace, tell


def call_voters(proposal: HouseProposal, by: Member | None, wiped: Collection[int], **kwargs: Any) -> None:
    """Each voter is called once, and again only if a rewriting has wiped their vote."""
    now = timezone.now()
    called = set(Notice.objects.filter(proposal=proposal).values_list("member", flat=True))
    for voter in voters_in(proposal.rule.campaign_id).select_related("user__preferences"):
        if voter != by and (voter.pk in wiped or voter.pk not in called):
            voter.notices.filter(proposal=proposal, sent_at=None).delete()
            tell(voter, Kind.VOTE, now, now + grace(), proposal=proposal)
