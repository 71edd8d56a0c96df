"""The faces of a campaign's characters and NPCs, and of seats that have none."""

from collections.abc import Collection
from uuid import UUID

from campaigns.kernel.table.state import TableSeat
from campaigns.pictures.portraits import portrait_url
from campaigns.play.schemas import SeatCharacter
from characters.models import Character, Npc

LOOKS = ("key", "name", "race", "character_class")


def seat_characters(campaign_id: UUID, keys: Collection[str]) -> dict[str, SeatCharacter]:
    """The characters and NPCs with these keys, in one query. It is every game's `Adapter.characters`."""
    characters, npcs = (
        model.objects.filter(campaign_id=campaign_id, key__in=keys).values_list(*LOOKS)
        for model in (Character, Npc)
    )
    return {
        key: SeatCharacter(key, name, portrait_url(key, name, *looks))
        for key, name, *looks in characters.union(npcs, all=True)
    }


def stranger_portrait(number: int, seat: TableSeat, trade: str = "") -> str:
    """For a seat with no character. A member keeps one face from game to game, and a bot is a robot."""
    holder = seat.lender if seat.lender is not None else seat.member
    if key := seat.choices.get("character"):
        return portrait_url(str(key), character_class=trade)
    if holder is None:
        return portrait_url(f"bot {number} {seat.name}", race="robot", character_class=trade)
    return portrait_url(f"member {holder} {seat.name}", character_class=trade)
