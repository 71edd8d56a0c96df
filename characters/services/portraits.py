"""The faces of a campaign's characters and NPCs."""

from collections.abc import Collection
from uuid import UUID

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
