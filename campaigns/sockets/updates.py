"""Makes `update` and `patch` frames. It runs on the reading thread, for many sessions at a time."""

import logging
from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django import db

from campaigns import access
from campaigns.models import GameSession
from campaigns.play import history, store
from campaigns.play.patches import patch_between
from campaigns.play.viewing import SnapshotCache, Viewer, Window, read_number, viewer_for
from campaigns.sockets.frames import PatchFrame, UpdateFrame

logger = logging.getLogger(__name__)
MOST_STEPS_APART = 50
"""A socket further behind than this gets one frame for all that it missed."""


class Welcome(NamedTuple):
    session: GameSession
    member: int
    viewer: Viewer
    update: UpdateFrame


def welcome(actor: access.Actor, session_id: UUID, query: Mapping[str, str]) -> Welcome:
    session, member = access.session_of(actor, session_id)
    viewer = viewer_for(session, member, query, "play" in actor.scopes)
    update = _catch_up(Window(session), viewer, read_number(query, "after") or 0, session.seq)
    return Welcome(session, member.number, viewer, update)


def again(session_id: UUID, viewer: Viewer, seq: int) -> UpdateFrame | None:
    """The frame of a step, without its events; or nothing, if a later step's frame is to come."""
    session = GameSession.objects.filter(pk=session_id, seq=seq).first()
    return _catch_up(Window(session), viewer, seq, seq) if session else None


def _catch_up(window: Window, viewer: Viewer, after: int, until: int) -> UpdateFrame:
    page = history.page_of(window.session.pk, viewer.sees, after, until, backwards=True)
    snapshot = window.snapshot_in_parts(store.position_at(window.session, until), viewer)
    return UpdateFrame(snapshot, window.events(page.steps, viewer), page.more)


class Audience(NamedTuple):
    viewer: Viewer
    seq: int
    """The last step that it has."""
    held: UpdateFrame | None
    """If it takes patches, the update whose snapshot it has."""


class FramesWanted(NamedTuple):
    session: GameSession
    snapshot_cache: SnapshotCache | None
    renew: bool
    until: int
    audiences: set[Audience]


class Frames(NamedTuple):
    texts: list[str]
    held: UpdateFrame | None


class FramesMade(NamedTuple):
    snapshot_cache: SnapshotCache | None
    frames: dict[Audience, Frames]


def make_all(wanted: list[FramesWanted]) -> list[FramesMade]:
    made = []
    for each in wanted:
        try:
            made.append(_make(each))
        except db.Error:
            raise
        except Exception:
            logger.exception("Could not show session %s", each.session.pk)
            made.append(FramesMade(None, {}))
    return made


def _make(wanted: FramesWanted) -> FramesMade:
    session, snapshot_cache, renew, until, audiences = wanted
    latest = store.position_at(session, until)
    earliest = min(each.seq for each in audiences)
    if rearranged := latest.table.arranged > earliest:
        session.refresh_from_db(fields=["title"])
    window = Window(
        session, SnapshotCache(session, snapshot_cache) if rearranged or renew else snapshot_cache
    )
    first = max(until - MOST_STEPS_APART, earliest)
    recalled = [store.recalled(session.pk, seq) for seq in range(first + 1, until + 1)]
    steps = [step.logged for step in recalled if step]
    if len(steps) < len(recalled):
        steps = list(history.steps_between(session.pk, first, until))
    made: dict[Audience, list[tuple[int, UpdateFrame]]] = {
        each: [(until, _catch_up(window, each.viewer, each.seq, until))] if each.seq < first else []
        for each in audiences
    }
    for step in steps:
        position = latest if step.seq == until else store.position_at(session, step.seq)
        for each in audiences:
            if first <= each.seq < step.seq:
                snapshot = window.snapshot_in_parts(position, each.viewer, latest)
                made[each].append((step.seq, UpdateFrame(snapshot, window.events([step], each.viewer))))
    return FramesMade(window.snapshot_cache, {each: _written(each, made[each]) for each in audiences})


def _written(audience: Audience, updates: list[tuple[int, UpdateFrame]]) -> Frames:
    _, after, held = audience
    if held is None:
        return Frames([update.text() for _, update in updates], None)
    texts = []
    for seq, update in updates:
        patch = PatchFrame(after, patch_between(held.snapshot, update.snapshot), update.events)
        texts.append((update if update.truncated else patch).text())
        after, held = seq, update
    return Frames(texts, held)
