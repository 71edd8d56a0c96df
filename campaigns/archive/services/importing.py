"""Brings an archive in as a new campaign.

It goes in by many short transactions, so that other tables play on. Until the last of them the campaign has
no member with an account, so nobody can see it; if that one never comes, its rows are taken out again.
"""

import logging
import time
from datetime import timedelta
from typing import IO, NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from campaigns.archive.services import imported_sessions, stuck_imports
from campaigns.archive.services.loading import Loader, reported_as_bad_archive
from campaigns.archive.services.time_limit import TimeLimit, UploadTimeLimit
from campaigns.archive.services.zip_reader import UNPACKED_BYTES, ArchiveZip
from campaigns.declarations.archive import BadArchive, declared, plan
from campaigns.jobs.due import due_task
from campaigns.kernel.refusal import Conflict, TooLarge
from campaigns.models import Campaign, Due, GameSession, Member, Result, Role, User
from campaigns.people.services import membership
from campaigns.people.services.deletion import clear_some

logger = logging.getLogger(__name__)
ABANDONED_AFTER = timedelta(minutes=15)
MOST_UNSCORED = 1000
"""In an upload. The import's last transaction goes through them all, as does each claim of a place."""


class Imported(NamedTuple):
    campaign: Campaign
    owner: Member | None
    closed: int
    """How many unfinished sessions a member's archive brought."""


def import_campaign(file: IO[bytes], owner: User | None, *, upload: bool = False) -> Imported:
    """Only an upload has limits on its size and time. The operator's command has none."""
    if upload and owner:
        membership.require_room_for_campaign(owner)
    most_bytes, time_limit = (UNPACKED_BYTES, UploadTimeLimit()) if upload else (None, TimeLimit())
    archive = ArchiveZip(file, most_bytes, time_limit)
    counts = {model: archive.manifest.rows.get(plan()[model].label, 0) for model in (GameSession, Result)}
    if upload and counts[GameSession] - counts[Result] > MOST_UNSCORED:
        raise TooLarge(
            f"An upload may have {MOST_UNSCORED:,} sessions with no score at most. "
            "The server's operator can bring in more with `wicked-table import`."
        )
    campaign_id = uuid4()
    discard_abandoned.plan(campaign_id, timezone.now() + ABANDONED_AFTER)
    try:
        return _import(archive, campaign_id, owner)
    except BaseException:
        try:
            _discard(campaign_id)
        except Exception:
            logger.exception("The rows of a failed import will be taken out later")
        raise


def _import(archive: ArchiveZip, campaign_id: UUID, owner: User | None) -> Imported:
    def heartbeat() -> None:
        unclaimed = Due.objects.filter(kind=discard_abandoned.name, name=str(campaign_id), attempts=0)
        if not unclaimed.update(run_at=timezone.now() + ABANDONED_AFTER):
            raise BadArchive("The import stood still for too long, and was given up.", "import_stalled")

    Loader(archive, campaign_id, heartbeat).load()
    campaign = Campaign.objects.get(pk=campaign_id)
    members: dict[int | None, Member] = {each.number: each for each in campaign.members.all()}
    if owner is None and not any(each.active and each.is_owner for each in members.values()):
        raise Conflict("no_owner", "This archive has no owner to claim. Name an account with --owner.")
    whole, closed = archive.manifest.whole, 0
    beat = time.monotonic()
    for session in campaign.sessions.order_by("number"):
        archive.time_limit.check()
        closed += not whole and session.finished_at is None
        with reported_as_bad_archive(lambda number=session.number: f"session {number}"):  # type: ignore[misc]
            imported_sessions.seat_session(session, members, whole, archive.time_limit)
        if time.monotonic() > beat + 60:
            heartbeat()
            beat = time.monotonic()
    with transaction.atomic():
        heartbeat()
        discard_abandoned.cancel(campaign_id)
        with reported_as_bad_archive(lambda: "its unfinished business"):
            for follow in (imported_sessions.plan_scoring, stuck_imports.begin, *declared("AFTER_IMPORT")):
                follow(campaign)
        return Imported(campaign, membership.admit(campaign, owner, Role.OWNER) if owner else None, closed)


def _discard(campaign_id: UUID) -> None:
    start = clear_some(campaign_id)
    while start:
        start = clear_some(campaign_id, start)
    discard_abandoned.cancel(campaign_id)


@due_task("abandoned_import", slow=True, lease=600)
def discard_abandoned(due: Due) -> None:
    """For an import whose process died. One that finishes cancels this in its last transaction."""
    _discard(UUID(due.name))
