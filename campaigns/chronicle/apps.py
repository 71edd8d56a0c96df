from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from campaigns.slots import Link, Panel


class ChronicleConfig(AppConfig):
    name = "campaigns.chronicle"

    chronicle_links = [
        Link("Timeline", "chronicle", order=-20),
        Link("Standings", "chronicle_standings", order=-10),
    ]
    stage_panels = [
        Panel(
            "chronicle/cliffhanger_panel.html",
            "campaigns.chronicle.pages.endings.cliffhanger_panel",
            order=10,
        )
    ]
    settings_panels = [Panel("chronicle/link_panel.html", "campaigns.chronicle.pages.members.link_panel")]

    def ready(self) -> None:
        from campaigns.chronicle.services import search_index

        pre_migrate.connect(search_index.before_migrating, sender=self)
        post_migrate.connect(search_index.after_migrating, sender=self)
