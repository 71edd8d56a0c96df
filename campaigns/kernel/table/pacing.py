"""Pausing, the steer card, changing pace, and going on without someone."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.kernel.fields import Choice, Number, Option
from campaigns.kernel.game import Pace, PaceChanged
from campaigns.kernel.prose import who as seat_name
from campaigns.kernel.table import events as said
from campaigns.kernel.table.actions import Action, TableAction, TableOffer, only_if
from campaigns.kernel.table.draft import Draft, Position
from campaigns.kernel.table.state import DEFAULT_CLOCKS, LONGEST_CLOCK, Table, Who, offer_id
from campaigns.kernel.table.world import World

STEER_PREFIX = "steer-"
PACES = (Option("live", "Live"), Option("post", "By post"))
CLOCK = Number(
    title="Clock",
    help="Seconds for each move; 0 for no clock.",
    least=0,
    most=LONGEST_CLOCK,
    required=False,
)


def pause(draft: Draft) -> None:
    if draft.table.paused_at is None:
        draft.table.paused_at = draft.world.now
    draft.rearrange()


def resume(draft: Draft) -> None:
    """The questions were closed meanwhile, so they get new ids. Each keeps the time that it had left."""
    table, now = draft.table, draft.world.now
    paused_at = table.paused_at or now
    table.asked = {
        name: replace(
            asked,
            id=offer_id(table.seq, name),
            awaited_step=asked.awaited_step and table.seq,
            awaited_at=now,
            deadline=asked.deadline and asked.deadline + now - max(paused_at, asked.awaited_at),
        )
        for name, asked in table.asked.items()
    }
    table.paused_at, table.steered, table.imported = None, False, False
    draft.rearrange()


def set_pace(draft: Draft, pace: Pace, clock: int) -> None:
    draft.table.clock = clock
    draft.restart_clocks()
    draft.rearrange()
    if pace != draft.table.pace:
        draft.table.pace = pace
        draft.notify(PaceChanged(pace))


class Pause(TableAction):
    type = "table.pause"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.running)

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        return TableOffer("Pause", help="Every clock stops.") if self.has_a_say(position.table, who) else None

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        draft.announce(said.TablePaused(who.member))
        pause(draft)


class Steer(Action):
    type = "table.steer"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase == "playing" and not position.table.steered)

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        return TableOffer("Let's steer away from this", help="Pauses the table. Nobody learns who played it.")

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        draft.anonymous = draft.table.steered = True
        draft.announce(said.TableSteered())
        pause(draft)

    def id(self, table: Table, who: Who, subject: str) -> str:
        return f"{STEER_PREFIX}{table.opened[f'{self.type}|']}"


class Resume(TableAction):
    type = "table.resume"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase == "playing" and position.table.paused_at is not None)

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        table = position.table
        playable = any(not seat.vacant for seat in table.seats)
        return TableOffer("Resume play") if playable and self.has_a_say(table, who) else None

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        draft.announce(said.TableResumed(who.member))
        resume(draft)


class SetPace(TableAction):
    type = "table.pace"

    def subjects(self, position: Position) -> Iterable[str]:
        return only_if(position.table.phase != "finished")

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        if not self.has_a_say(position.table, who):
            return None
        pace = Choice(title="Pace", options=PACES, default=position.table.pace)
        help_line = "Play live or by post, with or without a clock. Running clocks start again."
        return TableOffer("Change the pace", {"pace": pace, "clock": CLOCK}, help=help_line)

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        table, pace = draft.table, args["pace"]
        clock = args.get("clock", table.clock if pace == table.pace else DEFAULT_CLOCKS[pace])
        draft.announce(said.TablePaceSet(who.member, pace, clock))
        set_pace(draft, pace, clock)


def skippable(table: Table) -> dict[str, int]:
    """The people's seats that play is waiting for, each under a name for this one wait."""
    since: dict[int, int] = {}
    for asked in table.awaited():
        if table.seats[asked.seat].member is not None:
            since[asked.seat] = min(asked.awaited_step, since.get(asked.seat, table.seq))
    return {f"{seat}@{step}": seat for seat, step in since.items()}


def skip_voters(table: Table, seat: int) -> set[int]:
    return table.voters() - {table.seats[seat].member}


def votes_to_skip(table: Table, seat: int) -> int:
    return len(skip_voters(table, seat)) // 2 + 1


def count_skips(table: Table) -> None:
    """Only the votes of those still seated count, and a vote can carry because another voter has left."""
    skips = {}
    for wait, seat in skippable(table).items():
        if votes := tuple(each for each in table.skips.get(wait, ()) if each in skip_voters(table, seat)):
            skips[wait] = votes
        if len(votes) >= votes_to_skip(table, seat):
            # Each of their open questions now gets its default, in a step of its own.
            table.asked = {
                name: replace(asked, skipped=True) if asked.seat == seat and asked.awaited_step else asked
                for name, asked in table.asked.items()
            }
    table.skips = skips


class Skip(Action):
    type = "table.skip"
    follows_play = True

    def subjects(self, position: Position) -> Iterable[str]:
        return skippable(position.table)

    def hangs_on_a_seat(self, table: Table, who: Who) -> bool:
        return True

    def offer(self, position: Position, who: Who, subject: str, world: World) -> TableOffer | None:
        table, seat = position.table, int(subject.partition("@")[0])
        if who.member not in skip_voters(table, seat) or who.member in table.skips.get(subject, ()):
            return None
        return TableOffer(f"Go on without {seat_name(seat)}", help="It takes more than half of the others.")

    def apply(self, draft: Draft, who: Who, subject: str, args: dict[str, Any]) -> None:
        table = draft.table
        seat = skippable(table)[subject]
        votes = (*table.skips.get(subject, ()), who.member)
        table.skips = {**table.skips, subject: votes}
        draft.announce(said.TableSkipAsked(who.member, seat, len(votes), votes_to_skip(table, seat)))
        count_skips(table)
