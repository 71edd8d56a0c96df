import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.browser.story.troupe import CHARACTERS, cast
from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot

NAMES = ["Ann", "Bo", "Cy"]
PLAYS = {name: character for name, (character, _) in zip(NAMES, CHARACTERS, strict=False)}


def alone(server, races=("Gnork",), **options):
    """A story with three seats in one person's hands."""
    group = server.group("ann")
    seats = cast(group, [group.owner] * len(NAMES), races)
    seats = [seat | {"name": name} for seat, name in zip(seats, NAMES, strict=True)]
    return group, group.start("story", seats=seats, **options)


def awaits(type):
    return lambda snapshot: snapshot["view"]["waits"][0]["type"] == type


@pytest.mark.long
def test_a_turn_of_tribal_warfare(server, pages):
    group, session = alone(server, tribal_warfare=True, real_dice=True)
    player = Player(pages(group.owner, f"/sessions/{session}/", color_scheme="dark"))
    page, land = player.page, player.page.get_by_role("region", name="The map")

    player.press("Add a place at a1", within=land)
    land.get_by_role("button", name=", a1").click()
    land.get_by_label("Its name").fill("Mount Sock")
    screenshot(page, "map-shaping")
    player.press("Rename it", within=land)
    player.reads("names a1 Mount Sock")
    for name in NAMES[:2]:
        expect(player.prompt).to_contain_text(f"Your move, \u00a0{PLAYS[name]}")
        player.press("This map will do")

    def invade(way, forecast):
        player.press(f"Invade Mount Sock {way}", within=land)
        expect(player.prompt).to_contain_text(forecast)
        player.prompt.get_by_role("button", name="Invade Mount Sock", exact=True).click()

    invade("from the left", f"{PLAYS['Ann']} to Mount Sock.")
    player.reads("Ann invades Mount Sock.")
    for way in ["d2:left"] * 8:
        group.owner.answer(session, "invade", {"way": way})
    group.play(session, awaits("declare"))

    form = player.prompt.locator('form[data-offer="declare"]')
    page.get_by_role("list", name="Seats").get_by_role("button", name=PLAYS["Ann"]).click()
    player.press("Mount Sock", within=form)
    player.write("declare", "I yodel, as we all do at home.", inability="Silly")
    expect(player.opens("Map").locator(".barren")).to_contain_text("Mount Sock")
    group.play(session, awaits("roll"))
    expect(player.prompt).to_contain_text("That is what I rolled")
    for number, die in enumerate(player.prompt.get_by_role("spinbutton").all()):
        die.fill("6" if number else "1")
    screenshot(page, "real-dice")
    player.press("That is what I rolled")
    player.reads("must roll 1 more")
    player.prompt.get_by_role("spinbutton").fill("3")
    player.press("That is what I rolled")
    roll = page.get_by_role("region", name="The roll")
    expect(roll).to_contain_text("2 wicked dice")
    expect(roll.get_by_role("img", name="1, wicked, and explodes")).to_be_visible()
    group.play(session, awaits("invade"))

    player.press("Invade Mount Sock from the left", within=land)
    expect(land.locator(".ghost")).to_have_count(2)
    screenshot(page, "invasion")
    assert_accessible(page)
    assert_fits_a_phone(page)
    player.prompt.get_by_role("button", name="Invade Mount Sock", exact=True).click()
    player.reads("Ann invades Mount Sock, pushing 1 token right.")
    player.press("Move up", within=land)
    expect(player.prompt).to_contain_text(f"{PLAYS['Ann']} off the map.")
    player.prompt.locator('[data-offer="extra_move"]', has_text="Move up").click()
    player.reads("A token goes home to Ann.")
    expect(player.prompt).to_contain_text("I thought what I'd do was")

    page.goto(f"/sessions/{session}/replay/")
    page.get_by_role("slider").press("End")
    expect(player.opens("Map").locator(".barren")).to_contain_text("Mount Sock")


def test_a_challenge_a_hesitation_and_a_line_said_aloud(server, pages):
    group, session = alone(server, races=["Gnoblin", "Gnork", "Gnobold"])
    for fact in ("The door is shut.", "It is raining indoors.", "The door is wide open."):
        group.owner.answer(session, "proclaim", {"text": fact})
    group.play(session, awaits("declare"))
    player = Player(pages(group.owner, f"/sessions/{session}/", phone=True, reduced_motion="reduce"))
    page = player.page

    def become(name):
        page.get_by_role("list", name="Seats").get_by_role("button", name=PLAYS[name]).click()

    facts = player.opens("Facts")
    player.press("wide open", within=facts)
    player.press("Challenge it", within=facts)
    player.press("The door is shut", within=facts)
    player.reads("Ann challenges Cy")
    become("Bo")
    screenshot(page, "challenge")
    page.get_by_role("button", name="Uphold it").click()
    player.reads("The challenge is upheld")
    become("Cy")
    rewriting = page.locator('form[data-offer="rewrite"]')
    rewriting.get_by_role("textbox").fill("The door wishes that it were open.")
    player.press("Send", within=rewriting)
    expect(facts).to_contain_text("The door wishes")

    group.owner.answer(session, "take_turn")
    expect(player.prompt).to_contain_text(f"Your move, \u00a0{PLAYS['Ann']}")
    expect(player.prompt).to_contain_text("Let somebody else go")
    become("Cy")
    player.press("Call out Ann for hesitating")
    player.prompt.get_by_label("One word").fill("I")
    player.press("Send")
    expect(player.prompt).to_contain_text(f"Your move, \u00a0{PLAYS['Bo']}")
    group.owner.answer(session, "supply_word", {"word": "lick"})
    expect(player.prompt).to_contain_text("Go on from: I lick")
    player.prompt.get_by_role("radio", name="Yucky").check()
    player.press("Said aloud")
    player.reads("I lick (said aloud)")
    expect(player.stage).to_contain_text("The pool: 3 dice")


@pytest.mark.long
def test_the_rulebook_is_readable_by_anyone(server, pages):
    page = pages(server, "/rules/story/")
    expect(page.get_by_role("heading", name="Tribal Warfare")).to_be_visible()
    screenshot(page, "rulebook")
    assert_accessible(page)
    assert_fits_a_phone(page)
