"""The frame keeps the prompt in sight, and the check of that can fail."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import banner, boast_box, button, log, prompt
from tests.support.browser import assert_accessible, screenshot
from tests.support.one_screen import PHONE, assert_one_screen, assert_one_screen_at_both_sizes, open_panel

PAGE = """<body style="margin: 0"><section aria-label="Prompt" style="{prompt}">
  <h2 style="{heading}">Take pebbles</h2>
  <div class="prompt-actions"><button style="{button}">Take</button></div>
</section><div style="{other}"></div>"""
KEYBOARD = """(height) => {
  Object.defineProperty(visualViewport, "height", { value: innerHeight - height, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
FAULTS = [
    ({"other": "height: 2000px"}, "the page scrolls"),
    ({"button": "position: fixed; top: 655px"}, "“Take” is off the screen"),
    ({"heading": "position: fixed; left: -30px"}, "“Take pebbles” is off the screen"),
    ({"other": "position: fixed; inset: 0 0 auto; height: 30px"}, "“Take pebbles” is hidden by <div"),
    ({"prompt": "height: 75px; overflow: auto"}, "“Take” is hidden by"),
    ({"button": "display: none"}, "nothing matches"),
]


def test_the_check_fails_when_the_prompt_is_not_in_sight(evening):
    page = evening.pages(evening.ann, viewport=PHONE)
    plain = dict.fromkeys(["prompt", "heading", "button", "other"], "")
    page.set_content("<!doctype html>" + PAGE.format(**plain))
    assert_one_screen(page)
    for styles, complaint in FAULTS:
        page.set_content("<!doctype html>" + PAGE.format(**plain | styles))
        with pytest.raises(AssertionError, match=complaint):
            assert_one_screen(page)


@pytest.mark.long
def test_a_game_of_generic_forms_is_one_screen_in_any_window(evening):
    evening.start(evening.ann, evening.bo, evening.cy, pile=40)
    page = evening.open(evening.ann, viewport=PHONE, has_touch=True)
    evening.bo.answer(evening.id, "boast", {"text": "A long evening. " * 200})
    expect(log(page)).to_contain_text("A long evening.")
    assert_one_screen_at_both_sizes(page, check=lambda _: assert_accessible(page))
    boast_box(page).fill("Line upon line\n" * 30)
    # On its side, above a keyboard, a small phone, and a laptop zoomed to 200%.
    for width, height in [(664, 390), (390, 330), (320, 480), (640, 360), (390, 664)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_one_screen(page, button(page, "Send"))
    # Chromium has no keyboard to show, so this reports one as a phone does.
    page.evaluate(KEYBOARD, 334)
    assert_one_screen(page, button(page, "Send"))
    assert button(page, "Send").bounding_box()["y"] < 664 - 334 - 40
    page.evaluate(KEYBOARD, 0)
    button(page, "Boast").tap()

    evening.cy.post(f"sessions/{evening.id}/chat/", {"words": "Hurry up"})
    button(page, "Chat, 1 new").tap()
    expect(page.get_by_role("log", name="Chat")).to_contain_text("Hurry up")
    assert_one_screen(page, also=[page.get_by_label("Chat message")])
    screenshot(page, "chat-sheet")
    page.get_by_label("Chat message").press("Escape")
    expect(button(page, "Chat")).to_be_focused()

    evening.cy.answer(evening.id, "table.skip")
    expect(banner(page, "skip")).to_be_visible()
    assert_one_screen(page, also=[banner(page, "skip")])


@pytest.mark.long
def test_a_sheet_gives_way_to_the_next_move_but_not_in_mid_sentence(evening):
    page = evening.start(game="drawn", pile=40).open(evening.bo, viewport=PHONE, has_touch=True)
    open_panel(page, "Log")
    expect(button(page, "Take one")).to_be_hidden()
    evening.ann.answer(evening.id, "take", {"count": 2})
    expect(page.locator(".latest")).to_contain_text("takes 2")
    assert_one_screen(page, button(page, "Take one"), also=[page.locator(".latest")])
    button(page, "Take one").tap()
    open_panel(page, "Chat")
    page.get_by_label("Chat message").fill("As I was say")
    evening.ann.answer(evening.id, "take", {"count": 2})
    expect(prompt(page).get_by_role("heading")).to_have_text("Take pebbles")
    expect(page.get_by_label("Chat message")).to_be_focused()
