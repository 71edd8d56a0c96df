"""The rule book's pages, and its panels on the front and home pages."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.db.models import Exists, F, Model, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaigns import access
from campaigns.house_rules.models import (
    Choice,
    HouseProposal,
    HousePunishment,
    HouseRemark,
    HouseRule,
    ProposalStatus,
    RuleStatus,
)
from campaigns.house_rules.services import queries, voting
from campaigns.house_rules.services.rules import (
    MOST_OPEN_VOTES,
    hide_remark,
    hide_rule,
    mark_served,
    propose_change,
    propose_punishment,
    propose_rule,
    remark,
    report_violation,
)
from campaigns.kernel import limits
from campaigns.kernel.refusal import Conflict, Forbidden, Malformed, Refusal, Unseen, or_404
from campaigns.models import Member, Role, User
from campaigns.play.viewing import read_number
from campaigns.web.edit_forms import EditForm
from campaigns.web.forms import Paragraph, as_typed
from campaigns.web.guards import campaign_page
from campaigns.web.rendering import page_of

M = TypeVar("M", bound=Model)
DURATIONS = {600: "10 minutes", 86_400: "A day", voting.USUAL: "Three days", 7 * 86_400: "A week"}


class RewriteForm(EditForm, forms.Form):
    words = Paragraph()

    def __init__(self, data: QueryDict | None, proposal: HouseProposal) -> None:
        super().__init__(data, initial={"words": proposal.shown})


def _seconds(form: QueryDict) -> int:
    seconds = read_number(form, "seconds")
    return seconds if seconds in DURATIONS else voting.USUAL


def _words(form: QueryDict) -> str:
    return as_typed(form.get("words", ""))


def _one(rows: QuerySet[M], form: QueryDict, name: str) -> M:
    return or_404(rows.filter(pk=read_number(form, name)).first())


def _page(
    request: HttpRequest, me: Member, name: str, act: Callable[[], str], context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """`act` carries out a posted form and says where to go. If it is refused, what was typed comes back."""
    refusal = None
    if request.method == "POST":
        access.require(me, Role.PLAYER)
        try:
            return redirect(act())
        except (Forbidden, Unseen):
            raise
        except Refusal as error:
            refusal = error
    common = {
        "refusal": refusal and refusal.message,
        "typed": _words(request.POST),
        "durations": DURATIONS,
        "longest": limits.TEXT,
    }
    return render(
        request, f"house_rules/{name}.html", common | context(), status=refusal.status if refusal else 200
    )


def _for_voter(rows: QuerySet[HouseProposal] | list[HouseProposal], me: Member) -> list[dict[str, Any]]:
    """All that a template gets of sealed votes is the reader's own, and who is still to vote."""
    players = list(voting.voters_in(me.campaign_id)) if rows else []
    shown = []
    for proposal in rows:
        votes = {vote.member: vote.choice for vote in proposal.votes.all()}
        sides = [(each.label, [who for who in votes if votes[who] == each]) for each in Choice]
        shown.append(
            {
                "proposal": proposal,
                "subject": queries.subject(proposal),
                "mine": votes.get(me),
                "awaited": [each for each in players if each not in votes],
                "sides": sides if proposal.tally else None,
                "rewrite": RewriteForm(None, proposal),
                "rewrites_left": voting.MOST_REWRITES + 1 - proposal.draft,
            }
        )
    return shown


def _open_votes(me: Member) -> list[dict[str, Any]]:
    rows = queries.proposals().filter(rule__campaign=me.campaign_id, status=ProposalStatus.OPEN)
    return _for_voter(rows.order_by("deadline"), me)


@campaign_page()
def rule_book(request: HttpRequest, me: Member) -> HttpResponse:
    def propose() -> str:
        return propose_rule(me, _words(request.POST), _seconds(request.POST)).get_absolute_url()

    def context() -> dict[str, Any]:
        rules = me.campaign.house_rules.filter(status=RuleStatus.IN_FORCE).select_related("author")
        owed = HousePunishment.objects.filter(rule__campaign=me.campaign, served_at=None)
        return {
            "votes": _open_votes(me),
            "page": page_of(request, rules.order_by("number"), 100),
            "owed": owed.select_related("rule", "violation__offender").order_by("-pk")[:20],
        }

    return _page(request, me, "book", propose, context)


