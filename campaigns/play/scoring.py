"""End-of-session scoring, for any game. It is a step, so the session's lock makes it happen once."""

from datetime import UTC, datetime
from functools import partial
from uuid import UUID

import msgspec
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns import locks
from campaigns.jobs.due import due_task
from campaigns.kernel.table import ending
from campaigns.kernel.table.draft import Position
from campaigns.models import Due, GameSession, Member, Placing, Result, Standing, Status
from campaigns.play.pipeline import Sitting, sitting
from campaigns.play.wording import bind_seats


def awaits_scoring(position: Position) -> bool:
    """A lobby that was closed has no game to score."""
    table = position.table
    return table.phase == "finished" and table.result is None and position.state is not None


def unsettled(campaign_id: UUID) -> QuerySet[GameSession]:
    """The sessions that may yet change authored rows. One that was closed unscored never will."""
    sessions = GameSession.objects.filter(campaign=campaign_id, result=None)
    scoring = Due.objects.filter(kind=score_session.name, session=OuterRef("pk"))
    return sessions.filter(~Q(status=Status.FINISHED) | Exists(scoring))


@due_task("score")
def score_session(due: Due) -> None:
    assert due.session_id
    with sitting(due.session_id) as opened:
        if not awaits_scoring(opened.position):
            return
        world, state = opened.world, opened.position.state
        locks.lock_campaign(opened.session.campaign_id)
        opened.take(partial(ending.score, world.adapter.best_loved(opened.session, state)))
        table, placings = opened.position.table, _write_result(opened)
        if not table.called_off:
            world.adapter.settle(world.seating(table), state, opened.position.game.score(state))
            # A child counts through its parent, or one expedition would be worth six fights.
            if opened.session.parent_id is None:
                _update_standings(opened.session.game, placings)


def _write_result(opened: Sitting) -> list[Placing]:
    table = opened.position.table
    final = msgspec.json.decode(bind_seats(msgspec.json.encode(table.result), table))
    result = Result.objects.create(
        session=opened.session,
        seq=table.seq,
        best_loved=final["best_loved"],
        called_off=table.called_off,
        created_at=datetime.fromtimestamp(opened.world.now, UTC),
    )
    return Placing.objects.bulk_create(
        Placing(
            result=result,
            seat=number,
            member=opened.world.members.get(seat.owner),
            bot=(seat.owner is None and seat.bot) or "",
            name=seat.name,
            score=final["scores"][number],
            won=number in final["winners"],
            breakdown=final["breakdown"][number],
        )
        for number, seat in enumerate(table.seats)
    )


def _update_standings(game: str, placings: list[Placing]) -> None:
    best: dict[Member, Placing] = {
        placing.member: placing
        for placing in sorted(placings, key=lambda each: (each.won, each.score))
        if placing.member
    }
    for member, placing in best.items():
        standing, _ = Standing.objects.get_or_create(campaign_id=member.campaign_id, member=member, game=game)
        standing.played = F("played") + 1
        standing.wins = F("wins") + int(placing.won)
        standing.points = F("points") + placing.score
        standing.save()
