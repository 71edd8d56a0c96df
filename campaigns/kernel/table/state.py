"""What the Table remembers. Members are named by their number in the campaign, and times are Unix seconds."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal

from msgspec import Struct

from campaigns.kernel.game import Pace, ScoreLine
from campaigns.kernel.grammar import told_apart
from campaigns.kernel.offers import Offer
from campaigns.kernel.prose import member_name

Status = Literal["lobby", "playing", "paused", "finished"]
Role = Literal["spectator", "player", "owner"]

LONGEST_CLOCK = 30 * 24 * 3600
DEFAULT_CLOCKS: dict[Pace, int] = {"live": 0, "post": 3 * 24 * 3600}
DEFAULT_BOT_DELAY = 0.7


class Who(Struct, frozen=True):
    member: int
    role: Role


class TableSeat(Struct, frozen=True, omit_defaults=True, kw_only=True):
    since: int = 0
    """The step at which its holder got it."""
    member: int | None = None
    bot: str | None = None
    name: str = ""
    choices: dict[str, Any] = {}
    chosen: tuple[str, ...] = ()
    """The choices in words, for the lobby."""
    lender: int | None = None
    """Who may take it back."""
    past: tuple[int, ...] = ()
    """Earlier holders, the latest last."""

    @property
    def vacant(self) -> bool:
        return self.member is None and self.bot is None

    @property
    def owner(self) -> int | None:
        """Whose result it is. Lending a seat, or leaving it empty, does not give that away."""
        if self.lender is not None:
            return self.lender
        return self.past[-1] if self.member is None and self.past else self.member


class Asked(Struct, frozen=True, array_like=True):
    """An open question of the game."""

    id: str
    seat: int
    awaited_step: int = 0
    """The step since which play has waited for it, or 0."""
    awaited_at: float = 0
    deadline: float | None = None
    skipped: bool = False


class UndoPoint(Struct, frozen=True, array_like=True):
    seq: int
    member: int
    plain: bool
    """It rolled, drew and revealed nothing."""
    prior: int
    """The game's step before it."""


class UndoRequest(Struct, frozen=True):
    point: UndoPoint
    agreed: tuple[int, ...] = ()


class TableChild(Struct, frozen=True):
    """The open child session that the game waits for."""

    number: int
    seats: tuple[int | None, ...]
    """For each of the child's first seats, the seat here that it stands for."""

    def pairs(self) -> list[tuple[int, int]]:
        """Each seat here that plays in the child, with its number there."""
        return [(here, there) for there, here in enumerate(self.seats) if here is not None]


class LovedLine(Struct, frozen=True):
    text: str
    seat: int | None
    points: int


class TableResult(Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    breakdown: tuple[tuple[ScoreLine, ...], ...]
    best_loved: tuple[LovedLine, ...] = ()
    called_off: bool = False
    """It was ended unplayed, or is a child that was ended early. It has no winner and counts for nothing."""


class Table(Struct, omit_defaults=True, kw_only=True):
    """A step changes a shallow copy, so containers here are replaced and never changed in place."""

    seq: int = 0
    host: int
    phase: Literal["lobby", "playing", "finished"] = "lobby"
    pace: Pace
    clock: int
    """Seconds allowed for an awaited question, or 0 for no limit."""
    bot_delay: float
    options: dict[str, Any] = {}
    seats: tuple[TableSeat, ...] = ()
    texts: int = 0
    asked: dict[str, Asked] = {}
    opened: dict[str, int] = {}
    """The step at which each of the Table's own questions opened."""
    used: dict[str, int] = {}
    """The step at which a member last answered each type of them, so that their next has a new id."""
    reseated: dict[int, int] = {}
    """The step at which a member last got their first seat, or lost their last."""
    bot_accounts: tuple[int, ...] = ()
    """The seated members that programs play."""
    arranged: int = 0
    """The latest step that changed more than the game."""
    paused_at: float | None = None
    steered: bool = False
    imported: bool = False
    """An import has paused it until its seats are claimed, or has closed it unscored."""
    halted: str | None = None
    game_seq: int = 0
    """The latest step that changed the game and still stands."""
    first_move: int | None = None
    """The step of the first move that still stands, or 0. None in a state stored without it."""
    unattended: int = 0
    """How many questions have been settled since a person last did anything here."""
    called_off: bool = False
    undo_points: tuple[UndoPoint, ...] = ()
    undo: UndoRequest | None = None
    undo_round: int = 0
    """The step of the latest undo or request for one. Offers to undo are new after it."""
    skips: dict[str, tuple[int, ...]] = {}
    is_child: bool = False
    child: TableChild | None = None
    result: TableResult | None = None

    @property
    def status(self) -> Status:
        stopped = self.paused_at is not None or self.halted is not None
        return "paused" if stopped and self.phase == "playing" else self.phase

    @property
    def running(self) -> bool:
        """Whether the game's own offers are open."""
        return self.phase == "playing" and self.paused_at is None

    def hosted_by(self, who: Who) -> bool:
        return who.role == "owner" or (who.member == self.host and who.role == "player")

    def seats_of(self, member: int | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if member is not None and seat.member == member]

    def people(self) -> set[int]:
        return {seat.member for seat in self.seats if seat.member is not None}

    def voters(self) -> set[int]:
        """Who has a say on undoing and skipping. A program would hold up a vote that it never answers."""
        return self.people().difference(self.bot_accounts)

    def awaited(self) -> list[Asked]:
        return [each for each in self.asked.values() if each.awaited_step] if self.running else []

    def waiting_for(self) -> list[int]:
        return sorted({each.seat for each in self.awaited()})

    def deadline(self, seat: int | None = None) -> float | None:
        times = [a.deadline for a in self.awaited() if a.deadline is not None and seat in (None, a.seat)]
        return min(times, default=None)

    def seat_names(self) -> list[str]:
        """One person's or bot's second seat is "Ann 2", and one that Bo has lent is "Ann (for Bo)"."""
        names = []
        for seat in self.seats:
            name = seat.name or (
                seat.bot.title()
                if seat.bot
                else member_name(seat.past[-1] if seat.member is None else seat.member)
            )
            if seat.lender is not None and not (seat.name or seat.vacant):
                name = f"{name} (for {member_name(seat.lender)})"
            names.append(name)
        return told_apart(names)


def question_name(offer: Offer) -> str:
    return f"{offer.seat}|{offer.type}|{offer.subject}"


@lru_cache(4096)
def offer_id(step: int, name: str) -> str:
    return f"{step}-{blake2b(name.encode(), digest_size=6).hexdigest()}"
