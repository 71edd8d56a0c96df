"""A table that is already running, for someone who wants to try a game before gathering friends."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from campaigns.access import Actor, memberships
from campaigns.first_steps.models import Practice
from campaigns.kernel.refusal import or_404
from campaigns.models import GameSession, Member, Role, Status, User
from campaigns.people.services.membership import found_campaign
from campaigns.play import timers
from campaigns.play.adapter import starting_options
from campaigns.play.pipeline import sitting
from campaigns.play.sessions import NewSession, open_session

CAMPAIGN_NAME = "The practice table"
CAMPAIGN_ABOUT = "Nothing here counts, unless you win. Rename it and invite friends, or start afresh."


@dataclass(frozen=True)
class Taster:
    """How one game is tried alone. Its app passes one to `offer`, in a module named `first_steps`."""

    game: str
    title: str
    """The session's, by which one that is under way is found again."""
    promise: str
    plan: Callable[[Member], NewSession]
    prepare: Callable[[GameSession], None] | None = None
    """Plays whatever comes before the newcomer's first move."""


TASTERS: dict[str, Taster] = {}


def offer(taster: Taster) -> None:
    TASTERS[taster.game] = taster


@transaction.atomic
def practice_table(actor: Actor, game: str) -> GameSession:
    """Their practice session of this game if it is still going, or else a new one that waits for them."""
    taster = or_404(TASTERS.get(game), "That game has no practice table.")
    me = _practising(actor)
    mine = me.campaign.sessions.filter(game=game, title=taster.title, seats__member=me)
    if under_way := mine.filter(status__in=[Status.PLAYING, Status.PAUSED]).order_by("number").last():
        return under_way
    asked = taster.plan(me)
    asked.title = taster.title
    session = open_session(me, asked)
    if taster.prepare:
        taster.prepare(session)
    with sitting(session.pk) as opened:
        timers.hurry_bots(opened, me.number)
    return session


def _practising(actor: Actor) -> Member:
    actor.needs_whole_account()
    # The second half of a double click waits here, and then finds what the first half made.
    User.objects.select_for_update(no_key=True).get(pk=actor.user.pk)
    theirs = Practice.objects.filter(user=actor.user).values("campaign")
    me = memberships(actor).filter(campaign__in=theirs).exclude(role=Role.SPECTATOR).first()
    if me is None:
        me = found_campaign(actor, CAMPAIGN_NAME, CAMPAIGN_ABOUT, starting_options())
        Practice.objects.update_or_create(user=actor.user, defaults={"campaign": me.campaign})
    return me


def seat_of(member: Member, **choices: object) -> dict[str, object]:
    assert member.user
    return {"user": member.user.username, **choices}
