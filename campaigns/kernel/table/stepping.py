"""From one position to the next."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from campaigns.kernel.events import Event
from campaigns.kernel.offers import Offer
from campaigns.kernel.prose import Prose
from campaigns.kernel.table.draft import Draft, Position
from campaigns.kernel.table.menu import reopen
from campaigns.kernel.table.pacing import count_skips, skippable
from campaigns.kernel.table.state import Asked, offer_id
from campaigns.kernel.table.undo import announce_lapse
from campaigns.kernel.table.world import World

Act = Callable[[Draft], Any]


class Stepped(NamedTuple):
    position: Position
    events: list[Event]
    texts: list[Prose]
    restored: int | None
    anonymous: bool


def step(before: Position, world: World, act: Act) -> Stepped | None:
    """The step that `act` makes, or None if it finds nothing to do. `before` is never changed."""
    draft = Draft(before, world)
    act(draft)
    if not draft.changed:
        return None
    game, table = draft.game, draft.table
    table.texts = draft.scribe.count
    if table.phase == "playing" and game.over(draft.state):
        table.phase = "finished"
        draft.rearrange()
    if table.phase == "finished":
        table.undo_points, table.undo, table.paused_at, table.steered = (), None, None, False
    announce_lapse(draft)
    halted = game.halted(draft.state) if table.phase == "playing" else None
    if halted != table.halted:
        table.halted = halted
        draft.restart_clocks()
    after = Position(game, table, draft.state, before.shown)
    if table.child and (after.child_wanted is None or after.child_wanted.number != table.child.number):
        table.child = None
        draft.rearrange()
    table.asked = {name: _ask(draft, name, offer) for name, offer in after.offers.items()}
    if table.skips:
        table.skips = {wait: votes for wait, votes in table.skips.items() if wait in skippable(table)}
    if table.arranged == table.seq:
        moved = before.table.people() ^ table.people()
        table.reseated = {**table.reseated, **dict.fromkeys(moved, table.seq)}
        if moved:
            table.bot_accounts = tuple(filter(world.is_bot, sorted(table.people())))
        count_skips(table)
        reopen(after)
    return Stepped(after, draft.events, draft.scribe.written, draft.restored, draft.anonymous)


def _ask(draft: Draft, name: str, offer: Offer) -> Asked:
    """A question keeps its id while it is open, and its deadline while it is awaited."""
    table = draft.table
    asked = table.asked.get(name) or Asked(offer_id(table.seq, name), offer.seat)
    if offer.awaited == bool(asked.awaited_step):
        return asked
    if not offer.awaited:
        return Asked(asked.id, offer.seat)
    now, member = draft.world.now, table.seats[offer.seat].member
    seconds = (table.pace == "live" and offer.seconds) or table.clock
    deadline = None
    # A bot is late only when the server is, so it has no clock to lose on.
    if seconds and member is not None and not table.halted:
        deadline = draft.world.defer(member, now + seconds) if table.pace == "post" else now + seconds
    return replace(asked, awaited_step=table.seq, awaited_at=now, deadline=deadline)
