from django import template
from django.db.models import QuerySet

from campaigns.models import GameSession, Member
from campaigns.world.services.vault.front_matter import properties_of

register = template.Library()


@register.filter
def properties(front_matter: str) -> list[tuple[str, str]]:
    """Each that has a value, with its name. A line that is no property has no name."""
    found = properties_of(front_matter)
    pairs = ((each.name, each.shown()) if ":" in each.text else ("", each.text.strip()) for each in found)
    return [(name, value) for name, value in pairs if value]


@register.simple_tag
def open_tables(member: Member) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=member.campaign_id, finished_at=None).order_by("-number")[:5]
