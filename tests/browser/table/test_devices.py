"""The table on a small screen, with a wrong clock, in a strict browser, and in a right-to-left script."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.right_to_left import SENTENCE, drawn
from tests.browser.table.parts import banner, boast_box, button, log, prompt
from tests.support.browser import screenshot
from tests.support.one_screen import assert_one_screen, open_panel

SMALL = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
# Safari's rule, which Chromium does not have.
AUDIO_ONLY_IN_A_GESTURE = """
window.notes = 0;
window.AudioContext = class extends AudioContext {
  #woken = false;
  get state() { return this.#woken ? "running" : "suspended"; }
  async resume() { this.#woken ||= ["click", "keydown"].includes(window.event?.type); }
};
OscillatorNode.prototype.start = function () { notes += this.context.state === "running"; };
OscillatorNode.prototype.stop = () => {};
"""


def test_what_asks_for_an_answer_is_in_sight_on_a_phone_and_a_lapse_is_told(evening):
    evening.start(evening.ann, evening.bo, evening.cy, pile=40)
    evening.ann.answer(evening.id, "grab")
    evening.cy.post(f"sessions/{evening.id}/chat/", {"words": "A long evening. " * 40})
    bo = evening.open(evening.bo, **SMALL)
    open_panel(bo, "Chat")
    evening.cy.answer(evening.id, "table.pause")
    expect(banner(bo, "paused")).to_be_visible()
    assert_one_screen(bo, button(banner(bo, "paused"), "Resume play"))
    evening.cy.answer(evening.id, "table.resume")
    evening.ann.answer(evening.id, "table.undo")
    expect(banner(bo, "undo")).to_be_visible()
    screenshot(bo, "undo-in-sight", full_page=False)
    assert_one_screen(bo, also=[button(bo, "Allow it"), button(bo, "Refuse")])

    evening.bo.answer(evening.id, "grab")
    expect(log(bo)).to_contain_text("request to undo lapses")
    expect(banner(bo, "lapsed")).to_be_hidden()
    evening.bo.answer(evening.id, "table.undo")
    evening.cy.answer(evening.id, "grab")
    expect(banner(bo, "lapsed")).to_be_in_viewport(ratio=1)
    button(banner(bo, "lapsed"), "Got it").click()
    expect(banner(bo, "lapsed")).to_be_hidden()


def test_times_are_told_by_the_servers_clock(evening):
    rule = {"campaign": evening.group.campaign, "words": "No hats", "seconds": 3600}
    evening.ann.post("house-rules/", rule)
    page = evening.pages(evening.bo)
    page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=3))
    page.goto(f"/campaigns/{evening.group.campaign}/house-rules/")
    expect(page.locator("time[data-style=relative]").first).to_have_text(re.compile(r"in \d+ minutes"))
    page.goto(f"/sessions/{evening.start(pace='post').id}/")
    assert page.evaluate("Date.now()") / 1000 > datetime.now(UTC).timestamp() + 10_000
    # By the page's own clock it would be 2 d 21 h.
    expect(prompt(page).get_by_role("timer")).to_have_text(re.compile(r"Time left: (3 d|2 d 23 h)\s*$"))


def test_the_chime_sounds_where_audio_starts_only_inside_a_gesture(evening):
    page = evening.pages(evening.bo)
    page.add_init_script(AUDIO_ONLY_IN_A_GESTURE)
    page.goto(f"/sessions/{evening.start(pile=40).id}/")
    page.get_by_label("Chat message").click()
    evening.ann.answer(evening.id, "grab")
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("notes") == 2


def test_arabic_keeps_its_order_in_the_log_and_the_chat(evening):
    page = evening.start().open(evening.bo)
    boast_box(page).fill(SENTENCE)
    button(page, "Send").click()
    expect(log(page)).to_contain_text(SENTENCE)
    page.get_by_label("Chat message").fill(SENTENCE)
    button(page, "Say").click()
    expect(page.get_by_role("log", name="Chat")).to_contain_text(SENTENCE)
    assert [right for right, _ in drawn(page)] == [True, True]
    boxes = [page.get_by_label("Chat message"), boast_box(page)]
    for box in boxes:
        box.fill(f"{SENTENCE}!")
        expect(box).to_have_css("unicode-bidi", "plaintext")
    screenshot(page, "right-to-left")


def test_a_refusal_names_a_field_by_its_label(evening):
    page = evening.pages(evening.bo, "/")
    sentence = "`text` is odd. `tracks[0].card_name`: No. See `wicked-table import`."
    shown = page.evaluate(
        "async (args) => (await import('/static/campaigns/table/words.js')).withLabels(...args)",
        [sentence, {"properties": {"text": {"title": "Your boast"}}}],
    )
    assert shown == "“Your boast” is odd. “Tracks 1, card name”: No. See “wicked-table import”."
