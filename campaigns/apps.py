from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from campaigns.slots import Link, Panel


class CampaignsConfig(AppConfig):
    name = "campaigns"

    campaign_tabs: list[Link] = []
    campaign_panels: list[Panel] = []
    home_panels: list[Panel] = []
    account_tabs: list[Link] = []
    footer_links: list[Link] = []

    def ready(self) -> None:
        # Kinds of due work, and what follows each step, register as they are imported.
        autodiscover_modules("tasks")
        import campaigns.play.admin  # noqa: F401
