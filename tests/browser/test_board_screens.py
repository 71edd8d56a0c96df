"""Every question of a race fits one screen, and a whole race can be played by thumb."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from boards.rules.bots import BOTS
from boards.rules.game import BOARD
from boards.rules.hexes import TO_GO
from boards.rules.state import BoardSetup
from campaigns.kernel import Refusal
from campaigns.kernel.fields import schema_of
from tests.browser.table.parts import button, prompt
from tests.support.board_staging import LAST_STEPS, near_a_point
from tests.support.browser import assert_accessible
from tests.support.forms import fill
from tests.support.one_screen import PHONE, assert_one_screen, assert_one_screen_at_both_sizes
from tests.support.pictures import picture
from tests.support.processes import wait_for
from tests.support.rules import Match, seeded_dice

pytestmark = pytest.mark.long


def awaited_kinds():
    """Each kind of awaited offer, with the motion that it is about, from races that use every command."""
    awaited, offered = set(), set()
    for seed in range(6):
        rng, match = random.Random(seed), Match(BOARD, BoardSetup(3), seeded_dice(seed))
        while offers := BOARD.offers(match.view(0, 1, 2)):
            motion = match.state.motion
            awaited |= {(each.type, motion and motion.kind) for each in offers if each.awaited}
            offered |= {each.type for each in offers}
            offer = rng.choice([each for each in offers if each.awaited or rng.random() < 0.05])
            with suppress(Refusal):
                if offer.type == "move":
                    seat = offer.seat
                    match.answer(*BOTS["sprinter"](match.view(seat), match.offers(seat), match.dice))
                else:
                    match.answer(offer, fill(schema_of(offer.fields), rng))
    assert offered == set(BOARD.commands)
    return awaited


def test_every_awaited_prompt_is_on_one_screen_with_the_board(server, pages):
    group = server.group("ann", "bo", "cy")
    ann, session = group.owner, near_a_point(group)
    page = pages(ann, f"/sessions/{session}/", viewport=PHONE, reduced_motion="reduce")
    board, met = page.get_by_role("application"), set()

    def see(offer):
        now = ann.snapshot(session)
        expect(page.locator("#table")).to_have_attribute("data-seq", str(now["seq"]))
        assert [each["type"] for each in now["offers"] if each["awaited"]] == [offer]
        motion = now["view"]["motion"]
        met.add(kind := (offer, motion and motion["kind"]))
        page.keyboard.press("Shift")

        def check(size):
            picture(page, f"race-{offer}-{kind[1]}-{size}")
            assert_accessible(page)
            assert board.bounding_box()["height"] >= 190, "the board can still be read"

        # A move has no button: it is answered on the board.
        also = [board, page.locator(".latest")]
        assert_one_screen_at_both_sizes(page, board if offer == "move" else None, also, check)

    def pass_it():
        see("vote")
        for person in group.people:
            person.answer(session, "vote", {"vote": "yea"})

    see("move")
    ann.answer(session, "move", {"step": LAST_STEPS})
    expect(page.locator(".moment")).to_contain_text("scores!")
    picture(page, "race-point")
    button(page, "A wormhole").click()
    expect(page.locator(".fixture")).to_have_count(2)
    see("propose")
    retreat = {"type": "forbid", "act": "backwards", "soft": True}
    page.get_by_label("Its heading").fill("")
    ann.answer(session, "propose", {"text": "No retreating, ever. " * 13, "clauses": [retreat]})
    pass_it()
    expect(page.locator(".moment")).to_contain_text("A new rule!")
    picture(page, "race-rule")
    ann.answer(session, "move", {"step": "4,1 3,1 4,1"})
    expect(prompt(page).locator(".sticky-wording")).to_be_visible()
    see("punish")
    ann.answer(session, "punish", {})
    pass_it()
    ann.answer(session, "call_clear", {})
    see("vote")
    assert met == awaited_kinds()


class Thumb:
    """Plays one seat on a phone, by touching what is on the screen, and counts the touches."""

    def __init__(self, page, account, session):
        self.page, self.account, self.session, self.taps = page, account, session, 0

    def touch(self, target):
        box = target.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps += 1

    def move(self, now, offer):
        """Runs the leading piece as far as it can go."""
        position = now["view"]["position"]
        to_go = TO_GO[position["players"][0]["area"]]
        starts = {each["const"].split(">")[0] for each in offer["schema"]["properties"]["step"]["oneOf"]}
        taken = {at for each in position["players"] for at in each["pieces"]} | set(position["assassins"])
        start = min(starts & set(position["players"][0]["pieces"]), key=lambda at: (to_go[at], at))
        routes = self.account.get(f"sessions/{self.session}/board/reach/", **{"from": start})["routes"]
        free = [at for at in routes if at not in taken or to_go[at] == 0]
        end = min(free, key=lambda at: (to_go[at], len(routes[at]["path"])))
        self.touch(self.page.locator(f'[data-hex="{start}"]'))
        expect(self.page.locator(f'[data-target="{end}"]')).to_be_attached()
        self.touch(self.page.locator(f'[data-hex="{end}"]'))
        if routes[end]["breaks"]:
            self.touch(button(self.page, "Move anyway"))

    def answer(self, now, offer):
        if offer["type"] == "move":
            return self.move(now, offer)
        if offer["type"] == "propose":
            self.touch(button(self.page, "Ten moves each"))
        assert_one_screen(self.page)
        return self.touch(button(self.page, "Yea" if offer["type"] == "vote" else "Put it to the vote"))


def test_a_whole_race_is_played_by_thumb(server, pages):
    group = server.group("ann")
    ann = group.owner
    seats = [{"user": ann.username}, {"bot": "sprinter"}, {"bot": "sprinter"}]
    session = group.start("board", seats=seats, points_to_win=2, bot_delay=0)
    page = pages(ann, f"/sessions/{session}/", viewport=PHONE, has_touch=True, reduced_motion="reduce")
    thumb, answers, seq = Thumb(page, ann, session), 0, 0

    def my_turn():
        now = ann.snapshot(session)
        return now["seq"] > seq and (now["result"] or now["waiting_for"] == [0]) and now

    while not (now := wait_for(my_turn, "a question or the result"))["result"]:
        seq = now["seq"]
        expect(page.locator("#table")).to_have_attribute("data-seq", str(seq))
        picture(page, f"race-thumb-{answers:02}")
        thumb.answer(now, next(each for each in now["offers"] if each["awaited"]))
        answers += 1
    expect(page.get_by_role("region", name="Result")).to_contain_text("The race ran for")
    expect(page.get_by_role("link", name="Play again")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Shift")
    picture(page, "race-thumb-result")
    assert_accessible(page)
    print(f"{thumb.taps} taps for {answers} answers in {now['view']['position']['round']} rounds")
