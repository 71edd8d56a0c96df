from typing import Any

from django import template

from campaigns.world.models import Page, PageKind
from campaigns.world.pages.reading import all_about

register = template.Library()

ICONS = {
    PageKind.PERSON: "user",
    PageKind.PLACE: "map",
    PageKind.FACTION: "flag",
    PageKind.THING: "key",
    PageKind.HANDOUT: "scroll",
    PageKind.NOTE: "note",
    PageKind.THREAD: "hourglass",
}


@register.filter
def kind_icon(kind: PageKind) -> str:
    return ICONS[kind]


@register.inclusion_tag("world/parts/on_a_sheet.html", takes_context=True)
def world_notes(context: template.Context, page: Page) -> dict[str, Any]:
    """What the world knows of a character or an NPC, for their own page."""
    return {**context.flatten(), **all_about(context["member"], page)}  # type: ignore[dict-item]
