"""What an expedition takes from the campaign on setting out: its heroes' decks, and the group's things."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.kernel import Malformed, Refusal
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line
from campaigns.kernel.prose import who as seat_name
from campaigns.play.adapter import Seating, SeatPlan
from characters.models import Character
from characters.services import heroes
from characters.services.sheets import find_character
from decks.expedition.rules.state import ExpeditionLair, ExpeditionRecruit
from decks.expedition.services.deck_rows import CHANGED_KEY, FOUND_KEY, box_tracks, tracks_of
from decks.models import Card, Deck
from decks.rules import checks, library
from decks.rules.cards import CombatCard, CombatTrack
from decks.services import choices, querysets

MOST_OWN = {"cards": 60, "tracks": 12, "encounters": 8}
"""Of each, the most lately changed. They are copied into every step of the session."""


def checked_choices(seating: Seating, seat: SeatPlan) -> dict[str, Any]:
    if unknown := seat.choices.keys() - {"deck", "character", "team"}:
        raise Malformed(
            f"A seat on an expedition takes `deck` or `character`, and not `{one_line(min(unknown))[:40]}`."
        )
    chosen = heroes.checked_choice(seating, dict(seat.choices))
    if name_key(str(chosen.pop("team", 0))) not in ("0", "a", "team a"):
        raise Refusal("no_such_team", "On an expedition everybody is on the same team.")
    if character := find_character(seating.campaign, chosen.get("character", heroes.NOBODY)):
        if seat.member and character.player_id != seat.member.pk:
            raise Refusal(
                "not_their_character", f"{character.name} is not one of {seat.member.name}'s characters."
            )
        if any(other.choices.get("character") == character.key for other in seating.seats):
            raise Refusal("character_seated", f"{character.name} has a seat at this table already.")
    if "deck" in chosen:
        _hero_deck(seating, choices.deck_reference(chosen["deck"]))
    return chosen


def _hero_deck(seating: Seating, ref: str | int) -> Deck | str:
    """A legal deck of the campaign's, or the name of a preset."""
    if preset := library.hero_called(str(ref)):
        return preset
    built_in_monster = name_key(str(ref)) in map(name_key, library.ENEMIES)
    if built_in_monster or (deck := choices.deck_for(seating.campaign, ref)).monster:
        raise Refusal("illegal_deck", "That is a monster’s deck, and expeditions are for heroes.")
    choices.playable(deck)
    return deck


def unplayable(seating: Seating) -> Iterator[Refusal]:
    """The decks that were chosen, and have since been deleted or made illegal."""
    for number, seat in enumerate(seating.seats):
        try:
            if "deck" in seat.choices:
                _hero_deck(seating, seat.choices["deck"])
        except Refusal as refusal:
            yield Refusal(refusal.code, f"{seat_name(number)} needs another deck. {refusal.message}")


def recruit(seating: Seating, number: int, character: Character | None) -> ExpeditionRecruit:
    """With the deck that was chosen; or else the character's own, or its class's; or else a preset."""
    seat, fights = seating.seats[number], choices.FightChoices(seating.campaign)
    deck: Deck | str | None = list(library.HERO_TRACKS)[number % len(library.HERO_TRACKS)]
    if "deck" in seat.choices:
        deck = _hero_deck(seating, seat.choices["deck"])
    elif character:
        deck = fights.deck_of(character)
    home = ""
    if isinstance(deck, Deck):
        name, tracks, seat.choices["deck"] = (
            deck.name,
            tracks_of(deck),
            deck.name if deck.builtin else deck.key,
        )
        home = deck.key if _is_theirs(deck, seat, character) else ""
    elif deck:
        name, tracks, seat.choices["deck"] = deck, box_tracks(library.HERO_TRACKS[deck]), deck
    else:
        assert character
        starting = fights.starting_deck(character)
        name, tracks = starting.name, box_tracks(starting.tracks)
    if seat.bot and not seat.name:
        seat.name = name
    return ExpeditionRecruit(
        deck=name, tracks=tracks, home=home, bot=bool(seat.bot), character=bool(character and seat.member)
    )


def _is_theirs(deck: Deck, seat: SeatPlan, character: Character | None) -> bool:
    """A borrowed deck is never changed."""
    if deck.builtin or seat.member is None:
        return False
    if deck.character is None:
        return deck.author_id == seat.member.pk
    return deck.character.player_id == seat.member.pk and character in (None, deck.character)


def _own(seating: Seating, rows: QuerySet[Any], kind: str) -> QuerySet[Any]:
    from_expeditions = Q(key__startswith=FOUND_KEY) | Q(key__startswith=CHANGED_KEY)
    rows = rows.filter(campaign=seating.campaign, builtin=False).exclude(from_expeditions)
    return rows.order_by("-updated_at", "-pk")[: MOST_OWN[kind]]


def own_cards(seating: Seating) -> tuple[CombatCard, ...]:
    cards = (row.as_rules() for row in _own(seating, Card.objects.filter(monsters_only=False), "cards"))
    return tuple(card for card in cards if not checks.card_problems(card))


def own_tracks(seating: Seating) -> tuple[CombatTrack, ...]:
    tracks = (row.as_rules() for row in _own(seating, querysets.tracks(), "tracks") if not row.reserved)
    return tuple(track for track in tracks if not checks.track_problems(track))


def own_lairs(seating: Seating) -> tuple[ExpeditionLair, ...]:
    """What a member wrote is shown as stored texts, which an owner can hide from the log."""
    write = seating.scribe.write
    return tuple(
        ExpeditionLair(each, write(each.name).ref, each.description and write(each.description).ref, own=True)
        for each in (row.as_rules() for row in _own(seating, querysets.encounters(), "encounters"))
        if each.foes and not checks.encounter_problems(each)
    )
