"""The one write path. Pages, REST, sockets, admin, clocks and bots all make steps through a `Sitting`."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django import db
from django.db import transaction
from msgspec.structs import replace

from campaigns import broadcast, hooks
from campaigns.access import Actor
from campaigns.kernel.game import ChildWanted
from campaigns.kernel.refusal import Conflict, Refusal, Unseen
from campaigns.kernel.table import acts, ending
from campaigns.kernel.table.children import do_without, unopened
from campaigns.kernel.table.draft import Position
from campaigns.kernel.table.events import TableUndone
from campaigns.kernel.table.state import Who
from campaigns.kernel.table.stepping import Act, step
from campaigns.models import GameSession
from campaigns.play import children, log, orders, projections, store
from campaigns.play.compression import Run, compress
from campaigns.play.recording import Recording
from campaigns.play.store import Credential, NewStep, Sender, Store
from campaigns.play.world import SessionWorld

logger = logging.getLogger(__name__)
MOST_AUTOMATIC_STEPS = 16
"""In one sitting. On SQLite every other table waits for it, so the rest are left for due work."""


class Submission(NamedTuple):
    session: UUID
    actor: Actor
    offer: str
    args: Any
    key: str
    credential: Credential | None = None


class Sitting:
    """One session, locked, inside a transaction."""

    def __init__(self, held: Store, session: GameSession, position: Position, run: Run | None = None) -> None:
        self.store = held
        self.session = session
        self.world = SessionWorld(session)
        self.before = self.position = position
        self.run = run or Run()
        self.steps: list[NewStep] = []
        self.bots_at_work = False
        """This is a sitting of the bots' task, which plans its own next turn."""
        self.automatic_steps = 0

    @classmethod
    def lock(cls, held: Store, session_id: UUID) -> "Sitting":
        session, seq = held.lock(session_id)
        opened = cls(held, session, *store.position_and_run(session, seq))
        if store.recalled(session_id, seq) is None:
            opened.take(acts.refresh)
        return opened

    def take(self, act: Act, sender: Sender | None = None, key: str = "", fingerprint: str = "") -> bool:
        """Make and write the step that `act` makes, if it makes one."""
        if (made := step(self.position, self.world, act)) is None:
            return False
        table, events = made.position.table, made.events
        at = datetime.fromtimestamp(self.world.now, UTC)
        if made.anonymous:
            sender, key, fingerprint = None, "", ""
        if made.restored is not None:
            ids = projections.withdraw_after(self.session, made.restored, table.seq - 1, at)
            events = [
                replace(each, what=replace(each.what, events=ids))
                if isinstance(each.what, TableUndone)
                else each
                for each in events
            ]
        packed, run = compress(self.run, log.pack(made.position), log.pack_events(table, events))
        logged = log.LoggedStep(table.seq, at, log.unpack_events(run.events))
        written = NewStep(logged, made.position, run, sender and sender.number, key, fingerprint)
        self.store.append(self.session.pk, written, packed)
        if table.texts:
            projections.project_texts(self.session, logged, made.texts, sender and sender.id)
        projections.project_table(self.store, self.world, self.position.table, table, at)
        if table.game_seq == table.seq:
            public = [event for event in events if event.audience == "public"]
            self.world.adapter.record(Recording(self.world, table, at, public, made.position.state))
        self.position, self.run = made.position, run
        self.steps.append(written)
        return True

    def submit(self, submission: Submission) -> int:
        """Returns the session's `seq` once the command has had its effect, now or before."""
        try:
            return self._submit(submission)
        except Refusal as refusal:
            self.world.read_refusal(refusal, self.position.table)
            raise

    def _submit(self, submission: Submission) -> int:
        _, actor, offer, args, key, credential = submission
        if actor.only_campaign not in (None, self.session.campaign_id):
            raise Unseen
        sender = self.store.sender(self.session, actor.user.pk, key, credential)
        actor.needs("play")
        fingerprint = blake2b(msgspec.json.encode([offer, args], order="sorted"), digest_size=8).hexdigest()
        if sender.fingerprint is None:
            act = partial(acts.answer, Who(sender.number, sender.role), offer, args)
            if acts.question_with_id(self.position.table, offer):
                # The rules refuse before anything is written.
                self.take(act, sender, key, fingerprint)
            else:
                with transaction.atomic():
                    self.take(act, sender, key, fingerprint)
        elif sender.fingerprint != fingerprint:
            raise Conflict("key_reused", "You have used this key for another command. Use a new key.")
        seq = self.position.table.seq
        self.carry_on()
        return seq

    def carry_on(self) -> None:
        """Make the steps that need nobody: empty and skipped seats, standing orders and policies."""
        while not self.gave_way and self._take_automatic_step():
            self.automatic_steps += 1

    @property
    def gave_way(self) -> bool:
        """Whether it has made all the automatic steps that it may, so that more may be waiting."""
        return self.automatic_steps >= MOST_AUTOMATIC_STEPS

    def _take_automatic_step(self) -> bool:
        if ending.abandoned(self.position.table):
            return self.take(ending.end_abandoned)
        if acts.absent(self.position.table):
            return self.take(acts.pass_over_absent)
        if wanted := unopened(self.position):
            return self.take(self._open_child(wanted))
        return self.world.adapter.answers_for_players and self._follow_a_standing_order()

    def _open_child(self, wanted: ChildWanted) -> Act:
        """Returns this session's own step. Both commit together, so neither is ever without the other."""
        try:
            with transaction.atomic():
                new = children.new_child(self.world, self.position, wanted)
                with sitting((new.session, new.position)) as child:
                    child.take(new.start)
        except Refusal as refusal:
            return partial(do_without, wanted.number, refusal.message)
        return new.wait

    def _follow_a_standing_order(self) -> bool:
        for act in orders.answers(self.position, self.world):
            try:
                if self.take(act):
                    return True
            except Refusal:
                logger.exception("A standing order was refused, so its owner is asked instead")
        return False

    def close(self) -> list[broadcast.AnyMessage]:
        if not self.steps:
            return []
        hooks.steps_made.send(None, opened=self)
        transaction.on_commit(partial(store.remember, self.session, self.steps))
        before, after = self.before.table, self.position.table
        changed = before.waiting_for() != after.waiting_for() or before.seats != after.seats
        news = (before.arranged, before.undo, before.result) != (after.arranged, after.undo, after.result)
        return [broadcast.Advanced(self.session.pk, self.session.campaign_id, after.seq, changed, news)]


