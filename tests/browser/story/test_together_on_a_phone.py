"""A short story of five who write together, as the one of them who has a phone sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.browser.story.troupe import cast, line_for, plain_answer, topic
from tests.support.one_screen import PHONE, assert_one_screen
from tests.support.pictures import picture
from tests.support.processes import wait_for

ABOVE_A_KEYBOARD = {"width": 390, "height": 330}


class Thumb(Player):
    """Taps only what is wholly in sight, and counts."""

    taps = 0

    def tap(self, control):
        assert_one_screen(self.page, control.first)
        control.first.tap()
        self.taps += 1

    def types(self, words, name):
        box = self.prompt.get_by_role("textbox")
        if not box.evaluate("(box) => box === document.activeElement"):
            self.tap(box)
        self.page.set_viewport_size(ABOVE_A_KEYBOARD)
        self.page.keyboard.insert_text(words)
        picture(self.page, f"keyboard-{name}")
        assert_one_screen(self.page, also=[box])
        self.page.set_viewport_size(PHONE)


@pytest.mark.long
def test_a_story_is_played_to_its_end_by_thumb_with_no_scrolling(server, pages):
    group = server.group("ann", "bo", "cy", "di", "ed")
    ann, bo = group.people[:2]
    session = group.start("story", seats=cast(group, group.people), together=True, real_dice=True)
    page = pages(ann, f"/sessions/{session}/", viewport=PHONE, has_touch=True, reduced_motion="reduce")
    me = Thumb(page)

    def others_play(until=lambda view: False):
        """Until only Ann is awaited. Her real dice are typed for her, so that every run rolls alike."""
        while (now := ann.snapshot(session))["status"] == "playing" and not until(now["view"]):
            wait = next((w for w in now["view"]["waits"] if w["seat"] or w["type"] == "roll"), None)
            if wait is None:
                break
            person = group.people[wait["seat"]]
            offer = person.offer(session, wait["type"])
            person.answer(session, offer, plain_answer(offer, now))
        return caught_up()

    def caught_up():
        now = ann.snapshot(session)
        expect(page.locator("#table")).to_have_attribute("data-seq", str(now["seq"]))
        return now

    def makes_her_move(control):
        seq = caught_up()["seq"]
        me.tap(control)
        expect(page.locator("#table")).not_to_have_attribute("data-seq", str(seq))
        expect(page.locator('[data-offer] [aria-disabled="true"]')).to_have_count(0)

    def writes(button):
        now = caught_up()
        offer = next(each for each in now["offers"] if each["awaited"] and each["type"] != "hinder")
        me.types(line_for(offer, now), topic(offer))
        if offer["type"] == "declare":
            me.tap(me.prompt.get_by_role("radio", name="Silly"))
            expect(me.prompt.get_by_role("button", name="I'll go next")).to_have_count(0)
        makes_her_move(me.prompt.get_by_role("button", name=button))

    def gives():
        expect(me.stage.locator('[data-offer="award"]').first).to_be_visible()
        makes_her_move(me.stage.locator('[data-offer="award"]'))

    def awaits(type):
        return lambda view: any(wait["type"] == type for wait in view["waits"])

    opener = me.prompt.get_by_role("group", name="Or finish one of these").get_by_role("button").first
    expect(opener).to_be_visible()
    picture(page, "together-opening")
    begun = ann.snapshot(session)["view"]["openers"][0]["text"]
    me.tap(opener)
    me.types("a goose.", "opener")
    makes_her_move(me.prompt.get_by_role("button", name="Proclaim it"))
    expect(me.stage).to_contain_text(f"{begun} a goose.")
    others_play(until=awaits("ready"))
    picture(page, "together-ready")
    makes_her_move(me.prompt.get_by_role("button", name="Ready to play"))
    others_play()
    picture(page, "together-opening-award")
    gives()
    expect(page.locator(".moment")).to_contain_text("Funniest proclamations")
    picture(page, "together-thingie")

    writes("Declare it")
    others_play()
    picture(page, "together-answering")
    for _ in range(4):
        writes("Answer")
    others_play(until=lambda view: view["turn"]["rolled"])
    expect(page.locator(".moment")).to_contain_text("4 wicked dice")
    picture(page, "together-roll")
    gives()
    others_play(until=lambda view: len(view["sealed"]) == 3)
    expect(me.stage.get_by_role("list", name="Consequences to come")).to_contain_text("still to write")
    picture(page, "together-sealed")
    others_play(until=lambda view: view["turn"]["consequences"])
    consequences = [line["text"] for line in ann.snapshot(session)["view"]["turn"]["consequences"]]
    expect(me.stage).to_contain_text(consequences[0])
    assert me.stage.locator(".speech.consequence").count() < len(consequences)
    picture(page, "together-reveal")
    expect(me.stage.get_by_role("button", name="Turn them all over")).to_be_visible()
    others_play()
    expect(me.stage.locator('[data-offer="award"]')).to_have_count(4)
    picture(page, "together-award")
    gives()

    others_play(until=lambda view: view["turns"] == 2)
    picture(page, "together-asking")
    writes("Ask")
    wait_for(lambda: 0 not in ann.snapshot(session)["waiting_for"], "the same press to send her dice")
    now = others_play(until=lambda view: view["answering"])
    with bo.socket(session, "with=presence") as socket:
        socket.send({"type": "typing", "offer": bo.offer(session, "answer")["id"], "words": "Well, you see,"})
        expect(me.stage).to_contain_text("Well, you see,")
        expect(me.stage).to_contain_text(now["view"]["answering"]["question"]["text"])
        picture(page, "together-watching")
    others_play()
    picture(page, "together-consequence")
    writes("Proclaim it")
    others_play()
    me.press("Turn them all over", within=me.stage)
    expect(me.prompt.get_by_role("heading")).to_be_focused()
    gives()
    picture(page, "together-between")

    ann.post(f"sessions/{session}/end/")
    for person in group.people[2:]:
        person.answer(session, "pass", {})
    others_play()
    picture(page, "together-final")
    gives()
    evening = page.get_by_role("list", name="The story of the evening")
    expect(evening).to_contain_text(f"{begun} a goose.")
    expect(evening.locator(".consequence")).to_have_count(2)
    expect(me.stage.get_by_role("list", name="The curtain call")).to_contain_text("Had all the answers")
    picture(page, "together-result")
    assert me.taps == 23
    for title, words in (("Facts", "a goose."), ("Sheets", "Hums"), ("Log", "Turn 2")):
        expect(me.opens(title).get_by_text(words).last).to_be_visible()
        picture(page, f"together-{title}")
