import re

import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player, play_out_the_consequences
from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot
from tests.support.processes import wait_for

NAMES = ["Ann", "Bo", "Cy", "Di"]


def make_a_character(page, lobby):
    page.goto(lobby)
    page.get_by_role("link", name="Make a character").click()
    # The button does nothing until the page's script has loaded.
    page.wait_for_url("**/cast/new/**")
    page.get_by_role("button", name="Roll one for me").click()
    page.get_by_role("button", name="Join the cast").click()
    page.wait_for_url(lobby)


def set_the_scene(players, facts):
    for player, fact in zip(players, facts, strict=True):
        player.write("proclaim", fact, lasting="soup" in fact)
    for player in players[:3]:
        player.press("Ready to play")
    for player in players:
        player.awards(facts[0] if player is players[1] else facts[1])


@pytest.mark.long
def test_four_friends_play_two_scenes_see_who_rocks_and_find_it_all_after_a_restart(own_server, pages):
    host = own_server.account("ann")
    campaign = host.post("campaigns/", name="The Tuesday Cave")["id"]
    link = host.post(f"campaigns/{campaign}/invites/")["url"]
    guests = [Player(pages(own_server, link, reduced_motion="reduce")) for _ in NAMES[1:]]
    players = ann, bo, cy, di = [Player(pages(host)), *guests]
    for name, guest in zip(NAMES[1:], guests, strict=True):
        guest.page.get_by_role("textbox").fill(name)
        guest.page.get_by_role("button", name="Join").click()
        guest.page.wait_for_url(re.compile(campaign))

    ann.page.goto(f"/campaigns/{campaign}/sessions/new/?game=story")
    ann.page.get_by_role("radio", name="Printed order").check()
    ann.page.get_by_role("button", name="Open the lobby").click()
    ann.page.wait_for_url(re.compile(r"/sessions/[0-9a-f-]{36}/$"))
    table, session = ann.page.url, ann.page.url.split("/")[-2]

    def snapshot():
        return host.snapshot(session)

    for seat, player in enumerate(players):
        make_a_character(player.page, table)
        if len(snapshot()["seats"]) == seat:
            player.press("Sit down")
            wait_for(lambda seat=seat: len(snapshot()["seats"]) > seat)
    ann.page.locator('[data-offer="table.start"]').click()

    set_the_scene(
        players,
        [
            "We are queueing outside the Library of Smells.",
            "The queue has not moved since spring.",
            "All soup is spicy, and some of it is armed.",
            "The librarian is asleep on the only key.",
        ],
    )
    expect(bo.prompt).to_contain_text("I thought what I'd do was")
    screenshot(bo.page, "declare")
    assert_accessible(bo.page)
    bo.write("declare", "I jump the queue, literally.", inability="Clumsy", drawback=True)
    ann.press("We are queueing")
    screenshot(ann.page, "hinder")
    ann.press("Add 1 die")
    cy.press("No dice from me")
    di.press("No dice from me")
    bo.press("We are queueing")
    screenshot(bo.page, "strike")
    bo.press("The queue has not moved", within=bo.page.get_by_role("list", name="Facts to cite"))
    bo.reads("strikes the die")
    bo.press("Freeze the pool")
    for asker, question, answer in (
        (ann, "What did you use as a springboard?", "A bishop. He had volunteered, in a sense."),
        (di, "Why are you holding your shoes?", "It is a library."),
        (cy, "Who is minding your place?", "My previous self, who is furious."),
    ):
        asker.write("ask", question)
        bo.write("answer", answer, drawback=True)
    cy.press("Star this answer", within=cy.opens("Log"))
    screenshot(bo.page, "award")
    bo.awards("springboard")
    play_out_the_consequences(players, snapshot)
    screenshot(cy.page, "between")

    for player in (ann, cy, di):
        player.press("End the scene")
    set_the_scene(players, ["Inside, it is dark.", "The dark smells of toast.", "Nobody has toast.", "Yet."])
    expect(di.opens("Facts")).to_contain_text("All soup is spicy")
    ann.write("declare", "I borrow the smell of rain.", inability="Silly")
    bo.press("Summon a new NPC")
    summons = bo.prompt.locator('form[data-offer="summon"]')
    summons.get_by_label("Name").fill("The Overdue Troll")
    summons.get_by_label("What they are trying to do").fill("Collect a fine from the year 12.")
    summons.get_by_label("A Drawback that nobody else has").fill("Can only count to nearly three")
    screenshot(bo.page, "summon")
    bo.press("Summon them", within=summons)
    ann.reads("The Overdue Troll")
    for player in (bo, cy, di):
        player.press("No dice from me")
    ann.press("Freeze the pool")
    di.press("No question")
    cy.press("No question")
    bo.write("ask", "How will you pay?")
    ann.prompt.get_by_role("checkbox", name="Plays to The Overdue Troll").check()
    ann.write("answer", "With two coins, twice, until he gives up.")
    ann.awards()
    play_out_the_consequences(players, snapshot)

    ann.page.get_by_role("button", name="Table menu").click()
    ann.page.get_by_role("button", name="End the session…").click()
    ann.page.get_by_role("button", name="End the session", exact=True).click()
    for player in (cy, di):
        player.press("No closing turn for me")
    expect(cy.stage.get_by_role("list", name="Answers that you starred")).to_contain_text("A bishop")
    screenshot(cy.page, "final-seven")
    anns, bos = (each["name"] for each in snapshot()["view"]["players"][:2])
    for player in players:
        player.awards(f"All seven to {anns if player is bo else bos}")
    for seat, sheet in enumerate(snapshot()["view"]["players"]):
        if sheet["owes_rule_change"]:
            players[seat].press("Own up")
    for player in players:
        expect(player.page.get_by_role("heading", name=f"{bos} rocks!")).to_be_visible()
    screenshot(di.page, "result")

    pages.allow("WebSocket|ERR_CONNECTION")
    own_server.restart()
    di.page.goto(f"{own_server.url}/sessions/{session}/")
    expect(di.page.get_by_role("heading", name=f"{bos} rocks!")).to_be_visible()
    di.page.get_by_role("link", name="Read it as a script").click()
    expect(di.page.get_by_role("article")).to_contain_text("A bishop. He had volunteered, in a sense.")
    screenshot(di.page, "scene-log")
    assert_accessible(di.page)
    assert_fits_a_phone(di.page)
    di.page.get_by_role("article").get_by_role("link", name="Scene 2").click()
    expect(di.page.get_by_role("article")).to_contain_text("summons The Overdue Troll")
    di.page.goto(f"{own_server.url}/campaigns/{campaign}/cast/npcs/")
    di.page.get_by_role("link", name="The Overdue Troll").click()
    expect(di.page.get_by_role("main")).to_contain_text("Collect a fine from the year 12.")
