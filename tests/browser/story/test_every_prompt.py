"""Whatever a story waits for, its heading and its button are in sight on a laptop and on a phone."""

import pytest

from characters.rules.game import PROMPTS
from decks.rules.library.places import BARROW_THRONE
from tests.browser.story.players import Player
from tests.browser.story.troupe import cast, listed, plain_answer, topic
from tests.support.browser import assert_accessible
from tests.support.one_screen import LAPTOP, assert_one_screen_at_both_sizes
from tests.support.pictures import picture
from tests.support.processes import wait_for

pytestmark = pytest.mark.long

AWAITED_KINDS = {*PROMPTS, "award"}
RAMBLE = " And that is not all, for there is the matter of the goose, which I shall come to." * 12
# Heroes who play at random are put out by this foe, and so bring back wicked dice.
FIGHT = {"game": "combat", "stakes": "Who is next in the queue", "encounter": BARROW_THRONE.name}
CALLS = {"call_hesitation": {}, "call_slip": None, "interlude": FIGHT}


def kind_of(offer):
    with_topic = f"{offer['type']} {topic(offer)}"
    return with_topic if with_topic in PROMPTS else offer["type"]


class Tour:
    """Plays every seat through the API, and opens a seat's page whenever it is asked something new."""

    def __init__(self, server, pages):
        self.group = server.group("ann")
        self.host = self.group.owner
        self.player = Player(pages(self.host, viewport=LAPTOP, reduced_motion="reduce"))
        self.met, self.faults = set(), []

    def play(self, name, seats, races, *, pace="live", rambling=False, wanted=any, **options):
        """`wanted` says, of what a seat is asked, whether to look at it."""
        self.name, self.rambling, self.called = name, rambling, set()
        self.session = self.group.start(
            "story", pace, cast(self.group, [self.host] * seats, races), **options
        )
        now, seen = self.host.snapshot(self.session), {}
        while now["status"] == "playing":
            if step := self.stir(now):
                now = step
                continue
            awaited = [each for each in now["offers"] if each["awaited"]]
            asked = [each for each in awaited if each["seat"] == awaited[0]["seat"]]
            situation = self.situation(now["view"], asked)
            if situation not in seen:
                seen[situation] = kind_of(self.look(asked, len(seen)) if wanted(asked) else asked[0])
            offer = next(each for each in asked if kind_of(each) == seen[situation])
            now = self.host.answer(self.session, offer, self.answer(offer, now))
        assert not self.faults, "\n".join(self.faults)

    @staticmethod
    def situation(view, asked):
        acting = bool(view["turn"]) and view["turn"]["action"]["seat"] == asked[0]["seat"]
        kinds = {f"award:{each['number']}": each["kind"] for each in view["awards"]}
        return frozenset(
            (kind_of(each), kinds.get(each["subject"]), acting and each["type"] == "hinder") for each in asked
        )

    def look(self, asked, number):
        page = self.player.page
        page.goto(f"/sessions/{self.session}/?seat={asked[0]['seat']}")
        heading = self.player.prompt.get_by_role("heading", level=2).first.text_content()
        # The page has its own headings for these two.
        reworded = (each for each in asked if each["type"] in ("answer", "agree"))
        offer = next((each for each in asked if each["label"] == heading), None) or next(reworded)

        def check(size):
            picture(page, f"{self.name}-{number:02}-{offer['type']}-{size}")
            assert_accessible(page)

        # A long line runs off the stage, so it is the line's badge that must be in sight.
        on_stage = self.player.stage.locator('.badge.give, .finalist [data-offer="award"]').first
        arrows = (
            [self.player.stage.locator(".map-arrow")] if offer["type"] in ("invade", "extra_move") else []
        )
        try:
            assert_one_screen_at_both_sizes(
                page, on_stage if offer["type"] == "award" else None, arrows, check
            )
        except AssertionError as fault:
            self.faults.append(f"{kind_of(offer)}: {fault}")
        self.met.add(kind_of(offer))
        # An open table would be redrawn at every move. This leaves it, and keeps the browser's process warm.
        page.goto("/static/campaigns/img/logo.svg")
        return offer

    def stir(self, now):
        """Does, once each, the things that nobody is made to do and that lead to a prompt."""
        view = now["view"]
        if now["child"]:
            self.group.play(now["child"], lambda child: child["result"])
            return wait_for(lambda: not (back := self.host.snapshot(self.session))["child"] and back)
        for offer in now["offers"]:
            if offer["type"] in CALLS.keys() - self.called:
                self.called.add(offer["type"])
                return self.host.answer(self.session, offer, CALLS[offer["type"]])
        if view["turns"] and not (view["turn"] or view["interlude"] or view["ending"]):
            self.host.post(f"sessions/{self.session}/end/")
            return self.host.snapshot(self.session)
        # A closing turn brings nothing new, unless a Gnoblin takes it and hesitates.
        if view["stage"] == "last_call" and view["players"][view["may_declare"][0]]["quirk"] != "hesitation":
            return self.host.answer(self.session, "pass", {})
        return None

    def answer(self, offer, now):
        args = plain_answer(offer, now)
        if self.rambling and "text" in args:
            args["text"] += RAMBLE
        # A place that is played to turns barren, and the token that is pushed onto it moves again.
        if places := listed(offer, "cell"):
            args["cell"] = places[0]
        if offer["type"] == "invade":
            args["way"] = "d2:left"
        return args


def test_every_kind_of_prompt_is_on_one_screen(server, pages):
    tour = Tour(server, pages)
    variants = {"tribal_warfare": True, "real_dice": True, "level_down": True, "bot_delay": 0}
    tour.play("printed", 3, ("Gnobold", "Gnoblin", "Gnobbit"), interludes=True, **variants)
    assert tour.met == AWAITED_KINDS


def test_eight_who_write_together_and_at_length_still_fit(server, pages):
    tour = Tour(server, pages)
    crowded = {"ask", "answer", "proclaim wicked", "award"}

    def wanted(asked):
        return any(kind_of(each) in crowded for each in asked)

    tour.play("eight", 8, ("Gnork",), rambling=True, wanted=wanted, together=True, real_dice=True)
    assert tour.met == crowded


def test_all_that_one_visit_by_post_asks_comes_a_screen_at_a_time(server, pages):
    tour = Tour(server, pages)
    tour.play(
        "post", 3, ("Gnork",), pace="post", wanted=lambda asked: len({kind_of(each) for each in asked}) > 1
    )
    assert {"ask", "answer", "award"} <= tour.met
