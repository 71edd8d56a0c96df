import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.support.browser import looks_right


@pytest.mark.long
def test_a_newcomer_on_a_phone_taps_through_to_the_result_without_typing_a_word(server, pages):
    page = pages(server, "/", phone=True, reduced_motion="reduce")
    page.locator('form[action="/play/story/"] button').first.click()
    me, result = Player(page), page.get_by_role("region", name="Result")
    my_move = page.locator('.prompt[data-awaited="true"]')
    line, curtain = page.locator(".coach-line"), page.get_by_role("button", name="Bring down the curtain")
    expect(line).to_be_visible()
    looks_right(page, "practice")

    def is_over():
        my_move.or_(result).wait_for()
        return result.is_visible()

    award = me.stage.locator('[data-offer="award"]').first
    while not is_over():
        form = my_move.locator(".prompt-answer").first.element_handle()
        if curtain.is_visible():
            curtain.tap()
        elif form.query_selector("textarea"):
            line.tap()
            form.query_selector("button.primary").tap()
        elif form.query_selector(".stage-pointer"):
            award.tap()
        else:
            form.query_selector("button[data-offer]").tap()
        form.wait_for_element_state("hidden")
        expect(me.prompt.or_(result).get_by_role("heading", level=2).first).to_be_in_viewport()

    expect(result).to_contain_text("Johnny Orthogonal rocks!")
    me.reads("I heave the cheese back")
    expect(me.script).not_to_contain_text("lets the turn go by")
    expect(page.get_by_role("link", name="Invite your friends")).to_be_visible()
