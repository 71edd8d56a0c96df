from django.apps import AppConfig

from campaigns.slots import GameCard, Link


class DecksConfig(AppConfig):
    name = "decks"

    campaign_tabs = [Link("Decks", "decks", "cards", order=45)]
    game_cards = [
        GameCard(
            "combat",
            "Deck combat",
            "Your character is a deck. Block, dodge and get your blow in first, against friends or monsters.",
            "1 to 8 a side",
            "combat_rules",
            "combat",
            order=70,
        )
    ]
