"""A first expedition: one hero, a short road and gentle foes."""

from campaigns.first_steps import practice
from campaigns.models import Member
from campaigns.play.sessions import NewSession
from characters.services.making import roll_character
from characters.services.sheets import characters_of


def stroll(me: Member) -> NewSession:
    """As a character, so that what is won this time is there the next."""
    hero = characters_of(me).first() or roll_character(me)
    seats = [practice.seat_of(me, character=hero.key)]
    return NewSession("expedition", seats=seats, options={"danger": "gentle", "stops": 6})


practice.offer(
    practice.Taster(
        "expedition", "Just popping out", "One hero, six stops, and whatever you can carry home.", stroll
    )
)
