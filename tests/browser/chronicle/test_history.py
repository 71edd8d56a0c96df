import pytest
from playwright.sync_api import expect

from tests.support.browser import looks_right, screenshot


@pytest.mark.long
def test_a_group_makes_a_rule_keeps_its_history_and_shares_it(server, pages):
    group = server.group("ann", "bo", "cy")
    ann, *others = group.people
    home, story = f"/campaigns/{group.campaign}/", group.start("story")

    page = pages(ann, f"{home}house-rules/")
    page.get_by_label("From now on").fill("Whoever mentions the walrus makes the tea.")
    page.get_by_role("button", name="Put it to the vote").click()
    looks_right(page, "vote")
    [proposal] = ann.every("house-rules/proposals/", campaign=group.campaign)
    for person in others:
        person.post(f"house-rules/proposals/{proposal['id']}/vote/", {"vote": "yea"})
    page.get_by_role("button", name="Nay").click()
    expect(page.get_by_text("2 Yea")).to_be_visible()
    screenshot(page, "passed")
    page.goto(f"{home}house-rules/")
    screenshot(page, "book")

    # After the vote, since a story played at random may propose a rule of its own.
    group.play(story, until=lambda snapshot: snapshot["seq"] > 14)
    ann.post(f"sessions/{story}/end/")
    group.play(story, until=lambda snapshot: snapshot["result"])
    page.goto(f"/sessions/{story}/")
    page.get_by_role("button", name="Table menu").click()
    expect(page.get_by_role("dialog")).to_contain_text("makes the tea")

    page.goto(f"{home}chronicle/1/")
    page.get_by_label("What should be remembered?").fill("Nobody had seen the walrus, and all had felt it.")
    page.get_by_role("button", name="Add it to the chronicle").click()
    page.get_by_role("link", name="Timeline").click()
    looks_right(page, "timeline")
    page.get_by_role("searchbox").fill("walrus")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_count(2)
    screenshot(page, "search")
    page.get_by_role("link", name="Chronicle", exact=True).click()
    page.get_by_role("link", name="Share").click()
    page.get_by_role("button", name="Make a public link").click()

    visitor = pages(server, page.get_by_label("Public link").input_value())
    visitor.get_by_role("link", name="Standings").click()
    looks_right(visitor, "standings")
    visitor.get_by_role("link", name="Timeline").click()
    visitor.get_by_role("link", name="Script").click()
    visitor.get_by_role("link", name="See who rocked").click()
    visitor.get_by_role("slider").press("End")
    expect(visitor.get_by_role("button", name="Forward one step")).to_be_disabled()
