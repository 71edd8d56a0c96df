"""The Table's `World`, backed by the database, the clock and system randomness."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from datetime import datetime
from functools import cached_property
from typing import Any, Protocol

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from campaigns import hooks, locks
from campaigns.kernel import Dice, Fields, Refusal, Scribe
from campaigns.kernel.prose import OPEN
from campaigns.kernel.table.state import Table, TableSeat
from campaigns.models import Campaign, GameSession, Member, User
from campaigns.play import store
from campaigns.play.adapter import Seating, SeatPlan, adapter_for
from campaigns.play.roster import Roster, roster_of
from campaigns.play.wording import Wording, bind_seats
from campaigns.row_lookup import row_where, rows_where


def deferred(member: Member, deadline: float) -> float:
    answers: list[tuple[Any, Any]] = hooks.deadline_proposed.send(None, member=member, deadline=deadline)
    return max((float(answer) for _, answer in answers), default=deadline)


def real_dice() -> Dice:
    return Dice(secrets.randbelow)


class Rigging(Protocol):
    now: datetime

    def dice(self) -> Dice: ...


rigging: ContextVar[Rigging | None] = ContextVar("rigging", default=None)
"""A clock and dice to use in place of the real ones, as the demo does."""


def now() -> datetime:
    return rigged.now if (rigged := rigging.get()) else timezone.now()


class SessionWorld:
    """Lives for one request or one transaction, and reads each thing at most once."""

    def __init__(self, session: GameSession, roster: Roster | None = None) -> None:
        self.session = session
        self.adapter = adapter_for(session.game)
        self.rigged = rigging.get()
        self.now = round(self.rigged.now.timestamp() if self.rigged else time.time(), 3)
        self.cache: dict[Any, Any] = {}
        if roster is not None:
            self.roster = roster

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.session.campaign_id)

    @cached_property
    def campaign(self) -> Campaign:
        if (campaign := row_where(Campaign, id=self.session.campaign_id)).deleted_at:
            raise Campaign.DoesNotExist
        return campaign

    @cached_property
    def members(self) -> dict[int | None, Member]:
        here = [self.campaign.pk.hex]
        accounts = rows_where(
            User, "id IN (SELECT user_id FROM campaigns_member WHERE campaign_id = %s)", here
        )
        users: dict[int | None, User] = {user.pk: user for user in accounts}
        members = rows_where(Member, "campaign_id = %s ORDER BY number", here)
        for member in members:
            member.campaign, member.user = self.campaign, users.get(member.user_id)
        return {member.number: member for member in members}

    def new_dice(self) -> Dice:
        return self.rigged.dice() if self.rigged else real_dice()

    def players(self) -> Sequence[int]:
        return [n for n, person in self.roster.items() if person.present and person.role != "spectator"]

    def is_bot(self, member: int) -> bool:
        return self.roster[member].is_bot

    def defer(self, member: int, deadline: float) -> float:
        return deferred(self.members[member], deadline)

    def option_fields(self) -> Fields:
        return self.adapter.option_fields(self.campaign)

    def check_options(self, options: dict[str, Any]) -> None:
        self.adapter.check_options(self.campaign, options)

    def seat_fields(self, table: Table, member: int | None) -> Fields:
        return self.adapter.seat_fields(self.seating(table), self.members.get(member))

    def choose(self, table: Table, seat: TableSeat) -> dict[str, Any]:
        return self.adapter.choose(self.seating(table), self._plan(seat, seat.member))

    def lobby_problems(self, table: Table) -> Sequence[str]:
        return self.adapter.lobby_problems(self.seating(table))

    def setup(
        self, table: Table, scribe: Scribe, build: Callable[[Seating], Any] | None
    ) -> tuple[Any, tuple[TableSeat, ...]]:
        return self._build(table, scribe, build or self.adapter.setup)

    def joiner(self, table: Table, scribe: Scribe) -> tuple[Any, tuple[TableSeat, ...]]:
        return self._build(table, scribe, self.adapter.joiner)

    def read_refusal(self, refusal: Refusal, table: Table) -> None:
        """The rules name players and quote texts in their refusals too."""
        refusal.message = self.read(refusal.message, table)

    def read(self, string: str, table: Table) -> str:
        """With its references to names and texts replaced by the words."""
        if OPEN not in string:
            return string
        bound = bind_seats(msgspec.json.encode(string), table)
        return msgspec.json.decode(Wording(self.session.pk, self.roster).read_out(bound), type=str)

    def state_at(self, seq: int) -> Any:
        return store.position_at(self.session, seq).state

    def seating(self, table: Table) -> Seating:
        plans = [self._plan(seat, seat.owner) for seat in table.seats]
        return Seating(self.session, self.campaign, table.pace, dict(table.options), plans, cache=self.cache)

    def _plan(self, seat: TableSeat, member: int | None) -> SeatPlan:
        return SeatPlan(self.members.get(member), seat.bot, seat.name, dict(seat.choices))

    def _build(
        self, table: Table, scribe: Scribe, build: Callable[[Seating], Any]
    ) -> tuple[Any, tuple[TableSeat, ...]]:
        locks.lock_campaign(self.session.campaign_id)
        seating = self.seating(table)
        seating.scribe = scribe
        setup = build(seating)
        added = [
            TableSeat(since=table.seq, member=plan.member.number if plan.member else None, bot=plan.bot)
            for plan in seating.seats[len(table.seats) :]
        ]
        plans = zip([*table.seats, *added], seating.seats, strict=True)
        return setup, tuple(
            replace(seat, name=plan.name, choices=plan.choices, chosen=()) for seat, plan in plans
        )
