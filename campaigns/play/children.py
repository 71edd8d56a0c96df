"""Makes the row, the table and the seats of a child session, from its parent's plan for it."""

from functools import partial
from typing import NamedTuple

from campaigns import locks
from campaigns.kernel import ChildWanted, limits
from campaigns.kernel.table import children
from campaigns.kernel.table.draft import AnyGame, Position
from campaigns.kernel.table.events import TableChildOpened
from campaigns.kernel.table.state import DEFAULT_BOT_DELAY, Table, TableChild, TableSeat
from campaigns.kernel.table.stepping import Act
from campaigns.models import GameSession
from campaigns.play.adapter import ChildSeat, adapter_for
from campaigns.play.opening import create_session, options_with
from campaigns.play.world import SessionWorld


class NewChild(NamedTuple):
    session: GameSession
    position: Position
    start: Act
    """The child's first step."""
    wait: Act
    """The parent's step."""


def awaited_child(parent: GameSession, table: Table) -> GameSession | None:
    return parent.children.filter(child_number=table.child.number).first() if table.child else None


def new_child(world: SessionWorld, position: Position, wanted: ChildWanted) -> NewChild:
    parent, adapter = position.table, adapter_for(wanted.game)
    locks.lock_campaign(world.session.campaign_id)
    plan = world.adapter.plan_child(world.seating(parent), position.state)
    table = Table(
        is_child=True,
        host=parent.host,
        pace=parent.pace,
        clock=parent.clock,
        # A parent's bots may be slowed so that their lines can be read, which would make a fight drag.
        bot_delay=min(parent.bot_delay, DEFAULT_BOT_DELAY),
        options=options_with(adapter, world.campaign, plan.options),
    )
    session = create_session(
        world.members[parent.host],
        wanted.game,
        world.read(plan.title, parent)[: limits.NAME],
        parent.pace,
        parent=world.session,
        child_number=wanted.number,
    )
    seats = [_seat(each, adapter.game, world, parent) for each in plan.seats]
    link = TableChild(wanted.number, tuple(each.parent_seat for each in plan.seats))
    return NewChild(
        session,
        Position(adapter.game, table),
        partial(children.start_child, seats, plan.setup),
        partial(children.wait_for, link, TableChildOpened(wanted.number, wanted.game, adapter.game.title)),
    )


def _seat(plan: ChildSeat, game: AnyGame, world: SessionWorld, parent: Table) -> TableSeat:
    held = TableSeat() if plan.parent_seat is None else parent.seats[plan.parent_seat]
    bot = held.bot if held.bot in game.bots else plan.bot
    return TableSeat(
        member=held.member,
        bot=bot if held.member is None else None,
        lender=held.lender,
        # Whoever held the parent's seat before has seen none of the child's secrets, so may take any side.
        past=held.past[-1:] if held.member is None else (),
        name=world.read(plan.name, parent)[: limits.NAME],
        choices=plan.choices,
    )
