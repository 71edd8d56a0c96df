"""The Table's own events. All are public."""

from typing import Literal

from campaigns.kernel.events import Happening
from campaigns.kernel.game import Pace
from campaigns.kernel.grammar import counted, listed
from campaigns.kernel.prose import member_name, who


def duration(seconds: int) -> str:
    units = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, count = next((unit, seconds // size) for unit, size in units if seconds % size == 0)
    return counted(count, unit)


def pace_and_clock(pace: Pace, clock: int) -> str:
    limit = f"{duration(clock)} for each move" if clock else "no clock"
    return f"{'live' if pace == 'live' else 'by post'}, with {limit}"


class TableOpened(Happening, frozen=True, tag="table.opened"):
    by: int
    title: str

    def sentence(self) -> str:
        stop = "" if self.title.endswith(".") else "."
        return f"{member_name(self.by)} sets up a table for {self.title}{stop}"


class TableSat(Happening, frozen=True, tag="table.sat"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} takes a seat."


class TableChose(Happening, frozen=True, tag="table.chose"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} changes their choices."


class TableStood(Happening, frozen=True, tag="table.stood"):
    name: str

    def sentence(self) -> str:
        return f"{self.name} leaves the table."


class TableOptionsSet(Happening, frozen=True, tag="table.options_set"):
    by: int

    def sentence(self) -> str:
        return f"{member_name(self.by)} changes the options."


class TableStarted(Happening, frozen=True, tag="table.started"):
    seats: int

    def sentence(self) -> str:
        return f"Play begins, with {listed(map(who, range(self.seats)))}."


class TablePaused(Happening, frozen=True, tag="table.paused"):
    by: int | None

    def sentence(self) -> str:
        if self.by is None:
            return "Nobody is left at the table, so it pauses."
        return f"{member_name(self.by)} pauses the table."


class TableSteered(Happening, frozen=True, tag="table.steered"):
    def sentence(self) -> str:
        return "Someone asks to steer away from this. The table is paused; nobody owes a reason."


class TableResumed(Happening, frozen=True, tag="table.resumed"):
    by: int

    def sentence(self) -> str:
        return f"{member_name(self.by)} resumes play."


class TablePaceSet(Happening, frozen=True, tag="table.pace_set"):
    by: int
    pace: Pace
    clock: int

    def sentence(self) -> str:
        return f"{member_name(self.by)} sets play to {pace_and_clock(self.pace, self.clock)}."


class TableSkipAsked(Happening, frozen=True, tag="table.skip_asked"):
    by: int
    seat: int
    votes: int
    needed: int

    def sentence(self) -> str:
        return (
            f"{member_name(self.by)} votes to go on without {who(self.seat)} ({self.votes} of {self.needed})."
        )


class TableDefaulted(Happening, frozen=True, tag="table.defaulted"):
    seat: int
    cause: Literal["clock", "skip", "vacant", "bot"]

    def sentence(self) -> str:
        return {
            "clock": f"Time is up for {who(self.seat)}.",
            "skip": f"The table goes on without {who(self.seat)} for now.",
            "vacant": f"{who(self.seat)}'s seat is empty, so play goes on.",
            "bot": f"{who(self.seat)} finds no move, so play goes on.",
        }[self.cause]


class TableSeatPassed(Happening, frozen=True, tag="table.seat_passed"):
    seat: int
    was: str
    member: int | None
    bot: str | None

    def sentence(self) -> str:
        if self.member is not None:
            name = member_name(self.member)
            return f"{name} is back." if name == self.was else f"{name} now plays {self.was}'s seat."
        return (
            f"A bot ({self.bot}) stands in for {self.was}." if self.bot else f"{self.was} leaves the table."
        )


class TableUndoAsked(Happening, frozen=True, tag="table.undo_asked"):
    by: int
    after: int

    def sentence(self) -> str:
        return f"{member_name(self.by)} asks to take back their last step."


class TableUndoAnswered(Happening, frozen=True, tag="table.undo_answered"):
    by: int
    agrees: bool

    def sentence(self) -> str:
        return f"{member_name(self.by)} {'agrees to' if self.agrees else 'turns down'} the undo."


class TableUndoWithdrawn(Happening, frozen=True, tag="table.undo_withdrawn"):
    by: int

    def sentence(self) -> str:
        return f"{member_name(self.by)} no longer asks to undo."


class TableUndoLapsed(Happening, frozen=True, tag="table.undo_lapsed"):
    by: int

    def sentence(self) -> str:
        return f"{member_name(self.by)}'s request to undo lapses, since play has moved on."


class TableUndone(Happening, frozen=True, tag="table.undone"):
    by: int
    after: int
    """The game stands as it did after this step."""
    events: tuple[str, ...] = ()
    """The public events withdrawn. So are the game's private events after `after`."""

    def sentence(self) -> str:
        return f"{member_name(self.by)} takes back a step."


class TableMended(Happening, frozen=True, tag="table.mended"):
    by: int
    text: int
    events: tuple[str, ...]
    summed_up: bool

    def sentence(self) -> str:
        return (
            f"{member_name(self.by)} {'sums up what was said aloud' if self.summed_up else 'mends a line'}."
        )


class TableHidden(Happening, frozen=True, tag="table.hidden"):
    by: int
    text: int
    events: tuple[str, ...]
    hidden: bool

    def sentence(self) -> str:
        return f"{member_name(self.by)} {'hides a line' if self.hidden else 'shows a hidden line again'}."


class TableRetitled(Happening, frozen=True, tag="table.retitled"):
    by: int | None
    """None for the site's administrator."""

    def sentence(self) -> str:
        name = "The site's administrator" if self.by is None else member_name(self.by)
        return f"{name} changes the session's title."


class TableEnded(Happening, frozen=True, tag="table.ended"):
    by: int
    called_off: bool = False

    def sentence(self) -> str:
        if self.called_off:
            return f"{member_name(self.by)} calls the session off."
        return f"{member_name(self.by)} brings the session to its end."


class TableAbandoned(Happening, frozen=True, tag="table.abandoned"):
    moves: int

    def sentence(self) -> str:
        return f"No person has played here for {self.moves:,} moves, so the session goes to its end."


class TableImported(Happening, frozen=True, tag="table.imported"):
    closed: bool

    def sentence(self) -> str:
        if self.closed:
            return "This session was unfinished when its archive was made, so it closes here, unscored."
        return "The campaign has moved here. The table waits for its players to claim their seats."


class TableClaimed(Happening, frozen=True, tag="table.claimed"):
    def sentence(self) -> str:
        return "Every seat has been claimed, so play goes on."


class TableChildOpened(Happening, frozen=True, tag="table.child_opened"):
    number: int
    """The child's `child_number`."""
    game: str
    title: str
    """The game's."""

    def sentence(self) -> str:
        return f"Play moves to a table of {self.title}, and this one waits."


class TableChildFailed(Happening, frozen=True, tag="table.child_failed"):
    number: int
    reason: str

    def sentence(self) -> str:
        return f"The other table could not be set up. {self.reason}"


class TableChildEnded(Happening, frozen=True, tag="table.child_ended"):
    number: int
    called_off: bool

    def sentence(self) -> str:
        return f"The other table {'was called off' if self.called_off else 'has finished'}, and play returns."


class TableFollowed(Happening, frozen=True, tag="table.followed"):
    """This table has taken on a change of pace, or a pause, from its parent or child."""

    pace: Pace
    clock: int
    paused: bool

    def sentence(self) -> str:
        now = "is paused" if self.paused else f"goes on {pace_and_clock(self.pace, self.clock)}"
        return f"As at the other table, play {now}."


class TableDropped(Happening, frozen=True, tag="table.dropped"):
    def sentence(self) -> str:
        return "The session that this was a part of no longer waits for it, so it is called off."


class TableScored(Happening, frozen=True, tag="table.scored"):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    called_off: bool = False

    def sentence(self) -> str:
        if self.called_off:
            return "The session was called off: nobody wins, and nothing is counted."
        winners = listed(map(who, self.winners))
        verdict = f"{winners} {'wins' if len(self.winners) == 1 else 'win'}" if winners else "nobody wins"
        return f"The scores are in: {verdict}."


HAPPENINGS = tuple(kind for kind in Happening.__subclasses__() if kind.__module__ == __name__)
