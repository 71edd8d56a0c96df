from decks.models.cards import Card, Piece, Track, TrackCard
from decks.models.decks import Deck, DeckCard, DeckRules, DeckTrack, DeckVersion
from decks.models.encounters import Encounter, Foe
from decks.models.records import Bout, Hit
from decks.models.trials import Trial

__all__ = [
    "Bout",
    "Card",
    "Deck",
    "DeckCard",
    "DeckRules",
    "DeckTrack",
    "DeckVersion",
    "Encounter",
    "Foe",
    "Hit",
    "Piece",
    "Track",
    "TrackCard",
    "Trial",
]
