"""Where a character or an NPC has turned up, for their pages."""

from collections import defaultdict
from dataclasses import dataclass

from django import template
from django.core.paginator import Page
from django.urls import reverse

from campaigns.play.adapter import adapters
from campaigns.play.wording import read_records
from campaigns.web.rendering import page_of
from characters.models import Character, Entry, EntryKind, Npc, Summoning
from characters.services import world_pages
from characters.services.career import Outing, career_of, tallies

register = template.Library()
register.filter("world_page", world_pages.page_of)

SESSIONS_ON_A_PAGE = 8
ACTIONS_SHOWN = 4


@dataclass
class Appearance:
    outing: Outing
    actions: list[Entry]
    more: int

    @property
    def url(self) -> str:
        """A game with a log of its own is read there, and any other in the chronicle."""
        session = self.outing.session
        if (adapter := adapters().get(session.game)) and adapter.own_log:
            return adapter.own_log.url(session)
        return reverse("chronicle_chapter", args=[session.campaign_id, session.number])


@register.simple_tag(takes_context=True)
def career_page(context: template.Context, character: Character) -> dict[str, object]:
    career = career_of(character)
    page = page_of(context["request"], career, SESSIONS_ON_A_PAGE)
    spoken = Entry.objects.filter(character=character, withdrawn=False, kind=EntryKind.ACTION, interlude=None)
    shown = [outing.session for outing in page]
    actions = defaultdict(list)
    for entry in spoken.filter(session__in=shown).select_related("scene").order_by("pk"):
        actions[entry.session_id].append(entry)
    page.object_list = [
        Appearance(outing, done[:ACTIONS_SHOWN], len(done[ACTIONS_SHOWN:]))
        for outing in page
        for done in [actions[outing.session.pk]]
    ]
    read_records(entry for appearance in page for entry in appearance.actions)
    return {"tallies": tallies(career), "page": page}


@register.simple_tag(takes_context=True)
def summonings_of(context: template.Context, npc: Npc) -> Page[Summoning]:
    rows = Summoning.objects.filter(session__campaign=npc.campaign_id, npc_key=npc.key, withdrawn=False)
    page = page_of(context["request"], rows.select_related("session", "scene", "member").order_by("-pk"))
    page.object_list = read_records(page)
    return page
