import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, looks_right


@pytest.mark.long
def test_a_page_is_written_by_keyboard_and_its_draft_survives_a_reload_and_a_friends_edit(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    page = pages(ann, f"/campaigns/{group.campaign}/world/")
    looks_right(page, "world-empty")
    for title in ("Mr Grub", "Mrs Grub"):
        bo.post("pages/", campaign=group.campaign, title=title, kind="person")

    page.get_by_role("link", name="Somewhere we went").click()
    page.wait_for_url("**/world/new/**")
    text, preview = page.get_by_role("textbox", name="Text"), page.get_by_role("region", name="Preview")
    page.get_by_label("Title").fill("The Mill")
    text.press_sequentially("Run by [[gru")
    expect(page.get_by_role("option")).to_have_text(
        ["Mr Grub Person", "Mrs Grub Person", "gru Not written yet"]
    )
    text.press("ArrowDown")
    expect(text).to_have_attribute("aria-activedescendant", "completion-1")
    assert_accessible(page)
    text.press("Enter")
    text.press_sequentially(", **loudly**.")
    expect(preview.get_by_role("link")).to_have_text("Mrs Grub")
    expect(preview.locator("strong")).to_have_text("loudly")

    page.reload()
    expect(text).to_have_value("Run by [[Mrs Grub]], **loudly**.")
    looks_right(page, "editor")
    text.press("Control+Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("The Mill")
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('page-draft'))")
    mill = page.url.split("/")[-2]

    page.get_by_role("link", name="Edit").click()
    expect(preview).to_contain_text("loudly")
    text.fill("It has burned down.")
    bo.patch(f"pages/{mill}/", body="It is in fine repair.")
    page.reload()
    expect(page.get_by_text("the draft that you had not saved")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("group", name="Two versions of Text")).to_contain_text("in fine repair")
    expect(text).to_have_value("It has burned down.")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="History").click()
    expect(page.locator("ins").last).to_contain_text("down")
    looks_right(page, "history")
