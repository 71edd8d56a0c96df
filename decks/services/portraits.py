"""The faces of monsters, and of heroes who are only a deck."""

from campaigns.kernel.table.state import TableSeat
from campaigns.pictures.portraits import monster_url, portrait_url
from characters.services.portraits import stranger_portrait
from decks.models import Deck
from decks.rules import library


def fighter_portrait(number: int, seat: TableSeat) -> str:
    """A foe's seat is named after its deck. A preset hero is dressed as its class."""
    deck = str(seat.choices.get("deck", ""))
    if deck in library.HEROES:
        return stranger_portrait(number, seat, deck)
    if deck in library.ENEMIES or (deck and seat.name == deck):
        return monster_url(deck, number)
    return stranger_portrait(number, seat)


def deck_portrait(deck: Deck) -> str:
    """The monster that it is, or the character who fights with it, or a stranger dressed to suit its name."""
    if deck.monster:
        return monster_url(deck.name)
    return deck.character.portrait if deck.character else portrait_url(deck.name, deck.name)
