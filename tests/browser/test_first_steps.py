from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot


def test_a_stranger_declares_an_action_in_three_clicks(server, pages):
    page = pages(server, "/")
    screenshot(page, "landing")
    clicks = [
        page.get_by_role("button", name="Play now", exact=True),
        page.get_by_role("button", name="Use this line"),
        page.get_by_role("button", name="Declare it"),
    ]
    for each in clicks:
        each.click()
    expect(page.get_by_role("region", name="The stage")).to_contain_text("I pull the lever", timeout=60_000)
    expect(page.locator(".coach-line")).to_contain_text("the footprints will blame", timeout=60_000)
    screenshot(page, "guided")
    assert_accessible(page)
    assert_fits_a_phone(page)
