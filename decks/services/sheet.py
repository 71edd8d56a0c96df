"""The deck that a character fights with, for its sheet and for its entry in the book."""

from collections.abc import Iterator

from campaigns.declarations.book import Block, Paragraph
from campaigns.kernel.grammar import listed
from characters.models import Character
from decks.building.plans import DeckPlan
from decks.models import Deck
from decks.services.choices import FightChoices
from decks.services.starting_decks import StartingDeck


def fighting_deck(character: Character) -> tuple[Deck | None, DeckPlan | StartingDeck]:
    """Its own deck, or None if it has only its class's; and what is in whichever it is."""
    choices = FightChoices(character.campaign)
    deck = choices.deck_of(character)
    return deck, deck.plan() if deck else choices.starting_deck(character)


def deck_in_book(character: Character) -> Iterator[Block]:
    who = fighting_deck(character)[1].combatant
    cards = (each.card.name + (f" ×{each.copies}" if each.copies > 1 else "") for each in who.cards)
    yield Paragraph(f"Fights with {listed(cards)}.")
