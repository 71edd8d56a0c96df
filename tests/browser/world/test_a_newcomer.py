from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.support.archives import zipped
from tests.support.browser import assert_accessible, looks_right, screenshot
from tests.support.one_screen import LAPTOP, PHONE, assert_one_screen_at_both_sizes

DEBT = "We owe Grubby forty coins"
CLIFFHANGER = "Somebody knocks, from inside the pie."


def vault():
    Image.radial_gradient("L").convert("RGB").save(picture := BytesIO(), "PNG")
    note = "---\naliases: [Grubby]\nimage: grub.png\n---\nSells pies at [[The Mill]], and forgets nothing."
    return zipped(
        {"People/Mr Grub.md": note, "People/grub.png": picture.getvalue(), "Places/The Mill.md": "It grinds."}
    )


def finish(group, session):
    group.owner.post(f"sessions/{session}/end/")
    group.play(session, until=lambda snapshot: snapshot["result"])


def meet_him_and_run_up_a_debt(group, page):
    session, ann = group.start("story"), Player(page)
    page.goto(f"/sessions/{session}/")
    ann.write("proclaim", "Mr Grub is blocking the door with a pie.")
    ann.stage.get_by_role("link", name="Mr Grub").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("forgets nothing")
    dialog.get_by_role("link", name="The Mill").click()
    expect(dialog).to_contain_text("It grinds.")
    page.keyboard.press("Escape")

    group.people[1].answer(session, "proclaim", {"text": f"{DEBT}."})
    line = ann.opens("Log").get_by_role("listitem").filter(has_text=DEBT)
    line.get_by_role("button", name="Make a page or a thread").click()
    dialog.get_by_role("radio", name="Thread").check()
    screenshot(page, "keep-a-line", full_page=False)
    dialog.get_by_role("button", name="Open the thread").click()
    dialog.get_by_role("button", name="Search").click()
    dialog.get_by_role("searchbox").fill("grub")
    dialog.get_by_role("link", name="Mr Grub").click()
    expect(dialog.get_by_role("list", name="Open threads")).to_have_text(DEBT)
    screenshot(page, "page-over-the-game", full_page=False)
    assert_accessible(page)
    page.keyboard.press("Escape")
    assert page.url.endswith(f"/sessions/{session}/")

    group.play(session, until=lambda snapshot: snapshot["view"]["turn"])
    finish(group, session)
    page.get_by_role("button", name="Add a title and a cliffhanger").click()
    dialog.get_by_label("Title").fill("The Pie")
    dialog.get_by_label("Cliffhanger").fill(CLIFFHANGER)
    dialog.get_by_role("button", name="Save the ending").click()
    expect(page.get_by_role("region", name="Result")).to_contain_text(CLIFFHANGER)
    screenshot(page, "ending", full_page=False)


def be_reminded_and_hear_of_him_again(group, page):
    session = group.start("story")
    page.goto(f"/sessions/{session}/")
    curtain = page.get_by_role("region", name="Previously on")
    for told in ("The Pie", CLIFFHANGER, DEBT):
        expect(curtain).to_contain_text(told)
    assert_one_screen_at_both_sizes(page, also=[curtain.get_by_role("button")])
    assert_accessible(page)
    screenshot(page, "previously", full_page=False)
    Player(page).write("proclaim", "Grubby has sent his regards, in a crust.")
    expect(curtain).to_be_hidden()
    finish(group, session)


@pytest.mark.long
def test_a_newcomer_types_a_name_and_gets_his_page_his_picture_the_debt_and_every_scene(server, pages):
    group = server.group("ann", "bo", "cy")
    imported = group.owner.http.post(f"campaigns/{group.campaign}/pages/import/", content=vault())
    assert imported.json()["problems"] == []
    page = pages(group.owner, viewport=LAPTOP)
    meet_him_and_run_up_a_debt(group, page)
    be_reminded_and_hear_of_him_again(group, page)
    for game in ("board", "story"):
        finish(group, group.start(game))

    invite = group.owner.post(f"campaigns/{group.campaign}/invites/")["url"]
    newcomer = pages(server, invite, viewport=PHONE)
    newcomer.get_by_role("textbox").fill("Di")
    newcomer.get_by_role("button", name="Join").click()
    expect(newcomer.get_by_role("heading", level=1)).to_have_text("The story so far")
    expect(newcomer.get_by_role("main")).to_contain_text(CLIFFHANGER)
    looks_right(newcomer, "story-so-far")

    newcomer.get_by_role("searchbox").fill("grub")
    newcomer.keyboard.press("Enter")
    best = newcomer.get_by_role("article", name="Best match")
    expect(best.get_by_role("heading", level=2)).to_have_text("Mr Grub")
    expect(best.locator("img")).to_have_js_property("naturalWidth", 256)
    expect(best.get_by_role("link", name=DEBT)).to_be_visible()
    looks_right(newcomer, "search-for-a-name")
    scenes = [each.get_attribute("href") for each in best.get_by_role("link", name="See the scene").all()]
    for scene, said in zip(scenes, ["his regards", "blocking the door", "forty coins"], strict=True):
        newcomer.goto(scene)
        expect(newcomer.locator(":target")).to_contain_text(said)

    newcomer.locator(":target").get_by_role("link", name="Grubby").click()
    expect(newcomer.get_by_role("heading", level=1)).to_have_text("Mr Grub")
    looks_right(newcomer, "page")
    newcomer.go_back()
    newcomer.locator(":target").get_by_role("button", name="Make a page or a thread").click()
    newcomer.get_by_role("dialog").get_by_label("Title").fill("Forty coins")
    newcomer.keyboard.press("Enter")
    expect(newcomer.locator("blockquote")).to_contain_text(DEBT)
