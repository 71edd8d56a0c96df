"""How the site introduces each game, from what its rules and its adapter say of it."""

from functools import cache

from campaigns.play.adapter import Adapter, adapters
from campaigns.slots import GameCard, declared


def game_cards() -> list[GameCard]:
    made = [_card_of(each, 10 * place) for place, each in enumerate(adapters().values(), 1)]
    cards = {card.name: card for card in [*made, *declared("game_cards")]}
    return sorted(cards.values(), key=lambda card: card.order)


def game_card(name: str) -> GameCard:
    """A game that has been uninstalled still has its sessions to list."""
    found = (card for card in game_cards() if card.name == name)
    return next(found, GameCard(name, name.capitalize(), "", ""))


@cache
def _card_of(adapter: Adapter, order: int) -> GameCard:
    game = adapter.game
    return GameCard(
        game.name,
        game.title,
        adapter.pitch or adapter.blurb,
        adapter.players or f"{game.min_seats} to {game.max_seats} players",
        icon=adapter.icon,
        order=order,
        cover=adapter.cover,
        rulebook=adapter.rulebook,
    )
