"""The due work of a session: its clock, its bots, its automatic steps and its scoring. Each is one row."""

import logging
import math
import time
from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.jobs.due import DueKind, due_task
from campaigns.jobs.giving_way import give_way
from campaigns.jobs.uptime import logging_failure
from campaigns.kernel import Refusal
from campaigns.kernel.table import acts
from campaigns.kernel.table.downtime import Gap, move_deadlines
from campaigns.kernel.table.draft import Position
from campaigns.kernel.table.state import Asked, Table
from campaigns.models import Due, GameSession, Seat
from campaigns.play import store
from campaigns.play.adapter import adapter_for
from campaigns.play.pipeline import Sitting, sitting
from campaigns.play.scoring import awaits_scoring, score_session
from campaigns.play.world import real_dice

logger = logging.getLogger(__name__)
BOT_SLICE = 0.25
"""Seconds for which one table's bots may play on before other work gets a turn."""
GIVE_WAY = 0.1
"""Seconds between runs of automatic steps. A writer that waits for SQLite's lock tries again this often."""
MOST_HURRIED_MOVES = 200
UNATTENDED_AFTER = 200
"""Moves without a person, after which a table with people in its seats counts as one of bots alone."""


@due_task("clock", deadline=True)
def run_clock(due: Due) -> None:
    assert due.session_id
    with sitting(due.session_id) as opened:
        while not opened.gave_way and opened.take(acts.run_clock):
            opened.automatic_steps += 1
        opened.carry_on()
        _plan(run_clock, opened, opened.position.table.deadline())


@due_task("automatic")
def carry_on(due: Due) -> None:
    assert due.session_id
    with sitting(due.session_id) as opened:
        opened.carry_on()


@due_task("bots")
def play_bots(due: Due) -> None:
    assert due.session_id
    began = time.monotonic()
    while True:
        give_way()
        # A bot thinks without the lock. If its question closes meanwhile, its answer does nothing.
        if (session := GameSession.objects.filter(pk=due.session_id).first()) is None:
            return
        answer = _think(store.position_at(session, session.seq), time.time())
        give_way()
        with sitting(session.pk) as opened:
            if answer:
                _answer(opened, *answer)
            opened.carry_on()
            next_time = _bot_time(opened.position.table, time.time())
            opened.bots_at_work, spent = True, time.monotonic() - began
            if not answer or next_time is None or next_time > time.time() or spent > BOT_SLICE:
                _plan_bots(opened, next_time, spent)
                return


def _plan_bots(opened: Sitting, at: float | None, spent: float) -> None:
    """Tables that no person plays take turns, so that together they use about half of one thread."""
    table, pk = opened.position.table, opened.session.pk
    if at is None or (table.people() and table.unattended < UNATTENDED_AFTER):
        _plan(play_bots, opened, at and max(at, time.time()))
        return
    others = Due.objects.filter(kind=play_bots.name, data__has_key="unattended").exclude(session=pk).count()
    # Time spent waiting for a lock is not this table's doing.
    rest = 2 * others * min(spent, BOT_SLICE)
    play_bots.plan(pk, store.moment(max(at, time.time() + rest)), session=pk, data={"unattended": True})


def hurry_bots(opened: Sitting, member: int) -> None:
    """Bots play on without their usual pause, until the table waits for this member."""
    for _ in range(MOST_HURRIED_MOVES):
        table = opened.position.table
        awaited = set(table.seats_of(member)) & set(table.waiting_for())
        if awaited or not (answer := _think(opened.position, math.inf)):
            return
        _answer(opened, *answer)
        opened.carry_on()


def _think(position: Position, now: float) -> tuple[str, str, dict[str, object] | None] | None:
    """The id of a bot's awaited question, and the id and arguments of its answer."""
    table, game = position.table, position.game
    ready = [a for a in table.awaited() if table.seats[a.seat].bot and _bot_ready(table, a, now) <= now]
    if not ready:
        return None
    asked = min(ready, key=lambda each: each.awaited_step)
    mine = {each: offer for each, offer in position.open_offers() if offer.seat == asked.seat}
    try:
        bot = adapter_for(game.name).all_bots[table.seats[asked.seat].bot or ""]
        move = bot(game.view(position.state, frozenset([asked.seat])), list(mine.values()), real_dice())
        return asked.id, next(each for each in mine if mine[each].question == move.offer.question), move.args
    except Exception:
        logger.exception("A bot failed, so its question gets the default")
        return asked.id, asked.id, None


def _answer(opened: Sitting, awaited_id: str, offer_id: str, args: dict[str, object] | None) -> None:
    table = opened.position.table
    name = acts.question_with_id(table, offer_id)
    if name is None or not table.seats[table.asked[name].seat].bot:
        return
    try:
        opened.take(partial(acts.stand_in, offer_id, args))
    except Refusal:
        logger.exception("A bot's move was refused, so its question gets the default")
        opened.take(partial(acts.stand_in, awaited_id, None))


def _bot_ready(table: Table, asked: Asked, now: float) -> float:
    """A question from the future was asked before the system clock was set back."""
    return now if asked.awaited_at > now + 1 else asked.awaited_at + table.bot_delay


def _bot_time(table: Table, now: float) -> float | None:
    return min((_bot_ready(table, a, now) for a in table.awaited() if table.seats[a.seat].bot), default=None)


def _plan(kind: DueKind, opened: Sitting, at: float | None) -> None:
    if at is None:
        kind.cancel(opened.session.pk)
    else:
        kind.plan(opened.session.pk, store.moment(at), session=opened.session.pk)


def plan_due_work(opened: Sitting, **kwargs: Any) -> None:
    before, after = opened.before.table, opened.position.table
    if opened.gave_way or acts.absent(after):
        _plan(carry_on, opened, time.time() + GIVE_WAY)
    if (at := after.deadline()) != before.deadline():
        _plan(run_clock, opened, at)
    now = opened.world.now
    if (at := _bot_time(after, now)) != _bot_time(before, now) and not opened.bots_at_work:
        _plan(play_bots, opened, at)
    if before.phase != "finished" and awaits_scoring(opened.position):
        score_session.plan(opened.session.pk, session=opened.session.pk)


def reconsider_deadlines(member_id: int) -> None:
    """Call when a member's quiet hours or away dates change."""
    waiting = GameSession.objects.filter(seats__member=member_id, seats__deadline__isnull=False, pace="post")
    for pk in waiting.values_list("pk", flat=True).distinct():
        run_clock.plan(pk, session=pk)


def move_clocks(gap: Gap, **kwargs: Any) -> None:
    live = Q(session__pace="live", deadline__isnull=False)
    seats = Seat.objects.filter(
        live | Q(deadline__lte=store.moment(gap.end)), session__campaign__deleted_at=None
    )
    # In the order in which a batch of commands locks sessions, so that the two cannot deadlock.
    for pk in sorted(set(seats.values_list("session", flat=True))):
        with logging_failure(f"session {pk}"), sitting(pk) as opened:
            opened.take(partial(move_deadlines, gap))
