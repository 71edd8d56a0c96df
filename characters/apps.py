from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save

from campaigns import hooks
from campaigns.slots import CareerPart, Link, Panel


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = "Yes, But..."

    party_links = [Link("Characters", "cast", order=10)]
    world_links = [
        Link("NPCs", "npcs", order=30),
        Link("Canon", "canon", order=35),
        Link("Story settings", "story_settings", order=40),
    ]
    stage_panels = [Panel("characters/parts/party.html", "characters.pages.cast.party", order=20)]
    career_parts = [CareerPart("characters.services.career.stories", order=10)]

    def ready(self) -> None:
        from characters.services import copies, world_pages

        hooks.steps_made.connect(copies.follow_changed_lines)
        for figure in ("characters.Character", "characters.Npc"):
            post_save.connect(world_pages.after_save, sender=figure)
            post_delete.connect(world_pages.after_delete, sender=figure)
