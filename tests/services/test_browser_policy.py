import pytest

from tests.support.browser import Pages, assert_fits_a_phone


def test_the_policy_stops_an_inline_script_and_the_pages_fixture_notices(server, browser):
    pages = Pages(browser)
    page = pages(server, "/admin/login/")
    assert_fits_a_phone(page)
    assert pages.errors == []
    with page.expect_console_message(lambda message: "CSP" in message.text):
        page.evaluate("""() => {
            document.body.innerHTML = '<button onclick="window.ran = true">Go</button>';
            document.querySelector("button").click();
        }""")
    assert page.evaluate("() => window.ran") is None
    with pytest.raises(AssertionError, match="script-src"):
        pages.close()
