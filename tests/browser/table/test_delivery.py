"""What a player sees when frames are lost, links are cut and clicks come twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import banner, boast_box, button, log, prompt
from tests.support.browser import OFFLINE, screenshot
from tests.support.processes import wait_for

LONG_TEXT = "I once carried the whole pile home in my hat. " * 60


def lose(page, *kinds):
    page.evaluate("(kinds) => { wire.losing = kinds }", kinds)


def await_loss(page, kind):
    wait_for(lambda: kind in page.evaluate("() => wire.lost"), f"a lost {kind}")


def cut(page):
    page.route("**/api/**", lambda route: route.abort())
    page.evaluate("() => { wire.cut = true; wire.sockets.at(-1).close() }")


def mend(page):
    page.unroute("**/api/**")
    page.evaluate("() => { wire.cut = false; wire.losing = []; dispatchEvent(new Event('online')) }")


@pytest.fixture(autouse=True)
def links_get_cut(pages):
    pages.allow(OFFLINE)


def test_the_second_half_of_a_double_click_does_not_answer_the_next_question(evening):
    page = evening.start(evening.ann, evening.ann).open(evening.ann)
    button(prompt(page), "1").click()
    expect(prompt(page)).to_contain_text(f"{evening.ann.username} 2")
    button(prompt(page), "1").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    button(prompt(page), "3").click()
    expect(log(page)).to_contain_text("takes 3")
    assert [each["data"]["count"] for each in evening.events("took")] == [1, 3]


def test_a_link_cut_before_or_after_the_commit_shows_the_move_as_unsent_then_applies_it_once(evening):
    page = evening.start(evening.ann, evening.ann).open(evening.ann)
    for moves, lost in enumerate([("command",), ("update", "ack")], 1):
        lose(page, *lost)
        button(prompt(page), str(moves)).click()
        await_loss(page, lost[-1])
        cut(page)
        expect(banner(page, "offline")).to_contain_text("Not sent yet: Take pebbles")
        screenshot(page, "offline")
        mend(page)
        expect(log(page)).to_contain_text(f"takes {moves}")
        expect(banner(page, "offline")).to_be_hidden()
        expect(page.get_by_role("alert")).to_have_count(0)
        assert len(evening.events("took")) == moves


@pytest.mark.long
def test_an_unsent_move_goes_out_after_a_reload(evening):
    page = evening.start().open(evening.ann)
    lose(page, "command")
    button(prompt(page), "2").click()
    page.reload()
    expect(log(page)).to_contain_text("takes 2")
    assert len(evening.events("took")) == 1


@pytest.mark.long
def test_a_dropped_broadcast_is_made_up_at_the_next_update_or_heartbeat(evening):
    page = evening.start().open(evening.bo)

    def miss(words):
        page.evaluate("() => { wire.lost = [] }")
        lose(page, "update")
        evening.ann.answer(evening.id, "boast", {"text": words})
        await_loss(page, "update")
        lose(page)

    miss("First")
    evening.ann.answer(evening.id, "boast", {"text": "Second"})
    expect(log(page)).to_contain_text("Second")
    miss("Third")
    expect(log(page).locator("[data-type=boasted]")).to_contain_text(["First", "Second", "Third"])


@pytest.mark.long
def test_a_silent_socket_is_replaced_and_its_first_frame_says_what_may_be_done(evening):
    page = evening.start(clock=600).open(evening.bo)
    page.clock.install()
    evening.ann.answer(evening.id, "boast", {"text": "Anyone there?"})
    expect(log(page)).to_contain_text("Anyone there?")
    page.evaluate("() => { wire.sockets.at(-1).loses = () => true }")
    evening.ann.answer(evening.id, "take", {"count": 1})
    page.clock.fast_forward(26_000)
    expect(prompt(page).get_by_role("heading")).to_have_text("Take pebbles")
    expect(prompt(page).get_by_role("timer")).to_contain_text("9:")


@pytest.mark.long
def test_play_goes_on_where_no_socket_gets_through(evening):
    page = evening.start().open(evening.ann)
    page.evaluate("() => { wire.cut = true; wire.sockets.at(-1).close() }")
    button(prompt(page), "2").click()
    expect(prompt(page)).to_contain_text("Waiting for")
    evening.bo.answer(evening.id, "take", {"count": 3})
    expect(log(page).locator("[data-type=took]")).to_contain_text(["takes 2", "takes 3"])


@pytest.mark.long
def test_a_long_text_and_the_focus_survive_moves_a_reconnect_a_refusal_and_a_reload(evening):
    page = evening.start().open(evening.bo)
    box = boast_box(page)
    box.fill(LONG_TEXT * 2)

    def intact():
        expect(box).to_have_value(LONG_TEXT * 2)
        expect(box).to_be_focused()

    evening.ann.answer(evening.id, "take", {"count": 1})
    expect(prompt(page).get_by_role("heading")).to_have_text("Take pebbles")
    intact()
    cut(page)
    expect(banner(page, "offline")).to_be_visible()
    mend(page)
    expect(banner(page, "offline")).to_be_hidden()
    intact()
    button(prompt(page), "Send").click()
    expect(page.get_by_role("alert")).to_contain_text("“Your boast” has 5,520 characters")
    intact()
    screenshot(page, "refused")
    page.reload()
    expect(box).to_have_value(LONG_TEXT * 2)
    box.fill(LONG_TEXT)
    box.press("Control+Enter")
    expect(log(page)).to_contain_text(LONG_TEXT.strip())
    expect(boast_box(page)).to_have_value("")


@pytest.mark.long
def test_a_fault_on_the_server_is_not_taken_for_being_shut_out(evening, pages):
    pages.allow("status of 500")
    page = evening.start().open(evening.ann)
    page.route(f"**/api/v1/sessions/{evening.id}/", lambda route: route.fulfill(status=500, json={}))
    page.evaluate("() => { wire.cut = true; wire.sockets.at(-1).close() }")
    expect(banner(page, "offline")).to_be_visible()
    page.evaluate("() => { wire.cut = false }")
    button(prompt(page), "2").click()
    expect(prompt(page)).to_contain_text("Waiting for")


def test_words_whose_question_has_closed_are_still_shown(evening):
    page = evening.start().open(evening.bo, permissions=["clipboard-read", "clipboard-write"])
    boast_box(page).fill("Wait, I had more to say")
    evening.ann.post(f"sessions/{evening.id}/end/")
    expect(page.locator(".unsent-words")).to_contain_text("Wait, I had more to say")
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("() => navigator.clipboard.readText()") == "Wait, I had more to say"
    button(page, "Throw it away").click()
    expect(page.locator(".unsent-words")).to_be_hidden()


def test_a_removed_member_is_shut_out(evening):
    di = evening.group.join("di")
    page = evening.start().open(di)
    evening.ann.delete(f"campaigns/{evening.group.campaign}/members/{di.username}/")
    expect(page.get_by_role("heading", level=1)).to_have_text("This table is closed to you")
    expect(log(page)).to_be_hidden()
