"""The choices that are each hero's own: what they offer, and what taking one does to a deck."""

from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.kernel.names import name_key
from decks.expedition.rules import events as log
from decks.expedition.rules.content import treasures
from decks.expedition.rules.improving import GREATER, improved
from decks.expedition.rules.state import (
    MOST_TRACKS_WON,
    ChoiceKind,
    ExpeditionHero,
    ExpeditionPending,
    ExpeditionTrack,
    Journey,
    Tracks,
    cards_in,
)
from decks.rules.cards import CombatCard

CARDS_OFFERED = 3
TRACKS_OFFERED = {"track": 2, "further_track": 3}


def fits(tracks: Tracks, cards: Iterable[CombatCard]) -> bool:
    """A fight tells cards apart by name, so a deck cannot hold two different cards with one name."""
    held = {name_key(card.name): card for card in cards_in(tracks)}
    return all(held.get(name_key(card.name), card) == card for card in cards)


def improvement(tracks: Tracks, card: CombatCard) -> CombatCard | None:
    better = improved(card)
    return better if better and fits(tracks, [better]) else None


def owe(hero: ExpeditionHero, kind: ChoiceKind, found_in: str = "") -> None:
    hero.pending += (ExpeditionPending(kind, found_in),)


def deal(journey: Journey, hero: ExpeditionHero) -> None:
    """Lay out the hero's next choice. One with nothing to choose from is passed over."""
    while hero.pending and not hero.pending[0].number:
        first = _laid_out(journey, hero, hero.pending[0])
        hero.pending = ((replace(first, number=journey.next_question()),) if first else ()) + hero.pending[1:]


def _laid_out(journey: Journey, hero: ExpeditionHero, pending: ExpeditionPending) -> ExpeditionPending | None:
    match pending.kind:
        case "card":
            cards = _cards_for(journey, hero, pending.found_in)
            return replace(pending, cards=cards) if cards else None
        case "track" | "further_track":
            tracks = _tracks_for(journey, hero)[: TRACKS_OFFERED[pending.kind]]
            kind = pending.kind if len(hero.tracks) < MOST_TRACKS_WON else "track"
            return replace(pending, kind=kind, tracks=tracks) if tracks else None
        case "improve" | "camp":
            improvable = any(improvement(hero.tracks, card) for card in cards_in(hero.tracks))
            return pending if improvable or (pending.kind == "camp" and hero.wounds) else None
    return pending


def _cards_for(journey: Journey, hero: ExpeditionHero, found_in: str) -> tuple[CombatCard, ...]:
    """If it can be, one goes with something that the hero has found before, and one is the group's own."""
    dice = journey.dice
    if found_in in treasures.TRACKS:
        pile = [entry.card for entry in treasures.TRACKS[found_in].cards]
    else:
        held = {card.name.removeprefix(GREATER) for card in cards_in(hero.tracks)}
        akin = [
            entry.card
            for track in treasures.TRACKS.values()
            if any(entry.card.name in held for entry in track.cards)
            for entry in track.cards
        ]
        pile = [dice.pick(cards) for cards in (akin, journey.state.own_cards) if cards]
        pile += dice.shuffled(treasures.CARDS.values())
    named = {card.name: card for card in pile if fits(hero.tracks, [card])}
    return tuple(named.values())[:CARDS_OFFERED]


def _tracks_for(journey: Journey, hero: ExpeditionHero) -> Tracks:
    dice, held = journey.dice, {track.name for track in hero.tracks}
    pile = dice.shuffled(treasures.TRACKS.values())
    pile[1:1] = dice.shuffled(journey.state.own_tracks)[:1]
    named = {track.name: ExpeditionTrack.of(track) for track in pile if track.name not in held}
    return tuple(track for track in named.values() if fits(hero.tracks, track.cards))


def _put(hero: ExpeditionHero, place: int, track: ExpeditionTrack) -> None:
    hero.tracks = (*hero.tracks[:place], track, *hero.tracks[place + 1 :])


def take_card(journey: Journey, hero: ExpeditionHero, name: str, place: int, instead_of: str) -> None:
    card, track = next(each for each in hero.pending[0].cards if each.name == name), hero.tracks[place]
    _put(hero, place, track.swapped(instead_of, card))
    journey.tell(log.ExpeditionCardTaken(hero.seat, name, instead_of, track.name), hero.seat)


def take_track(journey: Journey, hero: ExpeditionHero, name: str, place: int | None) -> None:
    """With no place, it is a further track."""
    track = next(each for each in hero.pending[0].tracks if each.name == name)
    given_up = None if place is None else hero.tracks[place].name
    _put(hero, len(hero.tracks) if place is None else place, track)
    journey.tell(log.ExpeditionTrackTaken(hero.seat, name, given_up, len(hero.tracks)), hero.seat)


def improve(journey: Journey, hero: ExpeditionHero, place: int, name: str) -> None:
    track = hero.tracks[place]
    better = improved(next(card for card in track.cards if card.name == name))
    assert better, "only cards that can be improved are offered"
    _put(hero, place, track.swapped(name, better))
    journey.tell(log.ExpeditionCardImproved(hero.seat, name, better.name), hero.seat)


def change_wounds(journey: Journey, hero: ExpeditionHero, change: int) -> None:
    if change:
        hero.wounds += change
        journey.tell(log.ExpeditionWoundsChanged(hero.seat, change, hero.wounds), hero.seat)
