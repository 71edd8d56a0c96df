"""Each game's standings as they grew, session by session."""

from collections import defaultdict
from itertools import accumulate
from uuid import UUID

from msgspec import Struct

from campaigns.chronicle.services import seasons
from campaigns.models import Member


class Climber(Struct):
    member: int
    name: str
    played: int
    wins: list[int]
    """The running total after each of the game's `sessions`, as `points` is."""
    points: list[int]


class StandingsOverTime(Struct):
    game: str
    sessions: list[int]
    """Their numbers, in the order in which they were scored."""
    players: list[Climber]


def over_time(campaign: UUID, season: str = "") -> list[StandingsOverTime]:
    """With several seats in a session, a member's best counts, as it does in `Standing`."""
    placings = seasons.counted(campaign).filter(seasons.within(campaign, season))
    columns = ("result__session__game", "result__session__number", "member", "won", "score")
    games: dict[str, dict[int, dict[int, tuple[bool, int]]]] = defaultdict(lambda: defaultdict(dict))
    for game, number, member, won, score in placings.order_by("result__created_at").values_list(*columns):
        best = games[game][number]
        best[member] = max((won, score), best.get(member, (won, score)))
    members = list(Member.objects.filter(campaign=campaign))
    found = []
    for game, sessions in games.items():
        placed = {member for best in sessions.values() for member in best}
        players = (each for each in members if each.pk in placed)
        climbers = [_climb(each, [best.get(each.pk) for best in sessions.values()]) for each in players]
        ranked = sorted(climbers, key=lambda each: (-each.wins[-1], -each.points[-1]))
        found.append(StandingsOverTime(game, list(sessions), ranked))
    return found


def _climb(member: Member, results: list[tuple[bool, int] | None]) -> Climber:
    wins = accumulate(int(each[0]) if each else 0 for each in results)
    points = accumulate(each[1] if each else 0 for each in results)
    return Climber(member.number, member.name, len(results) - results.count(None), list(wins), list(points))