@campaign_page()
def history(request: HttpRequest, me: Member) -> HttpResponse:
    page = page_of(request, queries.history().filter(rule__campaign=me.campaign).order_by("-pk"), 50)
    lines = [(event, queries.sentence(event)) for event in page]
    return render(request, "house_rules/history.html", {"page": page, "lines": lines})


@campaign_page()
def rule_page(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    rule = or_404(me.campaign.house_rules.filter(number=number).select_related("author", "session").first())

    def context() -> dict[str, Any]:
        debate = Prefetch("remarks", HouseRemark.objects.select_related("author", "rule").order_by("pk"))
        proposals = (
            queries.proposals().filter(rule=rule).select_related("violation__rule").prefetch_related(debate)
        )
        page = page_of(request, proposals.order_by(F("closed_at").desc(nulls_first=True), "-pk"), 10)
        pending = voting.open_proposals(me.campaign).filter(rule=rule)
        cases = rule.violations.select_related("accuser", "offender", "punishment__rule")
        cases = cases.annotate(at_vote=Exists(pending.filter(violation=OuterRef("pk"))))
        return {
            "rule": rule,
            # A form with no action would keep the page's #fragment, and scroll past what the reply says.
            "here": rule.get_absolute_url(),
            "page": page,
            "votes": _for_voter(list(page), me),
            "cases": cases.order_by("-pk")[:50],
            "changing": pending.filter(violation=None).exists(),
            "players": voting.voters_in(me.campaign),
            "may_act": me.plays and rule.status == RuleStatus.IN_FORCE,
        }

    return _page(request, me, "rule", lambda: _act(request, me, rule), context)


def _rewrite(me: Member, proposal: HouseProposal, data: QueryDict) -> None:
    form = RewriteForm(data, proposal)
    if not form.is_valid() and form.clashes:
        raise Conflict("rewritten", "It was rewritten while you had it open. Its new wording is below.")
    voting.rewrite(me, proposal, form.cleaned_data.get("words", _words(data)))


def _act(request: HttpRequest, me: Member, rule: HouseRule) -> str:
    form = request.POST
    words, here = _words(form), rule.get_absolute_url()
    proposals = rule.proposals.all()
    match do := form.get("do", ""):
        case "yea" | "nay" | "absent":
            voting.vote(me, _one(proposals, form, "proposal"), do, read_number(form, "draft"))
            messages.success(request, "Your vote is in.")
        case "remark":
            said = remark(me, _one(proposals, form, "proposal"), words)
            return f"{here}#remark-{said.pk}"
        case "rewrite":
            _rewrite(me, _one(proposals, form, "proposal"), form)
        case "withdraw":
            voting.withdraw(me, _one(proposals, form, "proposal"))
        case "amend" | "repeal":
            propose_change(me, rule, do, words.strip(), _seconds(form))
        case "accuse":
            report_violation(me, rule, read_number(form, "offender") or 0, words)
            return f"{here}#violations"
        case "punish":
            propose_punishment(me, _one(rule.violations.all(), form, "violation"), words, _seconds(form))
        case "serve":
            mark_served(me, _one(HousePunishment.objects.filter(rule=rule), form, "punishment"))
        case "hide" | "show":
            hide_rule(me, rule, do == "hide")
        case "hide_remark" | "show_remark":
            hide_remark(me, _one(HouseRemark.objects.filter(rule=rule), form, "remark"), do == "hide_remark")
        case _:
            raise Malformed("That form did not say what to do. Try its button again.")
    return here


def front_panel(me: Member) -> dict[str, Any] | None:
    return {"votes": votes} if (votes := _open_votes(me)) else None


def home_panel(user: User) -> dict[str, Any] | None:
    mine = access.memberships(access.Actor(user)).exclude(role=Role.SPECTATOR)
    rows = HouseProposal.objects.filter(
        rule__campaign__in=mine.values("campaign"), status=ProposalStatus.OPEN
    )
    rows = rows.exclude(votes__member__user=user).select_related(
        "rule__campaign", "author", "violation__offender"
    )
    votes = [
        {"proposal": each, "subject": queries.subject(each), "campaign": each.rule.campaign}
        for each in rows.order_by("deadline")[:MOST_OPEN_VOTES]
    ]
    return {"votes": votes} if votes else None
