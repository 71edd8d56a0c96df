"""A whole turn of each game with no pointer. Tab reaches every control, and the focus always shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button, log, prompt
from tests.support.processes import wait_for

pytestmark = pytest.mark.long

MOST_TABS = 80
FOCUS = """(wanted) => {
    if (document.activeElement !== wanted) return "elsewhere";
    const drawn = [wanted, wanted.closest("label"), wanted.parentElement].filter(Boolean);
    return drawn.some((each) => getComputedStyle(each).outlineStyle !== "none") ? "shown" : "unseen";
}"""


class Keys:
    """One person in every seat, so that each question of the turn comes to this keyboard."""

    def __init__(self, server, pages, game, seats, **options):
        group = server.group("ann")
        self.account = group.owner
        seats = [{"user": self.account.username} | seat for seat in seats]
        self.session = group.start(game, seats=seats, **options)
        self.page = pages(self.account, f"/sessions/{self.session}/")
        self.prompt = prompt(self.page)

    def snapshot(self):
        return self.account.snapshot(self.session)

    def tab_to(self, control):
        expect(control).to_be_visible()
        for _ in range(MOST_TABS):
            if (focus := control.evaluate(FOCUS)) != "elsewhere":
                assert focus == "shown", f"nothing shows that {control} has the focus"
                return
            behind = control.evaluate("(it) => it.compareDocumentPosition(document.activeElement) === 4")
            self.page.keyboard.press("Shift+Tab" if behind else "Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def press(self, control, key="Enter"):
        self.tab_to(control)
        self.page.keyboard.press(key)

    def send(self, control, key="Enter"):
        """Presses what makes a move, and waits until the page has moved on without dropping the focus."""
        seq = self.snapshot()["seq"]
        self.press(control, key)
        seq = wait_for(lambda: (now := self.snapshot()["seq"]) > seq and now, f"{control} to make a move")
        expect(self.page.locator("#table")).to_have_attribute("data-seq", str(seq))
        expect(self.page.locator("#table :focus")).to_have_count(1)

    def write(self, words):
        box = self.prompt.get_by_role("textbox").first
        self.tab_to(box)
        self.page.keyboard.type(words)
        self.send(box, "Control+Enter")


def test_a_story_turn_is_played_by_keyboard(server, pages):
    keys = Keys(server, pages, "story", [{"name": name} for name in ("Al", "Bea", "Col")])
    award = keys.page.locator('[data-offer="award"]').first
    for fact in ("We are in a bakery.", "The floor squeaks.", "The bread listens."):
        keys.write(fact)
    for _ in range(2):
        keys.send(button(keys.prompt, "Ready to play"))
    for _ in range(3):
        keys.send(award)

    keys.press(keys.prompt.get_by_role("radio").first, "Space")
    keys.write("I tiptoe to the cake.")
    keys.press(keys.prompt.get_by_role("list", name="Your facts").get_by_role("button").first, "Space")
    keys.send(button(keys.prompt, "Add 1 die"))
    keys.send(button(keys.prompt, "No dice from me"))
    keys.send(button(keys.prompt, "Freeze the pool"))
    for words in ("Which cake?", "The armed one.", "Who wakes?", "Only the bread."):
        keys.write(words)
    keys.send(award)
    while (now := keys.snapshot())["view"]["turn"]:
        if now["view"]["waits"][0]["type"] == "proclaim":
            keys.write(f"Shelf {now['seq']} falls over.")
        else:
            keys.send(award)
    expect(keys.page.get_by_role("region", name="The stage")).to_contain_text("Only the bread.")
    expect(keys.prompt).to_contain_text("I thought what I'd do was")


def test_a_board_turn_is_played_by_keyboard(server, pages):
    keys = Keys(server, pages, "board", [{"name": name} for name in ("Al", "Bea", "Col")])
    board = keys.page.get_by_role("application")
    caption = keys.page.locator(".board-caption")
    mover = keys.snapshot()["waiting_for"]
    while (now := keys.snapshot())["waiting_for"] == mover:
        move = next(offer for offer in now["offers"] if offer["type"] == "move")
        steps = [each["const"].split(">") for each in move["schema"]["properties"]["step"]["oneOf"]]
        start, key = next(
            (start, key)
            for start, end in steps
            for key, along in (("ArrowLeft", -1), ("ArrowRight", 1))
            if end == f"{int(start.split(',')[0]) + along},{start.split(',')[1]}"
        )
        for _ in range(MOST_TABS):
            keys.press(board, "n")
            if f"({start})" in caption.inner_text():
                break
        keys.press(board, "Enter")
        keys.press(board, key)
        keys.send(board)
    keys.press(button(keys.page, "Log"))
    expect(log(keys.page)).to_contain_text(f"{now['seats'][now['waiting_for'][0]]['name']} has 8 moves")


def test_a_round_of_a_fight_is_played_by_keyboard(server, pages):
    keys = Keys(server, pages, "combat", [{"name": name, "deck": "Fighter"} for name in ("Al", "Bea")])
    page = keys.page
    for _ in range(2):
        keys.press(page.locator('.fight-hand [data-card="Clobber"]').first)
        keys.send(button(page, "Start with Clobber"))

    while (now := keys.snapshot())["view"]["scene"]["round"] == 1:
        seat = now["waiting_for"][0]
        hand = next(each for each in now["view"]["hands"] if each["seat"] == seat)
        move = next((use for use in hand["uses"] if use["effect"] is None and len(use["aims"]) > 1), None)
        if move is None and page.locator('button[data-offer="pass"]').count():
            keys.send(page.locator('button[data-offer="pass"]'))
            continue
        move = move or next(use for use in hand["uses"] if use["effect"] is None)
        keys.press(page.locator(f'.fight-hand [data-card="{move["card"]}"]').first)
        if (moving := button(page.locator(".fight-uses"), move["title"])).count():
            keys.press(moving)
        if len(move["aims"]) == 1:
            keys.send(page.get_by_role("button", name="Stay put"))
            continue
        spot = page.locator('.fight-spot[tabindex="0"]')
        keys.press(spot, "ArrowDown")
        keys.send(spot)
    keys.press(page.get_by_role("button", name="Log"))
    for name in ("Al", "Bea"):
        expect(log(page)).to_contain_text(re.compile(rf"{name} discards [\w ]+ to move to"))


def test_a_brisk_round_is_planned_by_keyboard(server, pages):
    seats = [{"name": name, "deck": "Rogue"} for name in ("Al", "Bea")]
    keys = Keys(server, pages, "combat", seats, tempo="brisk", ambush="A")
    backstab = keys.page.locator('.fight-hand [data-card="Backstab"]').first
    keys.press(backstab)
    keys.send(button(keys.page, "Start with Backstab"))
    keys.press(backstab)
    expect(keys.prompt.get_by_role("list", name="Your plan")).to_contain_text("Backstab → Bea")
    keys.send(keys.prompt.get_by_role("button", name=re.compile("^Go")))
    assert keys.snapshot()["view"]["hands"][0]["plan"]["steps"][-1]["card"] == "Backstab"
