from django.apps import AppConfig

from campaigns.slots import Link, Panel


class HouseRulesConfig(AppConfig):
    name = "campaigns.house_rules"
    verbose_name = "House rules"

    campaign_tabs = [Link("House rules", "house_rules", "gavel", 44)]
    campaign_panels = [
        Panel("house_rules/open_votes.html", "campaigns.house_rules.pages.front_panel", order=20)
    ]
    home_panels = [Panel("house_rules/open_votes.html", "campaigns.house_rules.pages.home_panel", order=20)]
