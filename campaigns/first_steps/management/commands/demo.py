from typing import Any

from django.core.management.base import BaseCommand

from campaigns.first_steps import showcase


class Command(BaseCommand):
    help = "Add a made-up campaign, which the landing page then shows to everyone. Once is enough."

    def handle(self, *args: Any, **options: Any) -> None:
        if showcase.load():
            self.stdout.write(f"Added the demo campaign, {showcase.NAME}.")