@contextmanager
def sitting(session: UUID | tuple[GameSession, Position]) -> Iterator[Sitting]:
    """Lock a session for the server's own steps; or begin a new one from its first position."""
    with transaction.atomic():
        opened = Sitting.lock(Store(), session) if isinstance(session, UUID) else Sitting(Store(), *session)
        yield opened
        opened.carry_on()
        if messages := opened.close():
            broadcast.publish_on_commit(*messages)


def submit(submission: Submission) -> int:
    with sitting(submission.session) as opened:
        return opened.submit(submission)


def submit_all(submissions: Sequence[Submission]) -> list[int | Exception]:
    """Commands that were waiting together share one commit. A failure of one never fails another."""
    try:
        return _submit_together(submissions)
    except Exception as error:
        if isinstance(error, db.Error) and not db.connection.in_atomic_block:
            db.connection.close()
        # Trying again is safe even after a commit of unknown fate, because of the keys.
        return [_submit_alone(each) for each in submissions]


def _submit_alone(submission: Submission) -> int | Exception:
    try:
        return submit(submission)
    except Exception as error:
        if not isinstance(error, Refusal):
            logger.exception("A command failed")
        return error


def _submit_together(submissions: Sequence[Submission]) -> list[int | Exception]:
    outcomes: list[int | Exception] = []
    with transaction.atomic():
        held = Store()
        # Always in one order, so that two batches cannot deadlock.
        sittings = {pk: Sitting.lock(held, pk) for pk in sorted({each.session for each in submissions})}
        for submission in submissions:
            try:
                outcomes.append(sittings[submission.session].submit(submission))
            except Refusal as refusal:
                outcomes.append(refusal)
        if messages := [message for opened in sittings.values() for message in opened.close()]:
            broadcast.publish_on_commit(*messages)
    return outcomes
