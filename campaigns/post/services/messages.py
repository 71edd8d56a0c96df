"""What a notice says. Mail and pushes pass through other servers, so they hold only what is public."""

from datetime import datetime
from textwrap import indent
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec
from django.utils import dateformat, timezone
from django.utils.text import Truncator

from campaigns.house_rules.models import HouseProposal, ProposalKind
from campaigns.house_rules.services import queries
from campaigns.kernel.direction import isolated
from campaigns.models import GameSession
from campaigns.people.services.links import absolute
from campaigns.play import history
from campaigns.play.game_cards import game_card
from campaigns.play.viewing import PUBLIC, Window
from campaigns.post.models import Evening, Kind, Notice, Nudge
from campaigns.post.services.awaited import wait_for
from campaigns.post.services.calendars import calendar_of
from campaigns.webhooks.models import Webhook

LATEST_EVENTS = 6


class Message(NamedTuple):
    subject: str
    summary: str
    url: str
    topic: str
    """On a device, a push takes the place of an older one with the same topic."""
    detail: str = ""
    calendar: bytes = b""


def message_for(notice: Notice, zone: ZoneInfo) -> Message | None:
    """None if what the notice was about has passed."""
    if notice.evening:
        return _of_evening(notice, notice.evening, zone)
    if notice.proposal:
        return _of_vote(notice, notice.proposal, zone)
    if notice.webhook:
        return _of_webhook(notice.webhook)
    assert notice.session
    return _of_wait(notice, notice.session, zone)


def _name(named: object) -> str:
    return isolated(str(named))


def _local(moment: datetime, zone: ZoneInfo) -> str:
    return dateformat.format(moment.astimezone(zone), "l j F, H:i T")


def _of_wait(notice: Notice, session: GameSession, zone: ZoneInfo) -> Message | None:
    if (wait := wait_for(notice.member, session)) is None:
        return None
    if notice.kind == Kind.REMINDER:
        if wait.deadline != notice.moment:
            return None
        lead = "Your time is running out"
    elif wait.since > notice.moment or wait.moved_after(notice.moment):
        return None
    elif notice.kind == Kind.NUDGE:
        nudge = Nudge.objects.filter(session=session, member=notice.member, at=notice.moment).first()
        lead = f"A nudge from {_name(nudge.sender) if nudge else 'a friend'}"
    else:
        lead = "Your turn"
    game = game_card(session.game).title
    within = f", within {_name(session.parent)}" if session.parent else ""
    summary = f"{game} ({_name(session)}{within}) is waiting for you."
    if wait.deadline:
        summary += f" Play goes on without you after {_local(wait.deadline, zone)}."
    url = absolute(session.get_absolute_url())
    subject = f"{lead}: {game} in {_name(session.campaign)}"
    return Message(subject, summary, url, session.pk.hex, _lately(session))


def _lately(session: GameSession) -> str:
    steps = history.page_of(session.pk, PUBLIC.sees, 0, session.seq, backwards=True, size=LATEST_EVENTS).steps
    events = msgspec.json.decode(Window(session).events(steps, PUBLIC))
    lines = [Truncator(each["text"]).chars(300) for each in events if each["text"] and not each["withdrawn"]]
    return "\n".join(["Lately at the table:", *(f"  {line}" for line in lines[-LATEST_EVENTS:])])


def _of_evening(notice: Notice, evening: Evening, zone: ZoneInfo) -> Message | None:
    others = notice.member.notices.filter(evening=evening).exclude(moment=notice.moment)
    told = others.filter(sent_at__isnull=False).exists()
    if others.filter(moment__gt=notice.moment).exists() or evening.ends_at < timezone.now():
        return None
    when = _local(evening.starts_at, zone)
    if evening.called_off:
        lead, summary = "Called off", f"{_name(evening)} on {when} is off."
    else:
        lead = "New plan" if told else "Next evening"
        if notice.moment == evening.reminder_at:
            lead = "Coming up"
        summary = f"{_name(evening)}: {when}{evening.place and f', {_name(evening.place)}'}. Are you coming?"
    summary += _other_weeks(evening)
    subject, url = f"{lead}: {_name(evening.campaign)}, {when}", absolute(evening.get_absolute_url())
    return Message(subject, summary, url, evening.pk.hex, evening.note, calendar_of(evening))


def _other_weeks(evening: Evening) -> str:
    if (series := evening.series) is None:
        return ""
    if not evening.weekly:
        return " It will not repeat after that." if series.weeks == evening.week + 1 else ""
    usual = series.usual(evening.week)
    if evening.called_off or (evening.starts_at, evening.place) != (usual["starts_at"], usual["place"]):
        return " The other weeks are as usual."
    return " It is the same every week."


def _of_webhook(webhook: Webhook) -> Message | None:
    if not webhook.off_reason:
        return None
    subject = f"A webhook was turned off: {_name(webhook)} in {_name(webhook.campaign)}"
    summary = f"{_name(webhook)} gets no more events until an owner turns it on again. {webhook.off_reason}"
    return Message(subject, summary, absolute(webhook.get_absolute_url()), f"webhook-{webhook.pk}")


def _of_vote(notice: Notice, proposal: HouseProposal, zone: ZoneInfo) -> Message | None:
    voter, rule = notice.member, proposal.rule
    if not (proposal.is_open and voter.plays) or proposal.deadline <= timezone.now():
        return None
    if proposal.votes.filter(member=voter).exists():
        return None
    again = voter.notices.filter(proposal=proposal, moment__lt=notice.moment).exists()
    summary = f"{_name(proposal.author)} proposes {queries.subject(proposal)}"
    summary += f", in new words (draft {proposal.draft})." if proposal.draft > 1 else "."
    summary += f" The vote closes on {_local(proposal.deadline, zone)}."
    subject = f"{'Vote again' if again else 'Your vote'}: house rule {rule.number} in {_name(rule.campaign)}"
    passages = _passages(proposal).items()
    detail = "\n\n".join(f"{title}:\n{indent(words, '  ')}" for title, words in passages if words)
    return Message(subject, summary, absolute(proposal.get_absolute_url()), f"vote-{proposal.pk}", detail)


def _passages(proposal: HouseProposal) -> dict[str, str]:
    if proposal.kind == ProposalKind.ENACT:
        return {"From now on": proposal.shown}
    rule = {"The rule": proposal.rule.shown}
    if proposal.violation:
        return rule | {"What happened": proposal.violation.shown, "The punishment": proposal.shown}
    return rule | {"The new wording" if proposal.kind == ProposalKind.AMEND else "Why": proposal.shown}
