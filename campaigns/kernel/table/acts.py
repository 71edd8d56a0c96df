"""Everything that can make a step. Each takes the draft last, so that `partial` turns it into an `Act`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from campaigns.kernel.fields import check_args
from campaigns.kernel.offers import read_command
from campaigns.kernel.refusal import Conflict
from campaigns.kernel.table import events as said
from campaigns.kernel.table import lobby, pacing
from campaigns.kernel.table.draft import Draft
from campaigns.kernel.table.menu import menu
from campaigns.kernel.table.state import Table, Who


class Sitter(NamedTuple):
    member: int | None
    bot: str | None
    args: dict[str, Any]


def open_table(sitters: Sequence[Sitter] | None, draft: Draft) -> None:
    """A session's first step. With sitters, play starts at once."""
    game = draft.game
    draft.announce(said.TableOpened(draft.table.host, game.title))
    draft.rearrange()
    if sitters is None:
        return
    lobby.require_seat_count(game, len(sitters))
    for sitter in sitters:
        lobby.add_seat(draft, *sitter)
    lobby.start(draft)


def question_with_id(table: Table, offer_id: str) -> str | None:
    """The name of the game's open question that has this id."""
    if table.running:
        for name, asked in table.asked.items():
            if asked.id == offer_id:
                return name
    return None


def answer(who: Who, offer_id: str, args: Any, draft: Draft) -> None:
    table = draft.table
    table.unattended = 0
    name = question_with_id(table, offer_id)
    if name in draft.before.offers and table.seats[table.asked[name].seat].member == who.member:
        table.undo = None
        _play(name, args, who.member, draft)
        return
    for item in menu(draft.before, who, draft.world):
        if item.id == offer_id:
            item.action.apply(draft, who, item.subject, check_args(item.offer.fields, args, draft.scribe))
            if not (draft.anonymous or item.action.follows_play):
                item.action.mark_used(table, who, item.subject)
                draft.rearrange()
            return
    # The steer card stores no key, so a second copy of the command can only be known by its id.
    if not offer_id.startswith(pacing.STEER_PREFIX):
        raise Conflict("offer_closed", "That choice is not open to you now. Look at the table again.")


def stand_in(offer_id: str, args: Any | None, draft: Draft) -> None:
    """A bot or a standing order answers; with no `args`, it gives up. A closed question is left alone."""
    if (name := question_with_id(draft.table, offer_id)) is None:
        return
    if args is None:
        draft.default(name, "bot")
    else:
        _play(name, args, None, draft)


def _play(name: str, args: Any, member: int | None, draft: Draft) -> None:
    offer = draft.before.offers[name]
    command = read_command(draft.game.commands[offer.type], offer.fields, args, draft.scribe)
    draft.take(draft.game.apply(draft.state, offer.question, command, draft.dice), member, plain=True)
    draft.close(name)
    table = draft.table
    if member is None:
        table.unattended += 1
    if table.first_move == 0 and (member is not None or _plays_for_the_table(table, offer.seat)):
        table.first_move = table.seq


def _plays_for_the_table(table: Table, number: int) -> bool:
    """A bot's move counts as play if it stands in for somebody, or if the table has only bots."""
    seat = table.seats[number]
    return bool(seat.bot) and (seat.owner is not None or all(each.owner is None for each in table.seats))


def absent(table: Table) -> str | None:
    """The name of an awaited question whose seat is empty or has been skipped."""
    for name, asked in table.asked.items() if table.running else ():
        if asked.awaited_step and (asked.skipped or table.seats[asked.seat].vacant):
            return name
    return None


def pass_over_absent(draft: Draft) -> None:
    if name := absent(draft.table):
        draft.default(name, "skip" if draft.table.asked[name].skipped else "vacant")


def run_clock(draft: Draft) -> None:
    """Move deadlines out of quiet hours and away dates; or else give one overdue question its default."""
    table, world = draft.table, draft.world
    timed = {name: asked for name, asked in table.asked.items() if table.running and asked.deadline}
    for name, asked in timed.items():
        member = table.seats[asked.seat].member
        if table.pace == "post" and member is not None and asked.deadline:
            deferred = world.defer(member, asked.deadline)
            if deferred != asked.deadline:
                table.asked = {**table.asked, name: replace(asked, deadline=deferred)}
                draft.changed = True
    overdue = [(a.deadline, name) for name, a in timed.items() if a.deadline and a.deadline <= world.now]
    if overdue and not draft.changed:
        draft.default(min(overdue)[1], "clock")


def refresh(draft: Draft) -> None:
    """After an upgrade the rules may ask other questions of the same state than the stored ones."""
    offers, asked = draft.before.offers, draft.table.asked
    draft.changed = offers.keys() != asked.keys() or any(
        offer.awaited != bool(asked[name].awaited_step) for name, offer in offers.items()
    )
