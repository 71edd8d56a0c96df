import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player, play_out_the_consequences
from tests.browser.story.troupe import CHARACTERS, cast
from tests.support.browser import looks_right, screenshot


@pytest.mark.long
def test_a_challenge_a_summons_a_lent_seat_a_level_down_and_a_name_that_is_hidden_afterwards(server, pages):
    group = server.group("ann", "bo", "cy")
    host, lender, borrower = group.people
    cast(group, group.people)
    bos_character = CHARACTERS[1][0]
    asked = {"game": "story", "pace": "live", "options": {"level_down": True}}
    session = host.post(f"campaigns/{group.campaign}/sessions/", **asked)["id"]
    players = ann, bo, cy = [
        Player(pages(person, f"/sessions/{session}/", reduced_motion="reduce")) for person in group.people
    ]
    for player in players:
        player.press("Sit down")
        expect(player.page.get_by_role("button", name="Sit down")).to_be_hidden()
    ann.page.locator('[data-offer="table.start"]').click()

    def snapshot():
        return host.snapshot(session)

    def finish_the_turn(actor, askers, claims):
        for player in askers:
            player.press("No dice from me")
        actor.press("Freeze the pool")
        for player in askers:
            question = f"Why now, at step {snapshot()['seq']}?"
            player.write("ask", question)
            actor.write("answer", f"{question} Because the tune demands it.", drawback=claims)
        actor.awards()
        actor.reads("Best question")
        play_out_the_consequences(players, snapshot)

    for player, fact in zip(players, ("We are in a shoe.", "It is laced shut.", "It is open."), strict=True):
        player.write("proclaim", fact)
    facts = ann.opens("Facts")
    for name in ("It is open.", "Challenge it", "It is laced shut."):
        ann.press(name, within=facts)
    screenshot(bo.page, "challenge")
    bo.press("Uphold it", within=bo.page)
    cy.page.get_by_label("Your new proclamation").fill("It smells open.")
    cy.page.get_by_label("Your new proclamation").press("Control+Enter")
    cy.reads("It smells open.")
    for player in (ann, bo):
        player.press("Ready to play")
    for player in players:
        player.awards("" if player is bo else "laced")

    for actor, askers, claims in ((bo, (ann, cy), True), (cy, (bo, ann), False), (bo, (ann, cy), True)):
        actor.write(
            "declare", f"I hum, for turn {snapshot()['view']['turns']}.", inability="Flabby", drawback=claims
        )
        finish_the_turn(actor, askers, claims)
    ann.write("declare", "I untie the laces.", inability="Flabby")
    bo.press("Summon a new NPC")
    summons = bo.prompt.locator('form[data-offer="summon"]')
    summons.get_by_label("Name").fill("The Aglet")
    summons.get_by_label("What they are trying to do").fill("Hold it all together.")
    summons.get_by_label("A Drawback that nobody else has").fill("Frays under questioning")
    bo.press("Summon them", within=summons)
    ann.reads("The Aglet")
    screenshot(ann.page, "summoned")
    finish_the_turn(ann, (cy, bo), False)

    [offer] = [each for each in lender.snapshot(session)["offers"] if each["type"] == "table.hand_over"]
    lender.answer(
        session, "table.hand_over", {"to": offer["schema"]["properties"]["to"]["oneOf"][1]["const"]}
    )
    lent = borrower.snapshot(session)["seats"][1]["name"]
    expect(ann.opens("Sheets").get_by_role("heading", name=bos_character)).to_contain_text(lent)
    expect(ann.script.locator(".speech", has_text="It is laced shut.")).not_to_contain_text(lent)
    lender.answer(session, "table.take_back")

    ann.press("Bring down the curtain", within=ann.page)
    looks_right(ann.page, "curtain")
    ann.press("Yes, end the story", within=ann.page)
    for player in (ann, cy):
        player.press("No closing turn for me")
    for player in players:
        player.awards("" if player is bo else bos_character)
    bo.prompt.locator('[data-opens="level_down"]').click()
    bo.prompt.get_by_label("A new Drawback").fill("Hums in two parts")
    bo.prompt.get_by_text("Squeamish: -5").click()
    bo.prompt.get_by_label("A word for the new rank").fill("operatically")
    screenshot(bo.page, "level-down")
    bo.press("Get worse")
    bo.reads("operatically squeamish")
    group.play(session, lambda now: now["result"])

    bo.page.goto(f"/campaigns/{group.campaign}/")
    bo.page.get_by_role("link", name=bos_character).first.click()
    expect(bo.page.get_by_role("main")).to_contain_text("Became operatically Squeamish")
    looks_right(bo.page, "character")
    cy.page.goto(f"/campaigns/{group.campaign}/cast/npcs/")
    cy.page.get_by_role("link", name="The Aglet").click()
    looks_right(cy.page, "npc")

    ann.opens("Log").locator('[data-type="summoned"]').get_by_role("button", name="Hide or show").click()
    name = ann.page.get_by_role("dialog").locator("form", has_text="The Aglet")
    screenshot(ann.page, "hiding", full_page=False)
    ann.press("Hide it from everyone", within=name)
    expect(ann.script).not_to_contain_text("The Aglet")
    cy.page.reload()
    expect(cy.page.get_by_role("heading", level=1)).to_have_text("(hidden by an owner)")
