"""Pictures for what a setting describes, before anybody has been made from it."""

from django import template

from campaigns.pictures.portraits import portrait_url
from campaigns.templatetags.wicked import portrait
from characters.lore.book import SettingNpc
from characters.services.settings import npc_key_for

register = template.Library()


@register.simple_tag
def sample_portrait() -> str:
    """The path for a character of whom nothing has been chosen yet."""
    return portrait_url("", race="stranger")


@register.simple_tag
def origin_portrait(field: str, name: str) -> str:
    """Somebody of this `race`, or of this `character_class`."""
    return portrait(portrait_url(name, **{"race": "stranger", field: name}))


@register.simple_tag
def setting_portrait(npc: SettingNpc) -> str:
    return portrait(portrait_url(npc_key_for(npc.name), npc.name, npc.race, npc.character_class))
