from typing import Any

from decks.rules.cards import CombatTrack
from decks.rules.wording import rules_text


def card_rows(tracks: tuple[CombatTrack, ...]) -> list[dict[str, Any]]:
    """For the table of cards in a rulebook."""
    return [
        {"track": track.name, "copies": entry.copies, "card": entry.card, "text": rules_text(entry.card)}
        for track in tracks
        for entry in track.cards
    ]
