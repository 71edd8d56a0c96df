"""Checks that a table is one screen, by asking the browser what is drawn at each point."""

from playwright.sync_api import expect

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 664}

SETTLE = """async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  for (const each of document.getAnimations())
    if (each.effect.getTiming().iterations < Infinity) each.finish();
}"""
SCROLLS = """() => {
  const page = document.documentElement;
  return page.scrollHeight > page.clientHeight || page.scrollWidth > page.clientWidth;
}"""
# The middle of each edge is tried, and not the corners, since a button's are round.
FAULT = """(element) => {
  const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
  if (!width || !height) return "is not drawn";
  if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return "is off the screen";
  const [x, y] = [left + width / 2, top + height / 2];
  for (const point of [[x, y], [x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]]) {
    const found = document.elementFromPoint(...point);
    if (!element.contains(found))
      return `is hidden by <${found?.localName} class="${found?.getAttribute("class")}">`;
  }
  return null;
}"""


def assert_one_screen(page, button=None, also=()):
    """The page does not scroll, and the prompt's heading, its button and `also` are wholly in sight.

    Without `button`, that means every button at the prompt's foot, of which there must be one.
    """
    prompt = page.get_by_role("region", name="Prompt")
    heading = prompt.get_by_role("heading", level=2).first
    expect(heading).to_be_attached()
    page.evaluate(SETTLE)
    where = f"At {page.viewport_size['width']}x{page.viewport_size['height']}, under “{heading.inner_text()}”"
    assert not page.evaluate(SCROLLS), f"{where}, the page scrolls"
    for wanted in (heading, button or prompt.locator(".prompt-actions button:visible"), *also):
        assert wanted.count(), f"{where}, nothing matches {wanted}"
        for each in wanted.all():
            fault = each.evaluate(FAULT)
            assert not fault, f"{where}, “{each.text_content().strip()[:60]}” {fault}"


def assert_one_screen_at_both_sizes(page, button=None, also=(), check=None):
    """`check` is called with "laptop" or "phone". It comes first, so that its picture shows a failure."""
    before = page.viewport_size
    for name, size in (("laptop", LAPTOP), ("phone", PHONE)):
        page.set_viewport_size(size)
        if check:
            page.evaluate(SETTLE)
            check(name)
        assert_one_screen(page, button, also)
    page.set_viewport_size(before)


def open_panel(page, title):
    """Brings the log, the chat or a game's panel into sight, if it is behind a tab."""
    expect(page.locator(".table-body")).to_be_visible()
    tab = page.get_by_role("group", name="Panels").get_by_role("button", name=title, expanded=False)
    if tab.count():
        tab.click()
