"""Importing a vault, pinning a map, uploading faces and cards, and showing the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.archives import zipped
from tests.support.browser import assert_accessible, looks_right, screenshot
from tests.support.images import painted
from tests.support.vaults import VAULT

pytestmark = pytest.mark.long
UPLOADED = re.compile(r"/api/v1/images/.*/thumbnail/")


def choose(page, button, name, data):
    with page.expect_file_chooser() as asked:
        page.get_by_role("button", name=button).click()
    asked.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def loaded(picture):
    return picture.evaluate("(image) => image.decode().then(() => image.naturalWidth)")


def test_a_vault_is_imported_and_its_map_is_pinned(server, pages):
    group = server.group("ann")
    page = pages(group.owner, f"/campaigns/{group.campaign}/world/")
    page.get_by_role("link", name="Import from Obsidian").click()
    choose(page, "Choose the zip", "notes.zip", b"no zip")
    expect(page.get_by_role("alert")).to_contain_text("is not a zip")
    screenshot(page, "vault-start")
    art = {"Art/mire.png": painted(), "Art/aldo.jpg": painted((300, 400), 2)}
    choose(page, "Choose the zip", "My vault.zip", zipped(VAULT | art))
    expect(page.get_by_text("SVG drawing")).to_be_visible()
    looks_right(page, "vault-preview")
    assert group.owner.get("pages/", campaign=group.campaign, kind="place")["results"] == []
    page.get_by_role("button", name="Import for everyone").click()
    expect(page.get_by_role("heading", name="Your world is in")).to_be_focused()

    (mire,) = group.owner.get("pages/", campaign=group.campaign, kind="place")["results"]
    page.goto(f"/pages/{mire['id']}/")
    page.get_by_role("button", name="Add pins").click()
    picture = page.get_by_alt_text("Picture of Mire")
    loaded(picture)
    box = picture.bounding_box()
    picture.click(position={"x": box["width"] / 4, "y": box["height"] / 2})
    page.keyboard.type("The Toll")
    page.get_by_role("dialog").get_by_role("button", name="Aldo").click()
    page.get_by_role("button", name="Pin the middle").click()
    page.keyboard.type("The Damp Sock")
    page.get_by_role("button", name="Make a place called").click()
    with page.expect_response(lambda reply: reply.request.method == "PATCH"):
        page.get_by_role("button", name="Move The Damp Sock").press("ArrowUp")
    looks_right(page, "map-editing")
    spots = [each[axis] for each in group.owner.every("pins/", page=mire["id"]) for axis in "xy"]
    assert spots == pytest.approx([0.25, 0.5, 0.5, 0.49], abs=0.005)
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Zoom in").click()
    assert picture.bounding_box()["width"] == pytest.approx(2 * box["width"], abs=2)
    page.locator(".pin-label", has_text="Aldo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Aldo")
    expect(page.locator(".properties")).to_contain_text("<% tp.file.creation_date")
    screenshot(page, "imported-person")

    page.get_by_role("link", name="Edit").click()
    choose(page, "Picture", "His dog.jpg", painted(seed=3))
    expect(page.locator("#id_body")).to_have_value(re.compile(r"!\[\[His dog\.jpg\]\]"))
    page.on("dialog", lambda question: question.accept())
    page.goto(f"/campaigns/{group.campaign}/world/pictures/")
    looks_right(page, "gallery")
    page.get_by_role("button", name="Delete His dog.jpg").click()
    expect(page.locator(".gallery > li")).to_have_count(2)


def test_a_portrait_and_a_card_get_pictures(server, pages):
    group = server.group("ann")
    ann, campaign = group.owner, group.campaign
    page = pages(ann, f"/characters/{ann.post('characters/roll/', campaign=campaign)['id']}/")
    choose(page, "Upload a portrait", "me.heic", b"\0\0\0\x18ftypheic" + bytes(64))
    expect(page.get_by_role("alert")).to_contain_text("HEIC")
    choose(page, "Upload a portrait", "me.jpg", painted((400, 600)))
    expect(page.locator(".rollable .portrait")).to_have_attribute("src", UPLOADED)
    assert loaded(page.locator(".rollable .portrait")) == 320
    screenshot(page, "portrait", full_page=False)

    card = ann.post("cards/", campaign=campaign, name="Bog Roll", speed=4)
    page.goto(f"/campaigns/{campaign}/cards/{card['id']}/")
    choose(page, "Upload a picture", "bog.jpg", painted())
    expect(page.locator(".showcase .card-art img")).to_have_attribute("src", UPLOADED)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("button", name="Saved")).to_be_visible()
    screenshot(page, "card-picture", full_page=False)

    # A fight knows its cards only by name.
    page.goto(f"/sessions/{group.start('combat', 'post', [{'user': ann.username}, {'bot': 'steady'}])}/")
    drawn = "import('/static/decks/art/picture.js').then(({pictureOf}) => pictureOf({name: 'Bog Roll'}))"
    assert UPLOADED.fullmatch(page.evaluate(drawn))


def test_what_is_shown_comes_before_everyone(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    session = group.start("pebbles")
    words = "Bring forty coins to the bridge. **Come alone.**"
    letter = ann.post(
        "pages/", campaign=group.campaign, title="A damp note", kind="handout", body=words, secret=True
    )
    hers, his = (pages(each, f"/sessions/{session}/", phone=each is bo) for each in (ann, bo))
    hers.on("dialog", lambda question: question.accept())
    hers.get_by_role("button", name="Table menu").click()
    hers.get_by_role("button", name="Show the table").click()
    expect(hers.get_by_role("button", name="A damp note")).to_be_visible()
    screenshot(hers, "show-chooser", full_page=False)
    choose(hers, "Upload and show", "marsh.jpg", painted())
    assert loaded(his.get_by_role("dialog").get_by_role("img")) == 900
    assert_accessible(his)
    screenshot(his, "shown-picture", full_page=False)
    hers.get_by_role("button", name="Take it back").click()
    expect(his.get_by_role("dialog")).to_have_count(0)

    his.get_by_role("button", name="Chat").click()
    his.get_by_label("Chat message").fill("I was just say")
    hers.goto(f"/pages/{letter['id']}/")
    hers.get_by_text("Show the table").click()
    hers.get_by_role("button", name="Session 1").click()
    expect(his.get_by_text("has something to show the table")).to_be_visible()
    expect(his.get_by_label("Chat message")).to_be_focused()
    his.get_by_role("button", name="Look").click()
    expect(his.get_by_role("dialog", name="A damp note")).to_contain_text("Come alone.")
    screenshot(his, "shown-handout", full_page=False)
