from campaigns.chronicle.services.endings import latest_cliffhanger
from campaigns.models import GameSession
from tests.support.archives import bring_in, download
from tests.support.html_forms import form_with
from tests.support.tables import Table

KNOCK = "Somebody knocks, from inside the pie."


def played(*people):
    table = Table.start("pebbles", *people)
    table.play()
    return table


def test_any_player_writes_the_cliffhanger_and_the_host_the_title(campaign, ann, bo, cy):
    ending = f"{played(bo, cy).path}ending/"
    refused = cy.api.patch(ending, {"title": "Mine", "cliffhanger": KNOCK})
    assert (refused.json()["code"], cy.api.get(ending).json()["cliffhanger"]) == ("hosts_only", "")
    assert cy.api.patch(ending, {"cliffhanger": "x" * 501}).status_code == 400
    cy.api.patch(ending, {"title": "", "cliffhanger": KNOCK})
    assert bo.api.patch(ending, {"title": "The Pie"}).json() == {"title": "The Pie", "cliffhanger": KNOCK}
    assert latest_cliffhanger(campaign.pk).author == cy.member

    [chapter] = ann.api.get(f"campaigns/{campaign.pk}/chronicle/").json()["results"]
    assert (chapter["title"], chapter["cliffhanger"]) == ("The Pie", KNOCK)
    assert KNOCK in ann.site.get(f"/campaigns/{campaign.pk}/book/").getvalue().decode()
    assert latest_cliffhanger(bring_in(ann, download(ann)).pk).words == KNOCK
    bo.api.patch(ending, {"cliffhanger": " "})
    assert latest_cliffhanger(campaign.pk) is None


def test_the_chronicle_shows_both_cliffhangers_when_two_are_written_at_once(campaign, bo, cy):
    table, url = played(bo, cy), f"/campaigns/{campaign.pk}/chronicle/1/"
    form = form_with(cy.site.get(url), "cliffhanger")
    assert "title" not in form.names
    bo.api.patch(f"{table.path}ending/", {"cliffhanger": KNOCK})
    clash = cy.site.post(url, form.sent() | {"do": "ending", "cliffhanger": "It is a trap."})
    assert "Saved meanwhile" in clash.text and latest_cliffhanger(campaign.pk).words == KNOCK
    cy.site.post(url, form_with(clash, "cliffhanger").sent() | {"do": "ending"})
    assert latest_cliffhanger(campaign.pk).words == "It is a trap."


def test_a_lobby_and_a_child_session_have_no_ending(bo, cy):
    lobby, child = Table.start("pebbles", host=bo, lobby=True), Table.start("pebbles", bo, cy)
    GameSession.objects.filter(pk=child.id).update(parent=lobby.id, child_number=1)
    for table in (lobby, child):
        assert bo.api.patch(f"{table.path}ending/", {"cliffhanger": KNOCK}).json()["code"] == "no_ending"
