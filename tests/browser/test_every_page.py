"""The pages come from the URL list, so a new one is checked as soon as it has a route."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot
from tests.support.server import PACKAGES, ROOT

ERRORS = {"not-found": 404, "forbidden": 403}
CHECKS = [
    ("dark", lambda page: assert_accessible(page, only=["color-contrast", "link-in-text-block"])),
    ("light", assert_accessible),
    ("light", assert_fits_a_phone),
]


def test_the_dark_differs_in_nothing_but_colour_so_only_its_colours_need_checking():
    """Sheets tell the schemes apart by `light-dark()` alone. Only the switch's scripts ask which is on."""
    sources = [each for app in PACKAGES for each in (ROOT / app).glob("**/static/**/*.[cj]s*")]
    sources += ROOT.glob("templates/**/*.html")
    asks = re.compile(r"prefers-color-scheme|data-theme|dataset\.theme")
    sets_the_scheme = re.compile(r':root\[data-theme="\w+"\] \{ color-scheme: \w+; \}')
    askers = {each.name for each in sources if asks.search(sets_the_scheme.sub("", each.read_text()))}
    # The admin has Django's own themes, and is not among the pages.
    assert askers - {"admin.css"} == {"page.js", "theme.js"}


def visit(page, site, stop):
    page.context.clear_cookies()
    page.context.add_cookies([{"name": k, "value": v, "url": site} for k, v in stop["cookies"].items()])
    if "html" in stop:
        page.route(
            site + stop["path"], lambda route: route.fulfill(body=stop["html"], content_type="text/html")
        )
    # The chat always has a request waiting.
    reply = page.goto(stop["path"], wait_until="load" if "/chat/" in stop["path"] else "networkidle")
    assert reply.status == ERRORS.get(stop["name"], 200), f"it answers {reply.status}"
    assert "/accounts/login/?next=" not in page.url, "it sends the visitor to log in"
    expect(page.locator("h1").first).to_be_attached()


def faults_of(page, site, stop):
    try:
        visit(page, site, stop)
    except AssertionError as fault:
        yield f"{stop['name']}: {fault}"
        return
    for scheme, check in CHECKS:
        page.emulate_media(color_scheme=scheme)
        try:
            check(page)
        except AssertionError as fault:
            yield f"{stop['name']}, {scheme}: {fault}"
    screenshot(page, f"page-{stop['name']}", full_page=False)


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_every_page_is_accessible_in_light_and_dark_and_fits_a_phone(own_server, pages):
    stops = json.loads(own_server.shell("from tests.support.itinerary import main; main()").splitlines()[-1])
    assert {"home", "account_login", "table", "500"} <= {stop["name"] for stop in stops}
    page = pages(own_server, reduced_motion="reduce")
    faults = [fault for stop in stops for fault in faults_of(page, own_server.url, stop)]
    assert not faults, "\n\n".join(faults)
