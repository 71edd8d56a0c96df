import msgspec
import pytest
from playwright.sync_api import expect

from decks.rules import library
from decks.rules.effects import EFFECT_TYPES

pytestmark = pytest.mark.long

PICTURES = """async (cards) => {
    const { pictureOf } = await import("/static/decks/art/picture.js");
    const addresses = cards.map(pictureOf);
    await Promise.all(addresses.map((src) => Object.assign(new Image(), { src }).decode()));
    return addresses;
}"""


@pytest.fixture(scope="module")
def group(server):
    return server.group("ann")


def card(name, *effects):
    return {"name": name, "perception": 0, "muscle": 0, "speed": 3, "effects": effects}


def test_each_built_in_card_has_its_own_picture_and_any_other_shows_what_it_does(server, pages):
    page = pages(server, "/rules/")
    built_in = msgspec.to_builtins(list(library.CARDS.values()))
    pictures = page.evaluate(PICTURES, built_in)
    assert len(set(pictures)) == len(built_in)
    # A picture that goes by the name alone was drawn for that card.
    for other in ("draw", "heal"):
        assert page.evaluate(PICTURES, [card(each["name"], {"type": other}) for each in built_in]) == pictures

    deeds = [msgspec.to_builtins(kind()) for kind in EFFECT_TYPES.values()]
    deeds += [deeds[0] | more for more in ({"reach": "ranged"}, {"damage": 2}, {"inflicts": "stun"})]
    for name in ("constructor", '"><b>Ours'):
        ours = page.evaluate(PICTURES, [card(name, deed) for deed in deeds])
        assert len(set(ours)) == len(deeds) and "Ours" not in "".join(ours)


def test_the_face_in_the_form_is_the_face_on_the_sheet_until_another_is_rolled(group, pages):
    page = pages(group.people[0], f"/campaigns/{group.campaign}/cast/new/")
    page.get_by_role("button", name="Roll one for me").click()
    expect(page.get_by_label("Name", exact=True)).not_to_be_empty()
    face, roll = page.locator(".rollable img"), page.get_by_role("button", name="Roll another face")
    first = face.get_attribute("src")
    roll.click()
    expect(face).not_to_have_attribute("src", first)
    chosen = face.get_attribute("src")
    page.get_by_role("button", name="Join the cast").click()
    expect(page.get_by_role("list", name="Cards").get_by_role("listitem").first).to_be_visible()
    expect(face).to_have_attribute("src", chosen)
    roll.click()
    expect(face).not_to_have_attribute("src", chosen)
    expect(roll).to_be_focused()
    face.evaluate("(image) => image.decode()")
