"""The faces on the seats of sessions that a page lists, without reading their steps."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Prefetch, prefetch_related_objects

from campaigns.kernel.table.state import TableSeat
from campaigns.models import GameSession, Seat
from campaigns.play.adapter import adapters
from campaigns.play.schemas import SeatCharacter


def seat_portraits(sessions: Iterable[GameSession]) -> dict[UUID, dict[int, str]]:
    """By session, and then by seat number. A seat with no picture is left out."""
    rows = list(sessions)
    prefetch_related_objects(rows, Prefetch("seats", Seat.objects.select_related("member")))
    characters = _characters(rows)
    return {
        session.pk: {
            seat.number: url
            for seat in session.seats.all()
            if (url := _portrait(session, seat, characters.get((session.campaign_id, _key(seat)))))
        }
        for session in rows
    }


def _key(seat: Seat) -> str:
    return str(seat.choices.get("character", ""))


def _characters(sessions: list[GameSession]) -> dict[tuple[UUID, str], SeatCharacter]:
    """Games share their characters, so the first that is asked usually answers for the rest."""
    wanted: dict[tuple[UUID, str], set[str]] = {}
    for session in sessions:
        keys = filter(None, map(_key, session.seats.all()))
        wanted.setdefault((session.campaign_id, session.game), set()).update(keys)
    found: dict[tuple[UUID, str], SeatCharacter] = {}
    for (campaign, game), own in wanted.items():
        if game in adapters() and any((campaign, key) not in found for key in own):
            every = {key for (other, _), keys in wanted.items() if other == campaign for key in keys}
            known = adapters()[game].characters(campaign, every)
            found |= {(campaign, key): each for key, each in known.items()}
    return found


def _portrait(session: GameSession, seat: Seat, character: SeatCharacter | None) -> str | None:
    if character:
        return character.portrait
    if (adapter := adapters().get(session.game)) is None:
        return None
    member = seat.member.number if seat.member else None
    held = TableSeat(member=member, bot=seat.bot or None, name=seat.name, choices=seat.choices)
    return adapter.portrait(seat.number, held)
