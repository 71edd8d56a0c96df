"""A first fight: a Fighter, and the gentlest encounter."""

from campaigns.first_steps import practice
from campaigns.models import Member
from campaigns.play.sessions import NewSession
from decks.rules.library.places import RAT_CELLAR


def rat_cellar(me: Member) -> NewSession:
    """With a Cleric beside them, a newcomer sees how a team takes its turns."""
    seats: list[dict[str, object]] = [
        practice.seat_of(me, deck="Fighter"),
        {"bot": "steady", "deck": "Cleric"},
    ]
    return NewSession("combat", seats=seats, options={"encounter": RAT_CELLAR.name, "tempo": "brisk"})


practice.offer(
    practice.Taster(
        "combat", "Trouble with the turnips", "You, a Cleric and four rats, in one cellar.", rat_cellar
    )
)
