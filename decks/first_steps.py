"""A first fight: a Fighter, and the gentlest encounter."""

from campaigns.first_steps import practice
from campaigns.models import Member
from campaigns.play.sessions import NewSession
from decks.rules.library.places import RAT_CELLAR


def rat_cellar(me: Member) -> NewSession:
    seats = [practice.seat_of(me, deck="Fighter")]
    return NewSession("combat", seats=seats, options={"encounter": RAT_CELLAR.name})


practice.offer(
    practice.Taster("combat", "Trouble with the turnips", "One Fighter, four rats, one cellar.", rat_cellar)
)
