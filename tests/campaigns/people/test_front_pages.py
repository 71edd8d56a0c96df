import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from campaigns.models import Invite
from campaigns.pages.front import TABLES_SHOWN
from campaigns.people.services import accounts
from characters.services.making import roll_character
from tests.support.qr_codes import read_qr_code
from tests.support.tables import Table


def waiting_for(awaited, other):
    table = Table.start("pebbles", awaited, other)
    table.play(until=lambda snapshot: snapshot["view"]["choosing"] == [])
    return table


def test_home_leads_with_the_sessions_that_wait_for_me(ann, bo):
    mine, theirs = waiting_for(ann, bo), waiting_for(bo, ann)
    home = ann.site.get("/").text
    assert "<h1>Your turn</h1>" in home
    assert (mine.id in home, theirs.id in home) == (True, False)


def test_the_front_page_puts_my_turn_first_and_shows_who_won(ann, bo, campaign):
    ended = Table.start("pebbles", ann, bo).play()
    mine, theirs = waiting_for(ann, bo), waiting_for(bo, ann)
    page = ann.site.get(campaign.get_absolute_url()).text
    assert page.index(mine.id) < page.index(theirs.id) < page.index(ended["id"])
    assert f"Won by</span> {ended['seats'][ended['result']['winners'][0]]['name']}" in page
    assert "1&nbsp;of&nbsp;1" in ann.site.get(f"{campaign.get_absolute_url()}chronicle/standings/").text


def test_the_front_page_leads_with_my_turn_the_cliffhanger_and_the_party(ann, bo, campaign):
    ended = Table.start("pebbles", ann, bo).play()
    bo.api.patch(f"sessions/{ended['id']}/ending/", {"cliffhanger": "The door knocks back"})
    _, hero = roll_character(bo.member), roll_character(bo.member)
    mine, *theirs = waiting_for(ann, bo), *(waiting_for(bo, ann) for _ in range(TABLES_SHOWN + 1))
    page = ann.site.get(campaign.get_absolute_url()).text
    order = [mine.id, "knocks back", "Make a character", hero.get_absolute_url(), theirs[1].id, "1 more game"]
    places = [page.index(each) for each in (*order, theirs[0].id)]
    assert places == sorted(places)
    assert page.count('href="/characters/') == 1


def test_an_invites_qr_code_holds_its_address(ann, campaign, settings):
    settings.WICKED_PUBLIC_URL = "https://table.example.org:8443"
    invite = ann.api.post(f"campaigns/{campaign.pk}/invites/").json()
    for path in ("", "members/"):
        [picture] = re.findall(
            'src="(data:image/png[^"]+)"', ann.site.get(campaign.get_absolute_url() + path).text
        )
        assert read_qr_code(picture) == f"https://table.example.org:8443/join/{invite['code']}/"


def test_no_page_or_list_makes_more_queries_as_it_grows(ann, bo, campaign):
    def grow():
        Table.start("pebbles", ann, bo).play()
        Table.start("pebbles", ann, bo)
        accounts.join_as_guest(Invite.objects.create(campaign=campaign).code, "Gus")
        ann.api.post("campaigns/", {"name": "More"})
        ann.api.post("tokens/", {"name": "More", "campaign": campaign.pk})

    def counts():
        front = campaign.get_absolute_url()
        pages = ["/", front, f"{front}members/", "/accounts/tokens/", "/accounts/delete/"]
        lists = ["/campaigns/", "/tokens/", f"{front}members/", f"{front}invites/"]
        found = {}
        for path in pages + [f"/api/v1{each}" for each in lists]:
            ann.site.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert ann.site.get(path).status_code == 200
            found[path] = len(queries)
        return found

    grow()
    before = counts()
    grow()
    assert counts() == before


@pytest.mark.parametrize(
    "name", ["R&D / #87?", "Пещера", "<b>Al</b>", "=1+1", "🦇🕯️", '"><script>', "{{ 1 }}"]
)
def test_any_name_comes_back_as_the_text_that_was_typed(ann, client, name):
    campaign = ann.api.post("campaigns/", {"name": name}).json()
    link = ann.api.post(f"campaigns/{campaign['id']}/invites/").json()["url"]
    shown = [client.get(link), client.post(link, {"name": name}, follow=True), client.get("/")]
    shown += [client.get("/accounts/"), ann.site.get(f"{campaign['url']}members/")]
    for page in shown:
        assert escape(name) in page.text
        assert escape(name) == name or name not in page.text

    members = f"campaigns/{campaign['id']}/members/"
    guest = ann.api.get(members).json()["results"][1]
    assert (campaign["name"], guest["name"]) == (name, name)
    assert ann.api.delete(f"{members}{guest['username']}/").status_code == 204


@pytest.mark.parametrize("name", ["", " \u00a0\n", "n" * 101, "a\0b", None, ["a"]])
def test_a_name_that_cannot_be_one_is_refused(ann, name):
    assert list(ann.api.post("campaigns/", {"name": name}).json()["errors"]) == ["name"]


def test_a_stale_form_and_a_missing_page_say_what_to_do(client, db):
    client.handler.enforce_csrf_checks = True
    assert "reload the page" in client.post("/accounts/login/").text
    assert "Check the link" in client.get("/nowhere/").text
