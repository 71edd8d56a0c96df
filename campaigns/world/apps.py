from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete

from campaigns.slots import Link, Panel


class WorldConfig(AppConfig):
    name = "campaigns.world"

    world_links = [Link("Pages", "world", order=0)]
    chronicle_links = [Link("Story so far", "story_so_far", order=-15)]
    play_links = [Link("Chat", "campaign_chat", order=10)]
    campaign_panels = [
        Panel("world/chat_panel.html", "campaigns.world.pages.chat.latest_panel", aside=True, order=20)
    ]

    def ready(self) -> None:
        from campaigns.world.services import pages

        pre_delete.connect(pages.delete_secrets_of, sender=settings.AUTH_USER_MODEL)
