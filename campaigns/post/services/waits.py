"""Notices that play is waiting for someone, and reminders before their deadline."""

import time
from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.jobs.due import due_task
from campaigns.kernel.table.state import Table
from campaigns.models import Due, GameSession, Member, Seat
from campaigns.play.pipeline import Sitting
from campaigns.play.store import moment
from campaigns.post.models import Kind, Preferences
from campaigns.post.services.awaited import Wait, wait_for
from campaigns.post.services.delivery import grace, tell
from campaigns.post.services.preferences import hours_of

LONGEST_WARNING = 12 * 3600
LIVE_POLL = timedelta(seconds=20)
LIVE_MEMORY = timedelta(minutes=30)
"""A live table that has waited longer than this has been left for the night."""


def _questions(table: Table) -> dict[int, set[tuple[str, int, float | None]]]:
    """For each member, what play by post waits for from them."""
    found = defaultdict(set)
    for asked in table.awaited() if table.pace == "post" else ():
        if (member := table.seats[asked.seat].member) is not None:
            found[member].add((asked.id, asked.awaited_step, asked.deadline))
    return found


def watch_waits(opened: Sitting, **kwargs: Any) -> None:
    if opened.position.table.pace == opened.before.table.pace == "live":
        return
    before, after, pk = _questions(opened.before.table), _questions(opened.position.table), opened.session.pk
    for number in before.keys() | after.keys():
        if number not in after:
            check_wait.cancel(f"{pk}:{number}")
        elif after[number] != before.get(number):
            check_wait.plan(f"{pk}:{number}", timezone.now() + grace(), session=pk, data={"member": number})


def _tell_of_turn(member: Member, session: GameSession, wait: Wait) -> None:
    # Only a move shows that a player is present. An open socket may be a forgotten tab.
    if not wait.moved_after(wait.since):
        tell(member, Kind.TURN, wait.since, session=session)


@due_task("post.wait")
@transaction.atomic
def check_wait(due: Due) -> None:
    assert due.session_id
    session = GameSession.objects.select_for_update(no_key=True).filter(pk=due.session_id).first()
    # If a step committed meanwhile, it has rescheduled this task with a new delay.
    if session is None or not Due.objects.filter(pk=due.pk, run_at=due.run_at).exists():
        return
    member = Member.objects.get(campaign=session.campaign_id, number=due.data["member"])
    if member.user is None or (wait := wait_for(member, session)) is None:
        return
    _tell_of_turn(member, session, wait)
    if wait.deadline is None:
        return
    heard = hours_of(member.user).after_quiet((wait.silent_since + grace()).timestamp())
    deadline = wait.deadline.timestamp()
    remind_at = deadline - min(LONGEST_WARNING, (deadline - heard) / 4)
    if time.time() < remind_at < deadline:
        check_wait.plan(due.name, moment(remind_at), session=session.pk, data=due.data)
    elif remind_at <= time.time() < deadline:
        tell(member, Kind.REMINDER, wait.deadline, session=session)


@due_task("post.live")
def watch_live(due: Due) -> None:
    """Live moves must cost no query, so their waits are polled, and only while someone wants to hear."""
    if not Preferences.objects.filter(live=True).exists():
        return
    now = timezone.now()
    seats = Seat.objects.filter(
        member__user__preferences__live=True,
        session__pace="live",
        waiting_since__range=(now - grace() - LIVE_MEMORY, now - grace()),
    )
    for seat in seats.select_related("member__user__preferences"):
        with transaction.atomic():
            session = GameSession.objects.select_for_update(no_key=True).filter(pk=seat.session_id).first()
            wait = wait_for(seat.member, session) if session and seat.member else None
            if session and seat.member and wait and wait.since == seat.waiting_since:
                _tell_of_turn(seat.member, session, wait)
    watch_live.plan(due.name, now + LIVE_POLL)
