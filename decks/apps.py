from django.apps import AppConfig

from campaigns.slots import CareerPart, Link, Panel


class DecksConfig(AppConfig):
    name = "decks"

    party_links = [
        Link("Decks", "decks", order=30),
        Link("Tracks", "tracks", order=31),
        Link("Cards", "cards", order=32),
        Link("Encounters", "encounters", order=33),
    ]
    career_parts = [
        CareerPart("decks.services.career.fights", order=20, book="decks.services.sheet.deck_in_book")
    ]
    character_panels = [
        Panel("decks/character_panel.html", "decks.pages.workshop.character_panel", aside=True)
    ]
