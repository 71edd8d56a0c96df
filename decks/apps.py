from django.apps import AppConfig

from campaigns.slots import Link


class DecksConfig(AppConfig):
    name = "decks"

    campaign_tabs = [Link("Decks", "decks", "cards", order=45)]
