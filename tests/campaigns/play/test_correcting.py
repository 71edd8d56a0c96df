"""A session's title can be corrected, and one that was opened by mistake can be removed."""

import pytest
from django.apps import apps

from campaigns.models import GameSession
from tests.support.tables import Table, run_due


def admin_page(table, action):
    return f"/admin/campaigns/gamesession/{table.id}/{action}/"


def test_the_host_or_an_owner_corrects_a_title_even_after_the_end(campaign, ann, bo, cy):
    table = Table.start("pebbles", bo, cy)
    assert bo.api.patch(table.path, {"title": " The\nCaev "}).json()["title"] == "The Caev"
    table.play()
    for _ in range(2):
        assert ann.api.patch(table.path, {"title": "The Cave"}).json()["title"] == "The Cave"
    assert "The Cave<" in cy.site.get(campaign.get_absolute_url()).text
    said = [event["text"] for event in table.events(cy) if event["type"] == "table.retitled"]
    assert said == ["Bo changes the session's title.", "Ann changes the session's title."]
    assert bo.api.patch(table.path, {"title": ""}).json()["title"] == "Session 1"


def test_a_new_title_leaves_play_as_it_was(table, ann):
    before = table.do(ann, "boast", text="Watch this")
    assert ann.api.patch(table.path, {"title": "Pebbles!"}).json()["offers"] == before["offers"]


@pytest.mark.parametrize("body", [{}, {"title": None}, {"title": "x" * 101}, {"title": "x", "pace": "post"}])
def test_a_bad_change_is_refused(body, choosing, ann):
    assert ann.api.patch(choosing.path, body).status_code == 400


def test_another_player_can_do_neither(choosing, bo):
    assert bo.api.patch(choosing.path, {"title": "Mine"}).json()["code"] == "hosts_only"
    assert bo.api.delete(choosing.path).json()["code"] == "hosts_only"


@pytest.mark.parametrize("game", ["story", "board", "combat"])
def test_a_session_that_nobody_played_is_removed_with_all_its_rows(game, ann, bo, cy):
    tables = [Table.start(game, ann, bo, cy, lobby=lobby, clock=60) for lobby in (True, False, True, False)]
    for table in tables[2:]:
        table.end(ann)
    run_due()
    for table in tables:
        bo.api.post(f"{table.path}chat/", {"words": "Wrong game"})
        assert ann.api.delete(table.path).status_code == 204
        assert ann.api.get(table.path).status_code == 404
    for model in apps.get_models():
        if model is not GameSession and any(each.related_model is GameSession for each in model._meta.fields):
            assert not model._default_manager.filter(session__isnull=False).exists()
    assert Table.start(game, ann, bo, cy).snapshot(ann)["number"] == 1


def test_a_session_that_was_played_stays(table, ann, admin_client):
    for _ in ("playing", "finished"):
        refused = ann.api.delete(table.path)
        assert (refused.status_code, refused.json()["code"]) == (409, "session_played")
        assert "which has been played" in admin_client.post(admin_page(table, "delete"), {"post": "yes"}).text
        table.end(ann)


def test_the_administrator_corrects_a_title_and_removes_sessions(ann, bo, admin_client):
    first, *others = (Table.start("pebbles", ann, bo) for _ in range(3))
    form = admin_client.get(admin_page(first, "change")).context
    assert list(form["adminform"].form.fields) == ["title"]
    hidden = {f.html_name: f.value() for f in form["inline_admin_formsets"][0].formset.management_form}
    hidden |= {
        f"seats-{n}-id": pk for n, pk in enumerate(form["original"].seats.values_list("pk", flat=True))
    }
    assert admin_client.post(admin_page(first, "change"), {"title": "The Cave", **hidden}).status_code == 302
    assert first.snapshot(bo)["title"] == "The Cave"
    assert first.events(bo)[-1]["text"] == "The site's administrator changes the session's title."
    admin_client.post(admin_page(first, "delete"), {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": [each.id for each in others], "post": "yes"}
    admin_client.post("/admin/campaigns/gamesession/", chosen)
    assert not GameSession.objects.exists()
