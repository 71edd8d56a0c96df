"""Between a campaign's rows and the tracks that a hero carries.

A card or track that was found joins the campaign's own when somebody first brings it home. A track that a
hero has changed becomes a track of theirs, so that the decks that shared it keep the original.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

import msgspec
from django.utils.text import slugify

from campaigns.kernel import limits
from campaigns.models import Campaign, Member
from campaigns.models.bases import new_key
from decks.expedition.rules.content import treasures
from decks.expedition.rules.state import ExpeditionTrack, Tracks
from decks.lists.names import list_key
from decks.models import Card, Deck, DeckCard, Track, TrackCard
from decks.models.cards import BOX_KEY
from decks.rules.cards import TRACK_SIZE, CombatCard, CombatTrack
from decks.services import editing, querysets

FOUND_KEY, CHANGED_KEY = "found-", "changed-"
"""How the keys begin of the rows that expeditions make."""
LOOSE_KEY = "loose "
FOUND = "Found on an expedition."


def box_tracks(tracks: tuple[CombatTrack, ...]) -> Tracks:
    return tuple(ExpeditionTrack.of(track, BOX_KEY + slugify(track.name)) for track in tracks)


def tracks_of(deck: Deck) -> Tracks:
    """Loose cards travel in fives, as tracks do."""
    whole = [
        ExpeditionTrack.of(entry.track.as_rules(), entry.track.key) for entry in deck.track_entries.all()
    ]
    loose = [entry.card.as_rules() for entry in deck.loose_cards.all() for _ in range(entry.copies)]
    fives = [tuple(loose[at : at + TRACK_SIZE]) for at in range(0, len(loose), TRACK_SIZE)]
    return (
        *whole,
        *(
            ExpeditionTrack(f"{LOOSE_KEY}{n}", f"Odds and Ends {n}", cards)
            for n, cards in enumerate(fives, 1)
        ),
    )


def numbered(name: str) -> Iterator[str]:
    yield name[: limits.NAME].strip()
    yield from (f"{name[: limits.NAME - 6].strip()} {number}" for number in count(2))


class DeckWriter:
    """Saves one hero's tracks. The campaign's box must be open."""

    def __init__(self, campaign: Campaign, member: Member, hero: str) -> None:
        self.campaign, self.member, self.hero = campaign, member, hero
        self.tracks = list(querysets.tracks().filter(campaign=campaign))
        self.cards: dict[str, list[Card]] = defaultdict(list)
        for card in Card.objects.filter(campaign=campaign):
            self.cards[list_key(card.name)].append(card)

    def save(
        self, deck: Deck, tracks: Tracks, note: str, *, stay_loose: Tracks = (), draft: bool = False
    ) -> None:
        loose = Counter(self._card(card) for track in tracks if track in stay_loose for card in track.cards)
        rows = [self._track(deck, track) for track in tracks if track not in stay_loose]
        entries = [DeckCard(card=card, copies=copies) for card, copies in loose.items()]
        editing.save_deck(deck, rows, entries, self.member, note=note, draft=draft)

    def _card(self, card: CombatCard) -> Card:
        """If the group has a different card of this name, the one that was found is numbered."""
        names = numbered(card.name)
        while rows := self.cards[list_key(name := next(names))]:
            for row in rows:
                if not row.monsters_only and row.as_rules() == msgspec.structs.replace(card, name=row.name):
                    return row
        row = Card(
            campaign=self.campaign, key=FOUND_KEY + new_key(), description=FOUND, **msgspec.to_builtins(card)
        )
        row.name = name
        editing.save_card(row, self.member)
        rows.append(row)
        return row

    def _track(self, deck: Deck, track: ExpeditionTrack) -> Track:
        cards = Counter(map(self._card, track.cards))
        for row in self.tracks:
            held = {entry.card: entry.copies for entry in row.cards.all()}
            if (row.key == track.key or row.name == track.name) and held == cards and not row.reserved:
                return row
        row = next(
            (each for each in self.tracks if each.key == track.key and _only_for(deck, each)), None
        ) or self._new(track)
        row.save()
        # Not by `save_track`, which would give the deck a version for each track.
        TrackCard.objects.filter(track=row).delete()
        TrackCard.objects.bulk_create(
            TrackCard(track=row, card=card, copies=copies) for card, copies in cards.items()
        )
        self.tracks = [
            *(each for each in self.tracks if each != row),
            saved := querysets.tracks().get(pk=row.pk),
        ]
        return saved

    def _new(self, track: ExpeditionTrack) -> Track:
        taken = {list_key(each.name) for each in self.tracks}
        as_found = treasures.TRACKS.get(track.name)
        if as_found and as_found.cards == track.entries and list_key(track.name) not in taken:
            return Track(
                campaign=self.campaign, key=FOUND_KEY + new_key(), name=track.name, description=FOUND
            )
        whose = f" ({self.hero})"
        name = next(
            each for each in numbered(track.name.removesuffix(whose) + whose) if list_key(each) not in taken
        )
        return Track(
            campaign=self.campaign,
            key=CHANGED_KEY + new_key(),
            name=name,
            author=self.member,
            description="Changed on an expedition.",
        )


def _only_for(deck: Deck, track: Track) -> bool:
    """Then it can change in place, and fifty expeditions do not leave fifty tracks behind."""
    return track.key.startswith(CHANGED_KEY) and list(editing.decks_using(track)) == [deck]
