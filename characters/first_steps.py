"""A first story of Yes, But...: the scene is set, and two understudies wait for the newcomer to act."""

from functools import partial

from msgspec.structs import replace

from campaigns.first_steps import practice
from campaigns.kernel.names import find_named
from campaigns.kernel.table import acts
from campaigns.kernel.table.draft import Draft
from campaigns.kernel.table.seating import pass_seat
from campaigns.models import GameSession, Member
from campaigns.play.pipeline import Sitting, sitting
from campaigns.play.sessions import NewSession
from characters.lore.rolling import CharacterDraft
from characters.models import Character
from characters.services import making
from characters.services.settings import current_setting
from characters.services.sheets import characters_of
from characters.services.understudy import NEWCOMER, UNDERSTUDY, lines

READING_TIME = 2.0
"""Seconds between the understudies' lines."""
BURGLARS = (
    CharacterDraft(
        name="Johnny Orthogonal",
        race="Gnobbit",
        character_class="Meteorologist",
        ranks={"flabby": 1, "clumsy": 3, "yucky": 2, "silly": 4, "squeamish": 5},
        own_drawback="Reads every lever as a personal invitation",
        about="Joined the gang by answering the door.",
    ),
    CharacterDraft(
        name="Dame Foucault",
        race="Gnobold",
        character_class="That in Power",
        ranks={"flabby": 5, "clumsy": 3, "yucky": 1, "silly": 2, "squeamish": 4},
        own_drawback="Cannot leave a room without a closing remark",
        about="The brains of the outfit, and most of the outfit.",
    ),
    CharacterDraft(
        name="Sergeant Whybert",
        race="Gnoblin",
        character_class="Fightingman",
        ranks={"flabby": 2, "clumsy": 4, "yucky": 5, "silly": 3, "squeamish": 1},
        own_drawback="Salutes anything taller than a bucket",
        about="Is investigating this burglary from the inside, and has been carrying the heavy end.",
    ),
)


def cheese_vault(me: Member) -> NewSession:
    free = (each for each in find_named(characters_of(me), BURGLARS[0].name) if not making.is_seated(each))
    mine = next(free, None) or _burglar(me, BURGLARS[0])
    theirs = [_burglar(me, draft) for draft in BURGLARS[1:]]
    seats = [
        practice.seat_of(me, character=mine.key),
        *(practice.seat_of(me, character=each.key, name=each.name.split()[-1]) for each in theirs),
    ]
    # Level Down would add a last question about a rule that the coach has not taught.
    options = {"bot_delay": READING_TIME, "together": True, "interludes": True, "level_down": False}
    return NewSession("story", seats=seats, options=options)


def _burglar(me: Member, draft: CharacterDraft) -> Character:
    book = current_setting(me.campaign).book
    fits = book.race_called(draft.race) and book.class_called(draft.character_class)
    # The campaign may have moved to another setting since the last visit.
    if fits and {each.key for each in book.inabilities} == draft.ranks.keys():
        return making.make_character(me, draft)
    return making.roll_character(me)


def set_the_scene(session: GameSession) -> None:
    # The session has its own copies, so the understudies' characters need not stay among the newcomer's.
    borrowed = [seat.choices["character"] for seat in session.seats.exclude(number=NEWCOMER)]
    Character.objects.filter(campaign=session.campaign_id, key__in=borrowed).delete()
    with sitting(session.pk) as opened:
        for seat in (1, 2):
            opened.take(partial(_call_understudy, seat))
        for seat in (1, 2, NEWCOMER):
            _play(opened, seat, "proclaim", text=lines().openings[seat])
        for seat in (1, 2):
            _play(opened, seat, "ready")
        for seat, favourite in enumerate((2, NEWCOMER, 1)):
            _play(opened, seat, "award", to=favourite)
        _play(opened, NEWCOMER, "take_turn")


def _call_understudy(seat: int, draft: Draft) -> None:
    pass_seat(draft, seat, None, UNDERSTUDY, None)
    # The newcomer never played this seat, so its result is not theirs.
    draft.set_seat(seat, replace(draft.table.seats[seat], past=()))


def _play(opened: Sitting, seat: int, type: str, **args: object) -> None:
    offers = opened.position.open_offers()
    offer_id = next(each for each, offer in offers if (offer.seat, offer.type) == (seat, type))
    opened.take(partial(acts.stand_in, offer_id, args))


practice.offer(
    practice.Taster(
        "story",
        "The Cheese Job",
        "A guided story, with two understudies and a goose.",
        cheese_vault,
        set_the_scene,
    )
)
