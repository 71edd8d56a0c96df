from django.apps import AppConfig

from campaigns.slots import CareerPart, Panel


class BoardsConfig(AppConfig):
    name = "boards"
    verbose_name = "Development Build #87"

    career_parts = [CareerPart("boards.services.career.races", order=30)]
    house_rule_panels = [Panel("boards/house_rule_panel.html", aside=True)]
