"""The faces of monsters, and of heroes who are only a deck."""

from campaigns.kernel.table.state import TableSeat
from campaigns.pictures.portraits import monster_url
from characters.services.portraits import stranger_portrait
from decks.rules import library


def fighter_portrait(number: int, seat: TableSeat) -> str:
    """A foe's seat is named after its deck. A preset hero is dressed as its class."""
    deck = str(seat.choices.get("deck", ""))
    if deck in library.HEROES:
        return stranger_portrait(number, seat, deck)
    if deck in library.ENEMIES or (deck and seat.name == deck):
        return monster_url(deck, number)
    return stranger_portrait(number, seat)
