from django.apps import AppConfig

from campaigns.slots import Link, Panel


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = "Yes, But..."

    campaign_tabs = [
        Link("Cast", "cast", "mask", 20),
    ]
    campaign_panels = [
        Panel("characters/parts/my_characters.html", "characters.pages.cast.my_characters", aside=True),
    ]
