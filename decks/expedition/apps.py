from django.apps import AppConfig

from campaigns.slots import CareerPart


class ExpeditionConfig(AppConfig):
    name = "decks.expedition"
    verbose_name = "Expeditions"

    career_parts = [CareerPart("decks.expedition.services.career.expeditions", order=40)]
