"""Closes an imported game that turns out to be unplayable.

A game's due work is never dropped, since a mended rule may yet let it succeed. But anyone can forge an
archive, and no upgrade will mend that, so an imported game is checked each week until it has been scored.
"""

import logging
from datetime import timedelta
from uuid import UUID

from django import db
from django.db import transaction
from django.utils import timezone

from campaigns.archive.services.imported_sessions import close
from campaigns.jobs.due import KINDS, due_task
from campaigns.kernel.table.draft import Draft
from campaigns.models import Campaign, Due, GameSession
from campaigns.play import store
from campaigns.play.pipeline import sitting
from campaigns.play.scoring import unsettled

logger = logging.getLogger(__name__)
BETWEEN_CHECKS = timedelta(days=7)
MOST_FAILURES = 20
"""Failing work waits longer each time, and takes about a week to fail so often."""


def begin(campaign: Campaign) -> None:
    for pk in unsettled(campaign.pk).exclude(started_at=None).values_list("pk", flat=True):
        _check_later(pk)


def _check_later(session_id: UUID) -> None:
    check_imported_game.plan(session_id, timezone.now() + BETWEEN_CHECKS, session=session_id)


@due_task("imported_game", lease=60)
def check_imported_game(due: Due) -> None:
    assert due.session_id
    if (session := GameSession.objects.filter(pk=due.session_id).first()) is None:
        return
    work = Due.objects.filter(session=session).exclude(pk=due.pk)
    if any(map(_fails_again, work.filter(attempts__gte=MOST_FAILURES, kind__in=KINDS))):
        with transaction.atomic():
            _, seq = store.Store().lock(session.pk)
            # The position is passed in, because loading it the usual way would run the broken rules.
            with sitting((session, store.position_at(session, seq))) as opened:
                opened.take(_abandon)
            work.delete()
    elif unsettled(session.campaign_id).filter(pk=session.pk).exists():
        _check_later(session.pk)


def _fails_again(row: Due) -> bool:
    """Attempts also mount up while no worker is running, which is no fault of the game's."""
    try:
        KINDS[row.kind].run(row.pk)
    except (db.OperationalError, db.InterfaceError):
        raise
    except Exception:
        logger.exception("Imported session %s cannot be played on, so it is closed", row.session_id)
        return True
    return False


def _abandon(draft: Draft) -> None:
    """The game's state is dropped, so that nothing tries to show or score it."""
    if draft.table.result is None:
        draft.state = None
        close(draft)
