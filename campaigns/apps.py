from django.apps import AppConfig

from campaigns.slots import Link, Panel


class CampaignsConfig(AppConfig):
    name = "campaigns"

    campaign_tabs: list[Link] = []
    campaign_panels: list[Panel] = []
    home_panels: list[Panel] = []
    account_tabs: list[Link] = []
    footer_links: list[Link] = []
