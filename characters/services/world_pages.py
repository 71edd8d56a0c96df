"""Keeps the page that each character and NPC has in the world in step with their sheet."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from campaigns.models import Campaign
from campaigns.world.models import Page
from campaigns.world.services import figures
from characters.models import Character, Npc


def _figure(figure: Character | Npc) -> str:
    return f"{figure._meta.model_name}:{figure.key}"


def sheet_of(figure: Character | Npc) -> figures.Sheet:
    calling = f"{figure.race} {figure.character_class}".strip()
    facts = ", ".join(filter(None, [calling, getattr(figure, "home", "")]))
    summary = " ".join(filter(None, [facts and f"{facts}.", figure.about]))
    looks = [figure.key, figure.name, figure.race, figure.character_class, figure.portrait_seed]
    url = f"/{figure._meta.model_name}s/{figure.pk}/"
    return figures.Sheet(_figure(figure), figure.name, summary, url, looks, figure.picture_id)


def page_of(figure: Character | Npc) -> Page:
    return Page.objects.select_related("picture").get(campaign=figure.campaign_id, figure=_figure(figure))


def keep_in_step(campaign_id: UUID, cast: Sequence[Character | Npc]) -> None:
    if cast:
        figures.follow(campaign_id, [sheet_of(each) for each in cast])


def after_save(instance: Character | Npc, raw: bool, **kwargs: Any) -> None:
    # A fixture brings its own pages.
    if not raw:
        keep_in_step(instance.campaign_id, [instance])


def after_delete(instance: Character | Npc, origin: Any, **kwargs: Any) -> None:
    if not isinstance(origin, Campaign):
        figures.release(Page.objects.filter(campaign=instance.campaign_id, figure=_figure(instance)))


def after_import(campaign: Campaign) -> None:
    """An archive from before there were pages has none, and none holds the addresses of sheets."""
    cast: list[Character | Npc] = [
        *Character.objects.filter(campaign=campaign).order_by("pk"),
        *Npc.objects.filter(campaign=campaign).order_by("pk"),
    ]
    figures.release(Page.objects.filter(campaign=campaign).exclude(figure__in=["", *map(_figure, cast)]))
    keep_in_step(campaign.pk, cast)
