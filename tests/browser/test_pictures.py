from typing import get_args

import msgspec
import pytest
from playwright.sync_api import expect

from decks.expedition.rules.content import bestiary, obstacles, oddities, treasures
from decks.expedition.rules.fights import WOUND
from decks.expedition.rules.improving import GREATER
from decks.expedition.rules.state import StopKind
from decks.rules import library
from decks.rules.effects import EFFECT_TYPES

pytestmark = pytest.mark.long

DRAW = """async (inputs) => {
    const art = await import("/static/decks/art/%s.js");
    const addresses = inputs.map((each) => art.%s);
    await Promise.all(addresses.map((src) => Object.assign(new Image(), { src }).decode()));
    return addresses;
}"""
PICTURES = DRAW % ("picture", "pictureOf(each)")
STOP_PICTURES = DRAW % ("stops", "stopPicture(...each)")


@pytest.fixture(scope="module")
def group(server):
    return server.group("ann")


def card(name, *effects):
    return {"name": name, "perception": 0, "muscle": 0, "speed": 3, "effects": effects}


def test_each_built_in_card_has_its_own_picture_and_any_other_shows_what_it_does(server, pages):
    page = pages(server, "/rules/")
    monsters = {each.card for beast in (*bestiary.ENEMIES, *bestiary.BOSSES) for each in beast.who.cards}
    built_in = msgspec.to_builtins([*library.CARDS.values(), *treasures.CARDS.values(), *monsters, WOUND])
    pictures = page.evaluate(PICTURES, built_in)
    assert len(set(pictures)) == len(built_in)
    # A picture that goes by the name alone was drawn for that card.
    for other in ("draw", "heal"):
        assert page.evaluate(PICTURES, [card(each["name"], {"type": other}) for each in built_in]) == pictures
    [greater] = page.evaluate(PICTURES, [card(GREATER + built_in[0]["name"])])
    assert greater != pictures[0] and greater.startswith(pictures[0].removesuffix("%3C%2Fsvg%3E"))

    deeds = [msgspec.to_builtins(kind()) for kind in EFFECT_TYPES.values()]
    deeds += [deeds[0] | more for more in ({"reach": "ranged"}, {"damage": 2}, {"inflicts": "stun"})]
    for name in ("constructor", '"><b>Ours'):
        ours = page.evaluate(PICTURES, [card(name, deed) for deed in deeds])
        assert len(set(ours)) == len(deeds) and "Ours" not in "".join(ours)


def test_each_kind_of_stop_and_each_event_and_obstacle_has_its_own_picture(server, pages):
    stops = [[kind] for kind in get_args(StopKind)]
    stops += [["event", each.name] for each in (*oddities.ODDITIES, *obstacles.OBSTACLES)]
    pictures = pages(server, "/rules/").evaluate(STOP_PICTURES, stops)
    assert len(set(pictures)) == len(stops)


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
