from django.db import models

from campaigns.kernel import limits
from campaigns.kernel.ballot import Tally
from campaigns.models import Campaign, GameSession, Member
from campaigns.models.searchable import Searchable

HIDDEN = "(hidden by an owner)"


class RuleStatus(models.TextChoices):
    PROPOSED = "proposed"
    IN_FORCE = "in_force", "In force"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    REPEALED = "repealed"


class HouseRule(Searchable):
    """A rule has its row and its number from the moment that it is proposed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="house_rules")
    number = models.PositiveIntegerField(help_text="Its place in the campaign, from 1.")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    words = models.TextField(max_length=limits.TEXT)
    status = models.CharField(max_length=10, choices=RuleStatus, default=RuleStatus.PROPOSED)
    punishment = models.TextField(blank=True, help_text="The latest that was passed for breaking it.")
    hidden = models.BooleanField(default=False, help_text="By an owner, with all that was written about it.")
    session = models.ForeignKey(
        GameSession, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Where it came up."
    )
    text_number = models.PositiveIntegerField(null=True, blank=True, help_text="Its text in that session.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="house_rule_number_once")]

    def __str__(self) -> str:
        return f"House rule {self.number}"

    def get_absolute_url(self) -> str:
        return f"/campaigns/{self.campaign_id}/house-rules/{self.number}/"

    def veil(self, words: str) -> str:
        return HIDDEN if self.hidden and words else words

    @property
    def shown(self) -> str:
        return self.veil(self.words)

    @property
    def shown_punishment(self) -> str:
        return self.veil(self.punishment)


class AboutRule(models.Model):
    """Something that a member wrote or did about a rule."""

    rule = models.ForeignKey(HouseRule, models.CASCADE, related_name="+")
    words = models.TextField(max_length=limits.TEXT, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        abstract = True

    @property
    def shown(self) -> str:
        return self.rule.veil(self.words)


class HouseViolation(AboutRule):
    rule = models.ForeignKey(HouseRule, models.CASCADE, related_name="violations")
    accuser = models.ForeignKey(Member, models.CASCADE, related_name="+")
    offender = models.ForeignKey(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Violation {self.pk}"


class ProposalKind(models.TextChoices):
    ENACT = "enact", "New rule"
    AMEND = "amend", "Amendment"
    REPEAL = "repeal", "Repeal"
    PUNISH = "punish", "Punishment"


class ProposalStatus(models.TextChoices):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"
    WITHDRAWN = "withdrawn"


class HouseProposal(AboutRule):
    """One vote of the campaign's players. For a repeal, `words` gives the reason."""

    rule = models.ForeignKey(HouseRule, models.CASCADE, related_name="proposals")
    kind = models.CharField(max_length=6, choices=ProposalKind)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    violation = models.ForeignKey(
        HouseViolation, models.CASCADE, null=True, blank=True, related_name="proposals"
    )
    status = models.CharField(max_length=10, choices=ProposalStatus, default=ProposalStatus.OPEN)
    draft = models.PositiveSmallIntegerField(default=1, help_text="Each rewriting makes the next.")
    seconds = models.PositiveIntegerField(help_text="How long each draft stays open.")
    deadline = models.DateTimeField()
    die = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Rolled on a tie. Even passes.")
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["rule"],
                condition=models.Q(status="open", violation__isnull=True),
                name="house_rule_one_open_vote",
            ),
            models.UniqueConstraint(
                fields=["violation"],
                condition=models.Q(status__in=["open", "passed"]),
                name="house_violation_punished_once",
            ),
        ]

    def __str__(self) -> str:
        return f"Proposal {self.pk}"

    def get_absolute_url(self) -> str:
        """The vote on a new rule is at the top of the rule's page, so its link needs no anchor."""
        page = self.rule.get_absolute_url()
        return page if self.kind == ProposalKind.ENACT else f"{page}#proposal-{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status == ProposalStatus.OPEN

    @property
    def tally(self) -> Tally | None:
        """None while the votes are sealed, and for a withdrawn proposal."""
        if self.status not in (ProposalStatus.PASSED, ProposalStatus.FAILED):
            return None
        yea, nay, absent = (
            tuple(vote.member.number for vote in self.votes.all() if vote.choice == each) for each in Choice
        )
        return Tally(yea, nay, absent, self.die, self.status == ProposalStatus.PASSED)


class Choice(models.TextChoices):
    YEA = "yea"
    NAY = "nay"
    ABSENT = "absent"


class HouseVote(models.Model):
    """Secret while its proposal is open, so it has no admin and no serializer."""

    proposal = models.ForeignKey(HouseProposal, models.CASCADE, related_name="votes")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    choice = models.CharField(max_length=6, choices=Choice)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "member"], name="house_vote_once")]

    def __str__(self) -> str:
        return f"A vote on proposal {self.proposal_id}"


class HouseRemark(AboutRule):
    """A line of the debate."""

    proposal = models.ForeignKey(HouseProposal, models.CASCADE, related_name="remarks")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    hidden = models.BooleanField(default=False, help_text="By an owner.")

    def __str__(self) -> str:
        return f"Remark {self.pk}"

    @property
    def shown(self) -> str:
        return HIDDEN if self.hidden else super().shown


class HousePunishment(AboutRule):
    violation = models.OneToOneField(HouseViolation, models.CASCADE, related_name="punishment")
    served_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Punishment {self.pk}"


class Deed(models.TextChoices):
    PROPOSED = "proposed"
    REWRITTEN = "rewritten"
    WITHDRAWN = "withdrawn"
    PASSED = "passed"
    FAILED = "failed"
    VIOLATED = "violated"
    SERVED = "served"
    HIDDEN = "hidden"
    SHOWN = "shown"


class HouseEvent(AboutRule):
    """A line of the rule book's history, with the words as they stood then."""

    rule = models.ForeignKey(HouseRule, models.CASCADE, related_name="history")
    deed = models.CharField(max_length=10, choices=Deed)
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    proposal = models.ForeignKey(HouseProposal, models.CASCADE, null=True, blank=True, related_name="+")
    violation = models.ForeignKey(HouseViolation, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.get_deed_display()} ({self.pk})"
