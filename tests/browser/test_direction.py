"""Right-to-left text keeps its order on every page. The pages come from the URL list."""

import json

import pytest

from tests.browser.right_to_left import drawn

ITINERARY = """
from tests.browser import right_to_left
from tests.support import itinerary
itinerary.main()
right_to_left.rewrite_everything()
"""


@pytest.mark.long
@pytest.mark.timeout(1800)
def test_every_page_draws_an_arabic_sentence_with_a_latin_name_in_order(own_server, pages):
    stops = json.loads(own_server.shell(ITINERARY).splitlines()[-1])
    page, seen = pages(own_server), []
    for stop in (each for each in stops if "html" not in each):
        page.context.clear_cookies()
        cookies = stop["cookies"].items()
        page.context.add_cookies([{"name": k, "value": v, "url": own_server.url} for k, v in cookies])
        # The chat always has a request waiting.
        page.goto(stop["path"], wait_until="load" if "/chat/" in stop["path"] else "networkidle")
        seen += [(stop["name"], *each) for each in drawn(page)]
    assert len(seen) > 100
    wrong = {html: name for name, right, html in seen if not right}
    assert not wrong, "\n".join(f"{name}: {html}" for html, name in wrong.items())
