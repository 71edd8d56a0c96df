"""The pages take everyone to a child session, and back."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button, prompt
from tests.support.browser import assert_accessible, screenshot
from tests.support.one_screen import PHONE, assert_one_screen
from tests.support.processes import wait_for

pytestmark = pytest.mark.long


def test_everyone_is_taken_to_a_child_and_back_and_nobody_is_trapped(servers, pages):
    group = servers(WICKED_SETTINGS="tests.browser.table.relay_site").group("ann", "bo")
    ann, bo = group.people
    sam = group.join("sam", role="spectator")
    parent, front = group.start("relay", legs=3), f"/campaigns/{group.campaign}/"
    page = pages(ann, front, viewport=PHONE, reduced_motion="reduce")
    page.get_by_role("link", name="Relay").click()
    watcher = pages(sam, f"/sessions/{parent}/", reduced_motion="reduce")

    def title(of):
        return of.get_by_role("heading", level=1)

    def bo_wins():
        child = wait_for(lambda: ann.snapshot(parent)["child"], "a child")
        for person in (ann, bo):
            person.answer(child, "choose", {"count": 3})
        bo.answer(child, "take", {"count": 3})
        return child

    button(page, "Go").click()
    for each in (page, watcher):
        expect(title(each)).to_have_text("Leg 1")
    page.go_back()
    expect(page).to_have_url(front)
    page.goto(f"/sessions/{parent}/")
    expect(title(page)).to_have_text("Leg 1")

    # The parent can be visited meanwhile, and says what it waits for.
    page.get_by_role("link", name="Relay").click()
    expect(prompt(page).get_by_role("heading")).to_have_text("Waiting for Leg 1")
    assert_one_screen(page, page.get_by_role("link", name="Go there"))
    screenshot(page, "parent-waiting")
    assert_accessible(page)
    page.get_by_role("link", name="Go there").click()
    expect(prompt(page)).to_contain_text("Hide a number")

    # One stays with the result, and the other is taken back when it has been seen.
    first = bo_wins()
    expect(page.get_by_role("region", name="Result")).to_contain_text("bo wins!")
    screenshot(page, "child-result")
    button(page, "Stay here").click()
    assert_accessible(page)
    expect(title(watcher)).to_have_text("Relay")
    expect(title(page)).to_have_text("Leg 1")
    page.get_by_role("link", name="Back to Relay").click()
    button(page, "Go").click()
    expect(title(page)).to_have_text("Leg 2")

    # Someone who rereads an old child is left in peace.
    watcher.goto(f"/sessions/{first}/")
    expect(watcher.get_by_role("link", name="Watch the replay")).to_be_visible()
    expect(button(watcher, "Stay here")).to_have_count(0)
    page.go_back()
    expect(page).to_have_url(front)
