"""The faces of a campaign's characters and NPCs, and of seats that have none."""

import secrets
from collections.abc import Collection
from uuid import UUID

from campaigns.kernel.table.state import TableSeat
from campaigns.pictures.portraits import portrait_url
from campaigns.play.schemas import SeatCharacter
from campaigns.world.models.images import Image, image_url
from characters.models import Character, Npc

LOOKS = ("key", "name", "race", "character_class", "portrait_seed", "picture")


def face_of(key: str, picture: UUID | str | None = None, **looks: str) -> str:
    """The uploaded portrait, or else the drawn one."""
    return image_url(picture, "thumbnail") if picture else portrait_url(key, **looks)


def seat_characters(campaign_id: UUID, keys: Collection[str]) -> dict[str, SeatCharacter]:
    """The characters and NPCs with these keys, in one query. It is every game's `Adapter.characters`."""
    characters, npcs = (
        model.objects.filter(campaign_id=campaign_id, key__in=keys).values_list(*LOOKS)
        for model in (Character, Npc)
    )
    return {
        key: SeatCharacter(
            key, name, face_of(key, picture, name=name, race=race, character_class=trade, seed=seed)
        )
        for key, name, race, trade, seed, picture in characters.union(npcs, all=True)
    }


def change_face(figure: Character | Npc, seed: str) -> None:
    figure.portrait_seed = seed
    figure.save(update_fields=["portrait_seed", "updated_at"])


def change_picture(figure: Character | Npc, picture: Image | None) -> None:
    figure.picture = picture
    figure.save(update_fields=["picture", "updated_at"])


def roll_face(figure: Character | Npc) -> None:
    """An uploaded portrait gives way to it."""
    figure.picture, figure.portrait_seed = None, secrets.token_hex(3)
    figure.save(update_fields=["picture", "portrait_seed", "updated_at"])


def stranger_portrait(number: int, seat: TableSeat, trade: str = "") -> str:
    """For a seat with no character. A bot's own seat has a robot, and a lent seat keeps its face."""
    holder = seat.member if seat.lender is None else seat.lender
    if key := seat.choices.get("character"):
        return portrait_url(str(key), character_class=trade)
    if holder is None:
        return portrait_url(f"bot {number}", race="robot", character_class=trade)
    return portrait_url(f"member {holder} in seat {number}", character_class=trade)
