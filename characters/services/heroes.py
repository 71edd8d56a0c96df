"""Characters in the seats of games.

A game other than the story needs nothing of a character that a story could be changing, so one who is
busy may sit down too.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any
from uuid import UUID

from django.utils import timezone

from campaigns.kernel import Choice, Fields, Option, Refusal, Rich
from campaigns.models import Member, Result
from campaigns.play.adapter import Adapter, Seating
from campaigns.play.schemas import SeatCharacter
from characters.models import Character
from characters.services.portraits import seat_characters
from characters.services.sheets import find_character

NOBODY = "none"
"""For a seat that wants no character, since a form that leaves the field out changes nothing."""
ANY_CHARACTER = Rich(title="Character", type=str | int, help="Its key or id. A snapshot gives the key.")


class CastAdapter(Adapter):
    """A game whose seats can be the campaign's characters and NPCs."""

    def characters(self, campaign_id: UUID, keys: Collection[str]) -> Mapping[str, SeatCharacter]:
        return seat_characters(campaign_id, keys)


def _cast(seating: Seating) -> dict[str, Character]:
    """By key, the most lately made, changed or played first. It is read once for all the seats."""
    if "cast" not in seating.cache:
        rows = Character.objects.filter(campaign=seating.campaign).order_by("-updated_at", "-id")
        seating.cache["cast"] = {character.key: character for character in rows}
    cast: dict[str, Character] = seating.cache["cast"]
    return cast


def character_field(seating: Seating, member: Member | None) -> Fields:
    """A member picks among their own, and starts on the latest. A bot may stand in for anybody's."""
    seated = {seat.choices.get("character") for seat in seating.seats}
    options = [
        Option(each.key, f"{each.name}, {each.race} {each.character_class}")
        for each in _cast(seating).values()
        if not each.retired and each.key not in seated and (member is None or each.player_id == member.pk)
    ]
    if not options:
        return {}
    field = Choice(
        title="Character",
        options=[*options, Option(NOBODY, "No character")],
        others=True,
        required=False,
        default=options[0].value if member else None,
    )
    return {"character": field}


def checked_choice(seating: Seating, choices: dict[str, Any]) -> dict[str, Any]:
    """The same choices, with their character named by its key."""
    if choices.get("character", NOBODY) == NOBODY:
        return choices
    if (character := find_character(seating.campaign, choices["character"])) is None:
        raise Refusal("no_such_character", "This campaign has no such character.")
    return {**choices, "character": character.key}


def _seated(seating: Seating) -> list[Character | None]:
    keys = [seat.choices.get("character", NOBODY) for seat in seating.seats]
    return [None if key == NOBODY else _cast(seating).get(key) for key in keys]


def seat_heroes(seating: Seating) -> list[Character | None]:
    """Each seat's character, whose name it takes. An NPC, or one that has been deleted, counts as none."""
    characters = _seated(seating)
    for seat, character in zip(seating.seats, characters, strict=True):
        if character:
            seat.name = seat.name or character.name
        elif seat.choices.get("character") == NOBODY:
            del seat.choices["character"]
    return characters


def seat_columns(seating: Seating) -> Iterator[dict[str, Any]]:
    """For `settle`: what a `SeatRecord` holds for each seat."""
    result = Result.objects.get(session=seating.session)
    for number, (seat, character) in enumerate(zip(seating.seats, _seated(seating), strict=True)):
        yield {
            "session": seating.session,
            "seq": result.seq,
            "created_at": result.created_at,
            "seat": number,
            "member": seat.member,
            "character": character,
            "name": seat.name or ("" if seat.member else (seat.bot or "").title()),
        }


def count_session(seating: Seating) -> None:
    """For `settle`: the characters count as lately played, so the next lobby starts on them."""
    played = [character.pk for character in _seated(seating) if character]
    Character.objects.filter(pk__in=played).update(updated_at=timezone.now())
