import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.browser.story.troupe import cast
from tests.support.browser import screenshot


@pytest.mark.long
def test_a_gnoblin_cannot_be_called_while_typing_and_a_voice_is_summed_up_later(server, pages):
    group = server.group("ann", "bo", "cy")
    ann, bo, _ = group.people
    session = group.start("story", seats=cast(group, group.people, ("Gnork", "Gnoblin")))
    group.play(session, lambda snapshot: snapshot["view"]["may_declare"])
    neighbour, gnoblin = (Player(pages(person, f"/sessions/{session}/")) for person in (ann, bo))
    call = neighbour.prompt.get_by_role("button", name="for hesitating")

    gnoblin.press("I'll go next")
    expect(call).to_be_visible()
    gnoblin.prompt.get_by_role("textbox").press_sequentially("I was just ")
    expect(call).to_be_hidden()
    expect(call).to_be_visible()

    gnoblin.prompt.get_by_role("textbox").clear()
    gnoblin.prompt.get_by_role("radio", name="Yucky").check()
    gnoblin.press("Said aloud")
    neighbour.press("Sum it up", within=neighbour.opens("Log"))
    neighbour.page.get_by_label("What was said, in short").fill("He proposes to the door.")
    neighbour.page.get_by_role("button", name="Save").click()
    expect(gnoblin.stage).to_contain_text("He proposes to the door.")
    screenshot(gnoblin.page, "waiting")
