"""Which links a page's header shows, and which of them is open."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from campaigns import slots
from campaigns.models import Member

# Each leads to the first link in its slot.
TABS = (
    ("Play", "dice", "play_links"),
    ("World", "map", "world_links"),
    ("Party", "users", "party_links"),
    ("Chronicle", "scroll", "chronicle_links"),
)
SETTINGS = slots.Link("Settings", "campaign_settings", "settings")


@dataclass
class ShownLink:
    title: str
    url: str
    icon: str
    url_name: str = ""
    current: bool = False


@dataclass(frozen=True)
class CampaignNavigation:
    tabs: list[ShownLink]
    sections: list[ShownLink]
    """The links under the open tab."""
    settings: ShownLink


def shown_links(links: Iterable[slots.Link], member: Member | None) -> list[ShownLink]:
    args = [member.campaign_id] if member else []
    return [
        ShownLink(link.title, reverse(link.url_name, args=args), link.icon, link.url_name)
        for link in links
        if not link.owners_only or (member and member.is_owner)
    ]


def mark_current(links: list[ShownLink], path: str, name: str | None) -> None:
    """The open link is the one with this title or URL name, or else the nearest above the page."""
    named = [link for link in links if name in (link.url_name, link.title)]
    if found := named or [link for link in links if path.startswith(link.url)]:
        max(found, key=lambda link: len(link.url)).current = True


def campaign_navigation(member: Member, path: str, name: str | None) -> CampaignNavigation:
    under = {slot: shown_links(slots.declared(slot), member) for _, _, slot in TABS}
    *added, settings = shown_links([*slots.declared("campaign_tabs"), SETTINGS], member)
    mark_current([*(link for links in under.values() for link in links), *added, settings], path, name)
    opened = next((links for links in under.values() if any(link.current for link in links)), [])
    tabs = [
        ShownLink(title, under[slot][0].url, icon, current=under[slot] is opened)
        for title, icon, slot in TABS
    ]
    return CampaignNavigation([*tabs, *added], opened, settings)
