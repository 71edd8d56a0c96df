"""A first race: the newcomer and two bots."""

from typing import Any

from campaigns.first_steps import practice
from campaigns.models import Member
from campaigns.play.sessions import NewSession


def short_race(me: Member) -> NewSession:
    """Two points is the shortest race in which somebody gets to write a rule."""
    seats: list[dict[str, Any]] = [practice.seat_of(me), {"bot": "steady"}, {"bot": "trickster"}]
    return NewSession("board", seats=seats, options={"points_to_win": 2})


practice.offer(practice.Taster("board", "A short race", "First to two points, against two bots.", short_race))
