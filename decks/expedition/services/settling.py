"""What a scored expedition leaves behind: each hero's deck as a new version, scars, and homecomings."""

from contextlib import suppress

from django.db import transaction

from campaigns.kernel import Refusal
from campaigns.models import GameSession, Member
from campaigns.play.adapter import Seating
from characters.models import Character, CopyKind, Drawback
from characters.services import heroes
from characters.services.copies import save_with
from decks.expedition.models import Homecoming
from decks.expedition.rules.merging import brought_home
from decks.expedition.rules.state import ExpeditionHero, ExpeditionState
from decks.expedition.services.deck_rows import LOOSE_KEY, DeckWriter, numbered, tracks_of
from decks.lists.names import list_key
from decks.models import Deck
from decks.services import querysets
from decks.services.built_ins import open_box
from decks.services.choices import problems_of


def settle(seating: Seating, state: ExpeditionState) -> None:
    session = seating.session
    assert state.ending, "only a finished expedition is scored"
    for hero, columns in zip(state.heroes, heroes.seat_columns(seating), strict=True):
        member, character = columns["member"], columns["character"]
        changed = member and hero.tracks != hero.recruit.tracks
        if hero.scar and character:
            scar = Drawback(
                campaign=seating.campaign, character=character, author=member, session=session, scar=True
            )
            save_with(scar, session, CopyKind.DRAWBACK, hero.scar)
        Homecoming.objects.create(
            **columns,
            outcome=state.ending,
            stops=len(hero.passed),
            place=state.stop.words[0] if state.trail else "",
            wounds=hero.wounds,
            scar=hero.scar,
            deck=_write_deck(session, hero, member, character) if changed else None,
        )
    heroes.count_session(seating)


def _write_deck(
    session: GameSession, hero: ExpeditionHero, member: Member, character: Character | None
) -> Deck:
    """Into the deck that set out. If that is borrowed, gone, a draft or has no room, into a new one."""
    campaign, name = session.campaign, (character or member).name
    open_box(campaign)
    reason = f"Rewards from “{session}”."
    title = hero.recruit.deck if hero.recruit.home else f"{name}’s {hero.recruit.deck}"
    decks = querysets.decks().filter(campaign=campaign, builtin=False, monster=False)
    if hero.recruit.home:
        deck = decks.filter(key=hero.recruit.home).first()
    else:
        # Another expedition with the same starting deck may have come home while this one was out.
        made_meanwhile = decks.filter(author=member, character=character, created_at__gt=session.created_at)
        deck = made_meanwhile.filter(name=next(numbered(title))).first()
    now = tracks_of(deck) if deck and not problems_of(deck) else ()
    if deck and now and (merged := brought_home(hero.recruit.tracks, hero.tracks, now)):
        deck.character = deck.character or character
        _allow_size(deck, len(merged))
        loose = tuple(track for track in now if track.key.startswith(LOOSE_KEY))
        with suppress(Refusal), transaction.atomic():
            DeckWriter(campaign, member, name).save(deck, merged, reason, stay_loose=loose)
            return deck
    taken = set(map(list_key, Deck.objects.filter(campaign=campaign).values_list("name", flat=True)))
    title = next(each for each in numbered(title) if list_key(each) not in taken)
    deck = Deck(campaign=campaign, author=member, character=character, name=title)
    _allow_size(deck, len(hero.tracks))
    writer = DeckWriter(campaign, member, name)
    writer.save(deck, hero.recruit.tracks, "As it set out.", draft=True)
    writer.save(deck, hero.tracks, reason, draft=True)
    return deck


def _allow_size(deck: Deck, tracks: int) -> None:
    allowed = querysets.limits_for(deck)
    if not allowed.least_tracks <= tracks <= allowed.most_tracks:
        deck.expedition_tracks = tracks
