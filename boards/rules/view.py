"""What a viewer may know: the whole position, and of an open vote only who has voted and their own ballot."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import force_setattr

from boards.rules import law
from boards.rules.hexes import AREAS, Hex, goal_of
from boards.rules.state import BoardMotion, BoardPosition, BoardResult, BoardState, BoardTrail
from campaigns.kernel import Vote


class BoardOwnBallot(Struct, frozen=True):
    seat: int
    vote: Vote
    stake: tuple[Hex, ...]


class BoardOpenVote(Struct, frozen=True):
    pending: tuple[int, ...]
    yours: tuple[BoardOwnBallot, ...]


class BoardView(Struct, frozen=True):
    """`motion` is being written or voted on; `agenda` waits. `targets` is each seat's points to win.

    `starts` and `goals` are the hexes of each seat's start area and goal area.
    """

    seats: tuple[int, ...]
    position: BoardPosition
    targets: tuple[int, ...]
    last_turn: BoardTrail | None
    motion: BoardMotion | None
    vote: BoardOpenVote | None
    agenda: tuple[BoardMotion, ...]
    accusers: tuple[int, ...]
    result: BoardResult | None
    starts: tuple[tuple[Hex, ...], ...] = ()
    goals: tuple[tuple[Hex, ...], ...] = ()

    def __post_init__(self) -> None:
        # Worked out here, so that the views kept in older archives get them too.
        starts, goals = _starts_and_goals(*[player.area for player in self.position.players])
        force_setattr(self, "starts", starts)
        force_setattr(self, "goals", goals)


@lru_cache(64)
def _starts_and_goals(*areas: int) -> tuple[tuple[tuple[Hex, ...], ...], ...]:
    return tuple(AREAS[area] for area in areas), tuple(AREAS[goal_of(area)] for area in areas)


def view_of(state: BoardState, seats: frozenset[int]) -> BoardView:
    position, ballot, held = state.position, state.ballot, tuple(sorted(seats))
    vote = None
    if ballot:
        voted = (seat for seat in held if seat in ballot.votes)
        yours = tuple(BoardOwnBallot(seat, ballot.votes[seat], state.stakes.get(seat, ())) for seat in voted)
        vote = BoardOpenVote(ballot.pending, yours)
    if position.notes:
        targets = tuple(law.target(position, seat) for seat in range(len(position.players)))
    else:
        targets = (position.points_to_win,) * len(position.players)
    return BoardView(
        held,
        position,
        targets,
        state.last_turn,
        state.motion,
        vote,
        state.agenda,
        state.accusers,
        state.result,
    )
