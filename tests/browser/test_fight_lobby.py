from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, looks_right
from tests.support.workshop import ARENA

expect.set_options(timeout=PATIENCE_MS)


def test_a_lobby_says_what_it_lacks_and_starts_once_it_has_it(server, pages):
    group = server.group("ann")
    ann, campaign = group.owner, group.campaign
    tracks = {each["name"]: each["id"] for each in ann.get("tracks/", campaign=campaign)["results"]}
    chosen = [tracks[name] for name in ("Brawn", "Shield", "Grit")]
    deck = ann.post("decks/", {"campaign": campaign, "name": "Duelist", "tracks": chosen})
    page = pages(ann, f"/campaigns/{campaign}/decks/{deck['id']}/")
    prompt = page.get_by_role("region", name="Prompt")

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def send(kind):
        page.locator(f'form[data-offer="{kind}"] .offer-send button').click()

    button("Fight with it").click()
    page.get_by_role("radio", name="The arena").check()
    expect(prompt).to_contain_text("Team B has nobody on it")
    expect(button("Start playing")).to_have_count(0)
    looks_right(page, "lobby-alone")
    button("Add a bot").click()
    send("table.add_bot")
    expect(button("Start playing")).to_be_visible()

    pit = ann.post("encounters/", {"campaign": campaign, "name": "The Pit", "rows": ARENA})
    button("Add a bot").click()
    send("table.add_bot")
    expect(page.locator(".place")).to_have_count(3)
    button("Change the options").click()
    page.get_by_role("region", name="Options").get_by_text("The Pit (two teams)").click()
    send("table.options")
    expect(prompt).to_contain_text("Encounter: The Pit")

    ann.delete(f"encounters/{pit['id']}/")
    ann.delete(f"decks/{deck['id']}/")
    page.reload()
    expect(prompt).to_contain_text("needs another deck")
    expect(prompt).to_contain_text("Encounter: Not available")
    looks_right(page, "lobby-stuck")
    assert [row for row in (pit, deck) if row["key"] in page.locator("main").inner_text()] == []

    page.get_by_role("radio", name="The Rat Cellar").check()
    expect(prompt).to_contain_text("Encounter: The Rat Cellar")
    button("Change").first.click()
    expect(page.get_by_role("group", name="Team")).to_have_count(0)
    page.get_by_role("radio", name="Rogue").check()
    looks_right(page, "lobby-foes")
    send("table.choose")
    button("Start playing").click()
    page.locator(".fight").wait_for()


def test_a_new_fight_asks_for_no_team_against_foes(server, pages):
    group = server.group("ann")
    page = pages(group.owner, f"/campaigns/{group.campaign}/sessions/new/?game=combat")
    page.get_by_label("With bots").check()
    page.get_by_role("radio", name="arena").check()
    expect(page.get_by_role("group", name="Team")).to_have_count(1)
    page.get_by_role("radio", name="The Rat Cellar").check()
    expect(page.get_by_role("group", name="Team")).to_have_count(0)
    looks_right(page, "new-fight")
