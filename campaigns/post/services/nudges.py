"""Reminders that a friend sends. The limits count for the recipient, however many friends send them."""

import math
import time
from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from msgspec import Struct

from campaigns import access
from campaigns.kernel.refusal import Refusal, TooFast
from campaigns.models import GameSession, Member, Role, User
from campaigns.post.models import Kind, Nudge
from campaigns.post.services.delivery import tell
from campaigns.post.services.preferences import hours_of

FIRST_AFTER = {"live": timedelta(minutes=1), "post": timedelta(0)}
"""By post, a vote to skip a player is possible at once, so a nudge must be too."""
AGAIN_AFTER = {"live": timedelta(minutes=10), "post": timedelta(hours=24)}
MOST_FOR_A_WAIT = 3


class AwaitedFriend(Struct):
    member: int
    name: str
    seats: list[int]
    away_until: date | None
    """Their last day away, if they are away now."""
    nudged_at: datetime | None
    """The latest nudge of this wait."""
    nudge_from: datetime | None
    """When they can next be nudged. Null while they are away, or once this wait has had all its nudges."""


class NudgeSent(Struct):
    member: int
    name: str
    notice: Literal["sent", "held", "none"]
    """`held` until their quiet hours end; with `none`, they see it only on their home page."""


class _Awaited(NamedTuple):
    member: Member
    user: User
    shown: AwaitedFriend


def awaited_friends(session: GameSession, me: Member) -> list[AwaitedFriend]:
    return [each.shown for each in _awaited(session, me)]


def _awaited(session: GameSession, me: Member) -> list[_Awaited]:
    seats = session.seats.filter(
        waiting_since__isnull=False, member__user__isnull=False, member__is_bot=False
    ).exclude(member=me)
    waits: dict[Member, dict[int, datetime]] = defaultdict(dict)
    for seat in seats.select_related("member__user__preferences").prefetch_related("member__user__absences"):
        assert seat.member and seat.waiting_since
        waits[seat.member][seat.number] = seat.waiting_since
    nudges = list(Nudge.objects.filter(session=session, member__in=waits).order_by("at"))
    found = []
    for member, starts in waits.items():
        assert member.user
        since, away = min(starts.values()), hours_of(member.user).away_until(time.time())
        times = [each.at for each in nudges if each.member_id == member.pk]
        recent = [at for at in times if at >= since]
        ready = max([since + FIRST_AFTER[session.pace], *(at + AGAIN_AFTER[session.pace] for at in times)])
        spared = away or len(recent) >= MOST_FOR_A_WAIT
        latest = max(recent, default=None)
        shown = AwaitedFriend(member.number, member.name, [*starts], away, latest, None if spared else ready)
        found.append(_Awaited(member, member.user, shown))
    return found


@transaction.atomic
def nudge(session: GameSession, me: Member, seat: int | None = None) -> list[NudgeSent]:
    """Nudges whoever holds a seat, or else everyone awaited who can be nudged now."""
    access.require(me, Role.PLAYER)
    session = GameSession.objects.select_for_update(no_key=True).get(pk=session.pk)
    now = timezone.now()
    meant = [each for each in _awaited(session, me) if seat is None or seat in each.shown.seats]
    ready = [each for each in meant if each.shown.nudge_from and each.shown.nudge_from <= now]
    if not ready:
        raise _why_not([each.shown for each in meant], now)
    sent = []
    for member, user, shown in ready:
        if shown.nudged_at is None:
            Nudge.objects.filter(session=session, member=member).delete()
        Nudge.objects.create(session=session, sender=me, member=member, at=now)
        told = tell(member, Kind.NUDGE, now, session=session)
        held = hours_of(user).after_quiet(now.timestamp()) > now.timestamp()
        sent.append(NudgeSent(member.number, member.name, "none" if not told else "held" if held else "sent"))
    return sent


def _why_not(friends: list[AwaitedFriend], now: datetime) -> Refusal:
    if not friends:
        return Refusal("nobody_to_nudge", "You can nudge only a friend whom play is waiting for.")
    if later := [(each.nudge_from, each.name) for each in friends if each.nudge_from]:
        ready, name = min(later)
        wait = timeuntil(ready + timedelta(seconds=59), now, depth=1)
        seconds = math.ceil((ready - now).total_seconds())
        return TooFast(f"Give {name} a little longer. You can nudge them in {wait}.", seconds)
    friend = friends[0]
    if friend.away_until:
        return Refusal("away", f"{friend.name} is away until {friend.away_until}. You can vote to skip them.")
    return Refusal("nudged_enough", f"{friend.name} has had enough nudges. You can vote to skip them.")
