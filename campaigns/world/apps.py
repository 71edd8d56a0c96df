from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class WorldConfig(AppConfig):
    name = "campaigns.world"

    def ready(self) -> None:
        from campaigns.world.services import pages

        pre_delete.connect(pages.delete_secrets_of, sender=settings.AUTH_USER_MODEL)
