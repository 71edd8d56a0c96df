"""A race as an interlude of a story."""

from campaigns.play.adapter import Adapter, ChildPlan, ChildSeat
from characters.services.interludes import Lineup

BOT = "steady"
SPRINT = {"points_to_win": 1, "stall_rule": True, "adopted_notes": False}
"""An adopted note could change the points to win."""


def plan_race(adapter: Adapter, lineup: Lineup) -> ChildPlan:
    seats = [
        *(ChildSeat(hero.seat, hero.name, BOT, dict(hero.choices)) for hero in lineup.heroes),
        *(ChildSeat(None, rival.name, BOT, {"character": rival.key}) for rival in lineup.rivals),
    ]
    # Naming the setup skips the seats' checks, which would refuse an NPC.
    return ChildPlan("A race for it", dict(SPRINT), seats, adapter.setup)
