from django.apps import AppConfig

from campaigns.slots import CareerPart, Link, Panel


class DecksConfig(AppConfig):
    name = "decks"

    campaign_tabs = [Link("Decks", "decks", "cards", order=45)]
    career_parts = [
        CareerPart("decks.services.career.fights", order=20, book="decks.services.sheet.deck_in_book")
    ]
    character_panels = [
        Panel("decks/character_panel.html", "decks.pages.workshop.character_panel", aside=True)
    ]
