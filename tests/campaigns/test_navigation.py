import re

import pytest
from django.apps import apps

from campaigns.slots import Link
from campaigns.web.navigation import campaign_navigation


def open_links(member, path, tab=None):
    nav = campaign_navigation(member, f"/campaigns/{member.campaign_id}/{path}", tab)
    return [link.title for link in (*nav.tabs, *nav.sections, nav.settings) if link.current]


def test_each_released_address_opens_under_one_tab(bo):
    places = {
        "": ["Play", "Table"],
        "house-rules/history/": ["Play", "House rules"],
        "evenings/3/": ["Play", "Evenings"],
        "cast/npcs/new/": ["World", "NPCs"],
        "cast/canon/": ["World", "Canon"],
        "cast/settings/": ["World", "Story settings"],
        "cast/retired/": ["Party", "Characters"],
        "members/": ["Party", "Members"],
        "tracks/7/": ["Party", "Tracks"],
        "chronicle/2/": ["Chronicle", "Timeline"],
        "chronicle/standings/": ["Chronicle", "Standings"],
        "settings/": ["Settings"],
    }
    assert {path: open_links(bo.member, path) for path in places} == places
    assert open_links(bo.member, "webhooks/", "Settings") == ["Settings"]
    assert bo.site.get(f"/campaigns/{bo.member.campaign_id}/notes/").context["tab"] == "house_rules"


@pytest.mark.parametrize(("owners_only", "added"), [(False, ["Rumours"]), (True, [])])
def test_another_apps_tab_follows_the_four(bo, monkeypatch, owners_only, added):
    tab = Link("Rumours", "game-options", "chat", 5, owners_only)
    monkeypatch.setattr(apps.get_app_config("boards"), "campaign_tabs", [tab], raising=False)
    page = bo.site.get(f"/campaigns/{bo.member.campaign_id}/members/").text
    [tabs] = re.findall('<nav class="tabs".*?</nav>', page, re.DOTALL)
    assert re.findall(r"</svg>(\w+)</a>", tabs) == ["Play", "World", "Party", "Chronicle", *added]
