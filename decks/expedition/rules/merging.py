"""Bringing an expedition's changes home to a deck that may have been edited meanwhile."""

from collections import Counter

from decks.expedition.rules.state import MOST_TRACKS_WON, ExpeditionTrack, Tracks
from decks.expedition.rules.worth import card_worth, track_worth
from decks.rules.cards import CombatCard


def brought_home(left: Tracks, returned: Tracks, now: Tracks) -> Tracks | None:
    """The deck as it is `now`, with what changed between the hero's leaving and returning.

    A reward whose place has been edited away takes that of the least useful card or track that neither the
    edit nor the expedition has touched. None means that there is no such place.
    """
    was = {track.key: track for track in left}
    kept = {track.key: track for track in returned if track.key}
    deck = list(now)
    given_up = [key for key in was if key not in kept]
    for won in (track for track in returned if not track.key):
        exchanged = given_up.pop(0) if given_up else None
        if any(track.name == won.name for track in deck if track.key != exchanged):
            return None
        untouched = [track for track in deck if was.get(track.key) == track]
        places = [track for track in untouched if track.key == exchanged] or [
            track for track in untouched if kept.get(track.key) == track
        ]
        if exchanged is None and len(deck) < MOST_TRACKS_WON:
            deck.append(won)
        elif places:
            deck[deck.index(min(places, key=track_worth))] = won
        else:
            return None
    # By name, so that a card that was itself edited is still found.
    spare = {track.key: _names(track) & _names(was[track.key]) for track in deck if track.key in was}
    swaps = [(key, *swap) for key, track in kept.items() for swap in _swaps(was[key], track)]
    homeless = [card for key, name, card in swaps if not _swap(deck, spare, key, name, card)]
    for card in homeless:
        places_left = [
            (each, track.key)
            for track in deck
            for each in track.cards
            if spare.get(track.key, Counter())[each.name]
        ]
        if not places_left:
            return None
        least, key = min(places_left, key=lambda place: card_worth(place[0]))
        _swap(deck, spare, key, least.name, card)
    return tuple(deck)


def _names(track: ExpeditionTrack) -> Counter[str]:
    return Counter(card.name for card in track.cards)


def _swaps(before: ExpeditionTrack, after: ExpeditionTrack) -> list[tuple[str, CombatCard]]:
    """A swap keeps a card's place in its track."""
    return [(old.name, new) for old, new in zip(before.cards, after.cards, strict=True) if old != new]


def _swap(
    deck: list[ExpeditionTrack], spare: dict[str, Counter[str]], key: str, name: str, card: CombatCard
) -> bool:
    if not spare.get(key, Counter())[name]:
        return False
    spare[key][name] -= 1
    place = [track.key for track in deck].index(key)
    deck[place] = deck[place].swapped(name, card)
    return True
