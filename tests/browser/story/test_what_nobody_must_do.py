"""The moves that a story offers and does not wait for, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.browser.story.troupe import cast
from tests.support.browser import assert_accessible
from tests.support.one_screen import PHONE
from tests.support.pictures import picture
from tests.support.processes import wait_for

pytestmark = pytest.mark.long


class Evening:
    """Three players between turns. Ann has a page, and enough credit for a summons."""

    def __init__(self, server, pages):
        self.group = group = server.group("ann", "bo", "cy")
        seats = cast(group, group.people)
        server.sql(f"UPDATE characters_character SET credit = 7 WHERE id = {seats[0]['character']}")
        self.id = group.start("story", seats=seats, together=True, interludes=True)
        group.play(self.id, lambda now: now["view"]["may_declare"])
        group.people[1].answer(self.id, "declare", {"text": "I knock.", "inability": "flabby"})
        group.play(self.id, lambda now: now["view"]["may_declare"])
        self.ann = Player(
            pages(group.owner, f"/sessions/{self.id}/", viewport=PHONE, reduced_motion="reduce")
        )

    def shows(self, wanted):
        return wait_for(lambda: wanted(self.group.owner.snapshot(self.id)["view"]))


def test_each_kind_of_foe_is_picked_by_its_face(server, pages):
    evening = Evening(server, pages)
    ann = evening.ann
    call = ann.page.get_by_role("dialog")

    def calls_for(game, *picks):
        ann.press(game, within=ann.stage)
        # A phone's keyboard leaves the stage, which the dialog belongs to, next to no room.
        ann.page.set_viewport_size({"width": 390, "height": 330})
        call.get_by_label("What is at stake").fill("The hat")
        ann.page.set_viewport_size(PHONE)
        for name in picks:
            ann.press(name, within=call)
        picture(ann.page, f"call-{picks[-1]}")

    def is_turned_down():
        ann.press("Put it to the table", within=call)
        interlude = evening.shows(lambda view: view["interlude"])
        for person in evening.group.people[1:]:
            person.answer(evening.id, "agree", {"agree": False})
        expect(ann.stage).to_contain_text("It does not come to a")
        return interlude

    calls_for("Settle it with cards", "Keeton", "King")
    call.get_by_label("King fights as").select_option("Cave Rat")
    rivals = is_turned_down()["rivals"]
    assert [each["name"] for each in rivals] == ["King", "Keeton"]
    assert rivals[0]["deck"] == "Cave Rat"

    calls_for("Settle it with cards", "King", "Monsters", "The Barrow Throne")
    assert is_turned_down()["foes"] == ["The Barrow Throne"]
    calls_for("Settle it with cards", "Each other", "Dark Lord Eugene")
    assert is_turned_down()["against"] == [2]
    calls_for("Race for it", "Keeton")
    race = is_turned_down()
    assert (race["game"], race["foes"]) == ("board", ["Keeton"])


def test_dice_are_added_with_a_question_and_struck_between_answers(server, pages):
    evening = Evening(server, pages)
    ann, (_, bo, cy) = evening.ann, evening.group.people
    cy.answer(evening.id, "declare", {"text": "I knock louder.", "inability": "flabby"})
    ann.press("Summon from the cast")
    ann.press("Keeton")
    ann.prompt.get_by_label("What they are trying to do").fill("Answer the door.")
    picture(ann.page, "summon-from-the-cast")
    ann.press("Summon them")
    expect(ann.stage.locator(".summons img")).to_be_visible()
    ann.prompt.get_by_role("list", name="Your facts").get_by_role("button").first.click()
    picture(ann.page, "summoned")
    ann.press("No question")
    evening.shows(lambda view: [die["seat"] for die in view["turn"]["added"]] == [0])
    evening.group.play(evening.id, lambda now: now["view"]["may_declare"])

    evening.group.owner.answer(evening.id, "declare", {"text": "I try the handle.", "inability": "flabby"})
    [fact, *_] = bo.offer(evening.id, "hinder")["schema"]["properties"]["facts"]["items"]["oneOf"]
    bo.answer(evening.id, "hinder", {"facts": [fact["const"]]})
    cy.answer(evening.id, "hinder", {})
    for person in (bo, cy):
        person.answer(evening.id, "ask", {"text": "Why?"})
    expect(ann.prompt.get_by_role("heading")).to_contain_text("asks: Why?")
    ann.prompt.get_by_text("1 die against you").click()
    ann.prompt.get_by_role("list", name="Dice against you").get_by_role("button").click()
    picture(ann.page, "striking")
    assert_accessible(ann.page)
    ann.page.get_by_role("list", name="Facts to cite").get_by_role("button").first.click()
    ann.press("The pool: 1 die", within=ann.stage)
    expect(ann.page.get_by_role("dialog")).to_contain_text("1 fact, 1 struck")
    picture(ann.page, "pool")

    watcher = Player(pages(evening.group.join("sam", role="spectator"), f"/sessions/{evening.id}/"))
    expect(watcher.stage).to_contain_text("is answering")
    expect(watcher.prompt.get_by_role("textbox")).to_have_count(0)
    picture(watcher.page, "spectator")
