"""The due work that keeps a parent and its child session in step.

Neither ever locks the other. A child's scoring holds the campaign's lock, and sessions must be locked first.
"""

from functools import partial
from typing import Any

from campaigns.jobs.due import due_task
from campaigns.kernel.table import children
from campaigns.models import Campaign, Due, GameSession, Status
from campaigns.play import store
from campaigns.play.children import awaited_child
from campaigns.play.pipeline import Sitting, sitting


@due_task("child_outcome")
def return_outcome(due: Due) -> None:
    """The step that takes the outcome also ends the wait, so doing this twice finds nothing to do."""
    assert due.session_id
    with sitting(due.session_id) as parent:
        if parent.position.table.child is None:
            return
        if (child := awaited_child(parent.session, parent.position.table)) is None:
            parent.take(partial(children.take_outcome, None, None))
        elif children.has_ended((last := store.position_at(child, child.seq)).table):
            parent.take(partial(children.take_outcome, store.position_at(child, 1).table, last))


@due_task("follow_parent")
def follow_parent(due: Due) -> None:
    """`since` is the parent's step before the change."""
    assert due.session_id
    with sitting(due.session_id) as child:
        parent = GameSession.objects.get(children=due.session_id)
        earlier, latest = (store.position_at(parent, seq).table for seq in (due.data["since"], parent.seq))
        assert child.session.child_number is not None
        child.take(partial(children.follow_parent, child.session.child_number, earlier, latest))


def plan_child_work(opened: Sitting, **kwargs: Any) -> None:
    session, before, after = opened.session, opened.before.table, opened.position.table
    if session.parent_id and children.has_ended(after) and not children.has_ended(before):
        return_outcome.plan(session.pk, session=session.parent_id)
    # An import holds, closes and resumes each table by itself.
    waited = before.child and before.imported == after.imported
    if waited and children.arrangement(before) != children.arrangement(after):
        for child in session.children.exclude(status=Status.FINISHED):
            _plan_to_follow(child, before.seq)


def _plan_to_follow(child: GameSession, since: int) -> None:
    follow_parent.plan(f"{child.pk}@{since}", session=child.pk, data={"since": since})


def plan_after_import(campaign: Campaign) -> None:
    """An archive holds no due work, and may have been made just as a child or a parent ended."""
    unfinished = campaign.sessions.exclude(status=Status.FINISHED)
    for session in unfinished.select_related("parent"):
        if session.parent:
            _plan_to_follow(session, session.parent.seq)
        if store.position_at(session, session.seq).table.child:
            return_outcome.plan(session.pk, session=session.pk)
