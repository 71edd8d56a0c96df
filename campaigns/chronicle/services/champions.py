"""Who won each closed season. It is worked out from the placings, as the standings are."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import starmap
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from campaigns.chronicle.models import Season
from campaigns.chronicle.services import seasons
from campaigns.models import GameSession, Member
from campaigns.play.portraits import seat_portraits


class Champion(Struct):
    member: int
    name: str
    wins: int
    portrait: str | None
    """The face that they wore in their last win."""


class GameChampions(Struct):
    game: str
    champions: list[Champion]
    """The most wins, and then the most points. Those who are level share it."""


class Honours(NamedTuple):
    season: Season
    number: int
    sessions: int
    champions: list[Champion]
    games: list[GameChampions]


class Score(NamedTuple):
    """A member's part in one result."""

    result: int
    member: int
    won: bool
    points: int
    game: str
    session: UUID
    seat: int


class Leader(NamedTuple):
    wins: int
    last_win: Score


def leaders(scores: Iterable[Score], by_points: bool) -> list[Leader]:
    """Nobody leads without a win. Points part those who are level only within one game."""
    wins: dict[int, list[Score]] = defaultdict(list)
    points: dict[int, int] = defaultdict(int)
    for score in scores:
        points[score.member] += score.points * by_points
        if score.won:
            wins[score.member].append(score)
    best = max(((len(won), points[member]) for member, won in wins.items()), default=None)
    return [
        Leader(len(won), won[-1])
        for member, won in sorted(wins.items())
        if (len(won), points[member]) == best
    ]


def honours_of(campaign: UUID) -> list[Honours]:
    """The oldest first, in a fixed number of queries."""
    if not (closed := list(seasons.closed_in(campaign))):
        return []
    scores = _scores_by_season(campaign, [each.last_result_id for each in closed])
    overall = [leaders(each, by_points=False) for each in scores]
    by_game = [
        {
            game: leaders((score for score in each if score.game == game), by_points=True)
            for game in sorted({score.game for score in each if score.won})
        }
        for each in scores
    ]
    groups = [*overall, *(group for games in by_game for group in games.values())]
    won = GameSession.objects.filter(pk__in={each.last_win.session for group in groups for each in group})
    faces, members = seat_portraits(won), Member.objects.filter(campaign=campaign).in_bulk()

    def crowned(group: list[Leader]) -> list[Champion]:
        return [
            Champion(
                members[win.member].number, members[win.member].name, wins, faces[win.session].get(win.seat)
            )
            for wins, win in group
        ]

    return [
        Honours(
            season,
            place + 1,
            len({each.result for each in scores[place]}),
            crowned(overall[place]),
            [GameChampions(game, crowned(group)) for game, group in by_game[place].items()],
        )
        for place, season in enumerate(closed)
    ]


def _scores_by_season(campaign: UUID, last_results: list[int]) -> list[list[Score]]:
    """With several seats in a session, a member's best counts."""
    placings = (
        seasons.counted(campaign).filter(result__lte=last_results[-1]).order_by("result", "won", "score")
    )
    rows = placings.values_list(
        "result", "member", "won", "score", "result__session__game", "result__session", "seat"
    )
    best = {(score.result, score.member): score for score in starmap(Score, rows)}
    scores: list[list[Score]] = [[] for _ in last_results]
    for score in best.values():
        scores[bisect_left(last_results, score.result)].append(score)
    return scores
