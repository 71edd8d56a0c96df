"""A fight is one screen, whatever it asks, and is played by taps."""

import re

import pytest
from playwright.sync_api import expect

from decks.rules.checks import MOST_ON_A_TEAM
from decks.rules.engine import ASK
from tests.browser.table.parts import button, prompt
from tests.support.browser import assert_accessible
from tests.support.fights import blow_or_any
from tests.support.one_screen import PHONE, assert_one_screen, assert_one_screen_at_both_sizes
from tests.support.pictures import picture
from tests.support.processes import wait_for

pytestmark = pytest.mark.long

MOST_STEPS = 600
OPENING_STEPS = 50
MOST_TRIES = 20
MOST_PROMPTS = 60


def on_a_phone(pages, person, path=None, motion="reduce"):
    return pages(person, path, phone=True, viewport=PHONE, reduced_motion=motion)


def card(page, name):
    return page.locator(f'.fight-hand [data-card="{name}"]').first


def fits(page, name):
    """The prompt, the whole map, the hand and what just happened are in sight together."""
    parts = [".fight-arena", ".fight-hand button"]
    parts += {"prepare": [], "stagger": [".fight-pile", ".fight-stagger button"]}.get(name, [".fight-pile"])

    def check(size):
        picture(page, f"fight-{name}-{size}")
        assert_accessible(page)

    assert_one_screen_at_both_sizes(page, also=[page.locator(part) for part in parts], check=check)


def questions(person, session):
    """Plays a fight's opening through the API, stopping at each question that a card can answer."""
    now = person.snapshot(session)
    for _ in range(OPENING_STEPS):
        if now["status"] != "playing":
            return
        offer, args = blow_or_any(now)
        scene = now["view"]["scene"]
        if offer["type"] != "pass":
            yield scene["step"], offer["seat"]
        if scene["step"] == "prepare" and "Pocket Sand" in scene["characters"][offer["seat"]]["cards"]:
            args = {"card": "Pocket Sand"}
        # Bystanders save their cards, so as to have a modifier to add once the target has answered.
        if scene["step"] == "respond" and offer["seat"] != scene["stack"][-1]["target"]:
            passes = (each for each in now["offers"] if each["type"] == "pass")
            offer, args = next(each for each in passes if each["seat"] == offer["seat"]), None
        now = person.answer(session, offer, args)


def test_every_question_of_a_fight_fits_one_screen(server, pages):
    group = server.group("ann")
    ann = group.owner
    # Sand in the eyes of a monster with an open hand is the quickest way to be asked about a stagger.
    lair = {"encounter": "The Barrow Throne", "tempo": "brisk", "monsters": f"@{ann.username}", "ambush": "A"}
    page, met = on_a_phone(pages, ann), set()
    for deck, options in [("Fighter", {}), ("Goblin", lair)] * MOST_TRIES:
        if (missing := ASK.keys() - met) and ("stagger" in missing if options else missing != {"stagger"}):
            seats = [
                {"user": ann.username, "name": name, "deck": deck} for name in ("Al", "Bea", "Col", "Di")
            ]
            session = group.start("combat", seats=seats, melee=16, **options)
            for step, seat in questions(ann, session):
                if step not in met:
                    met.add(step)
                    page.goto(f"/sessions/{session}/?seat={seat}")
                    expect(prompt(page)).to_have_attribute("data-awaited", "true")
                    fits(page, step)
                    if step == "respond":
                        button(page, "Orders").tap()
                        expect(button(page.get_by_role("dialog"), "Pass this round")).to_be_visible()
                    page.goto("about:blank")
                if met == ASK.keys():
                    break
    assert met == ASK.keys()


def test_five_heroes_plan_against_a_full_side_of_monsters_on_one_screen(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    seats = [{"user": bo.username, "name": name, "deck": "Fighter"} for name in ("Al", "Bea", "Col", "Di")]
    seats.append({"user": ann.username, "deck": "Rogue"})
    options = {"encounter": "The Rat Cellar", "ambush": "A", "tempo": "brisk", "monsters": f"@{bo.username}"}
    session = group.start("combat", seats=seats, **options)
    for person, first in [(bo, "Clobber")] * 4 + [(ann, "Backstab")]:
        person.answer(session, "prepare", {"card": first})
    page = on_a_phone(pages, ann, f"/sessions/{session}/")
    expect(page.locator(".fight-token")).to_have_count(5 + MOST_ON_A_TEAM)
    page.get_by_role("button", name="Take the turn from").tap()
    expect(prompt(page).get_by_role("heading")).to_have_text("Plan your round")
    fits(page, "plan")

    card(page, "Backstab").tap()
    page.locator(".fight-spot.mark").last.tap()
    expect(page.get_by_role("list", name="Your plan")).to_contain_text("Backstab → Cave Rat")
    fits(page, "planned")
    page.get_by_role("button", name=re.compile("^Go")).tap()
    expect(button(page, "Change my plan")).to_be_visible()
    plan = ann.snapshot(session)["view"]["hands"][0]["plan"]
    assert plan["steps"][-1]["card"] == "Backstab"


def test_one_card_is_played_alone_and_another_is_kept_while_the_rest_go(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    seats = [{"user": person.username, "deck": "Rogue"} for person in group.people]
    session = group.start("combat", seats=seats, tempo="brisk", ambush="A", close=8)
    ann.answer(session, "prepare", {"card": "Gust"})
    page = on_a_phone(pages, ann, f"/sessions/{session}/")
    card(page, "Gust").tap()
    for name in (f"Slide {bo.username}", f"Slide {bo.username} west"):
        button(page, name).tap()
    fits(page, "only-this")
    page.get_by_role("button", name="Only this").tap()
    view = wait_for(lambda: (now := ann.snapshot(session)["view"])["scene"]["stack"] and now, "the card")
    assert (view["scene"]["stack"][0]["direction"], view["hands"][0]["plan"]) == ("west", None)

    kept = view["hands"][0]["face_down"][-1]
    expect(page.locator(".fight-hand button")).to_have_count(3)
    card(page, kept).tap()
    page.get_by_role("button", name="Keep it").tap()
    page.get_by_role("button", name=f"I’m done keep {kept}").tap()
    plan = wait_for(lambda: ann.snapshot(session)["view"]["hands"][0]["plan"], "the plan")
    assert (plan["steps"], plan["keep"]) == ([], [kept])
    button(page, "Change my plan").tap()
    expect(page.get_by_role("button", name="I’m done")).to_be_visible()


def test_a_spectator_sees_whom_each_monster_can_reach(server, pages):
    group = server.group("ann")
    ann = group.owner
    seats = [{"user": ann.username, "name": name, "deck": "Fighter"} for name in ("Al", "Bea", "Col", "Di")]
    options = {"encounter": "The Rat Cellar", "ambush": "A", "tempo": "brisk", "melee": 16}
    session = group.start("combat", seats=seats, **options)
    for _ in seats:
        view = ann.answer(session, "prepare", {"card": "Clobber"})["view"]
    page = on_a_phone(pages, group.join("cy", role="spectator"), f"/sessions/{session}/")
    threats = {each["seat"]: len(each["threats"]) for each in view["intents"] if each["threats"]}
    expect(page.locator(".fight-intentions .threat")).to_have_count(sum(threats.values()))
    expect(page.locator(".fight-hand")).to_have_count(0)
    assert_one_screen(page, button=page.locator(".fight-arena"))
    page.get_by_role("img", name="can reach").first.tap()
    expect(page.get_by_role("list", name="Its intent")).to_contain_text("Gnaw can reach")
    picture(page, "fight-intent-phone")


def test_passing_empty_questions_against_people_is_a_choice_with_a_warning(server, pages):
    group = server.group("ann", "bo")
    ann, bo = group.people
    seats = [{"user": ann.username, "deck": "Cave Rat"}, {"user": bo.username, "deck": "Fighter"}]
    session = group.start("combat", seats=seats, tempo="brisk", melee=16, luck=20, rounds=100)
    for _ in range(MOST_STEPS):
        now = bo.snapshot(session)
        asked = [offer["type"] for offer in now["offers"] if offer["awaited"]]
        if asked == ["pass"] and now["view"]["scene"]["step"] != "choose":
            break
        if now["status"] != "playing":
            session = group.start("combat", seats=seats, tempo="brisk", melee=16, luck=20, rounds=100)
        else:
            person = bo if asked else ann
            person.answer(session, *blow_or_any(person.snapshot(session)))
    page = on_a_phone(pages, bo, f"/sessions/{session}/")
    tick = page.get_by_label("A quick pass tells the other side")
    expect(tick).not_to_be_checked()
    assert_one_screen_at_both_sizes(
        page, also=[tick], check=lambda size: picture(page, f"fight-empty-{size}")
    )
    tick.tap()
    wait_for(lambda: bo.get(f"sessions/{session}/seats/1/private/")["skip_empty"], "the choice to be saved")
    wait_for(lambda: bo.snapshot(session)["seq"] > now["seq"], "the pass")


class Thumb:
    """Plays as a newcomer might: every attack at whoever is in reach, and otherwise the lit button."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self.buttons = page.locator(".prompt-actions button")

    def tap(self, control):
        self.taps += 1
        control.first.tap()

    def plan(self, hand):
        blows = {use["card"] for use in hand["plannable"] if use["type"] == "attack"}
        cards = [
            each
            for each in self.page.locator(".fight-hand button").all()
            if each.get_attribute("data-card") in blows
        ]
        for each in cards[:2]:
            if not each.locator(".card-tag", has_text="move").count():
                self.tap(each)
                expect(each).to_have_attribute("aria-pressed", "true")
                if not each.locator(".card-tag", has_text=re.compile(r"\d")).count():
                    near = self.page.locator(".fight-spot.mark:not(.distant)")
                    self.tap(near if near.count() else self.page.locator(".fight-spot.mark"))
        self.tap(self.page.locator('[data-offer="plan"]'))

    def answer(self, view):
        if view["scene"]["step"] == "choose":
            return self.plan(view["hands"][0])
        if view["scene"]["step"] == "prepare":
            self.tap(card(self.page, "Clobber"))
        lit = self.page.locator(".prompt-actions .primary")
        return self.tap(lit if lit.count() else self.page.locator('[data-offer="pass"]'))


def test_a_brisk_fight_is_played_by_taps_to_a_result_that_tells_its_story(server, pages):
    group = server.group("ann")
    ann = group.owner
    seats = [{"user": ann.username, "deck": "Fighter"}, {"bot": "steady", "deck": "Cleric"}]
    session = group.start("combat", seats=seats, encounter="The Rat Cellar", tempo="brisk", bot_delay=0)
    page = on_a_phone(pages, ann, f"/sessions/{session}/")
    thumb, seq = Thumb(page), 0

    def next_question():
        now = ann.snapshot(session)
        return now["seq"] > seq and (now["waiting_for"] == [0] or now["result"]) and now

    for prompts in range(MOST_PROMPTS):
        if (now := wait_for(next_question, "the next question"))["result"]:
            break
        expect(page.locator("#table")).to_have_attribute("data-seq", str(seq := now["seq"]))
        picture(page, f"fight-taps-{prompts:02}")
        assert_one_screen(page)
        # Two taps on one spot in quick succession count as one.
        page.wait_for_timeout(350)
        thumb.answer(now["view"])
    print(f"{thumb.taps} taps, {prompts} prompts, {now['view']['scene']['round']} rounds")

    result = page.get_by_role("region", name="Result")
    out = sum(each["out"] for each in now["view"]["scene"]["characters"])
    expect(result.get_by_role("list", name="How it went").get_by_role("listitem")).to_have_count(out)
    expect(result.get_by_role("list", name="The heroes").get_by_role("listitem")).to_have_count(2)
    picture(page, "fight-result-phone")
    assert_accessible(page)


SEEN_BEATS = """() => {
  window.beats = [];
  new MutationObserver(() => {
    const kind = document.querySelector(".fight-beat")?.className.match(/beat-(\\w+)/)[1];
    if (kind && kind !== beats.at(-1)) beats.push(kind);
  }).observe(document.querySelector(".fight-arena"), { childList: true });
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_blow_is_staged_unless_motion_is_reduced(server, pages, motion):
    group = server.group("ann", "bo")
    ann, bo = group.people
    seats = [{"user": ann.username, "deck": "Fighter"}, {"user": bo.username, "deck": "Cave Rat"}]
    session = group.start("combat", seats=seats, ambush="A", melee=16)
    bo.http.put(f"sessions/{session}/seats/1/private/", json={"pass_round": 1}).raise_for_status()
    ann.answer(session, "prepare", {"card": "Power Attack"})
    page = on_a_phone(pages, ann, f"/sessions/{session}/", motion)
    card(page, "Power Attack").tap()
    page.evaluate(SEEN_BEATS)
    prompt(page).get_by_role("button", name="Attack").tap()
    expect(page.locator(".fight-deed .fight-die")).to_have_count(2)
    if motion == "reduce":
        assert page.evaluate("beats") == []
    else:
        page.wait_for_function("() => beats.length > 1 && !document.querySelector('.fight-beat')")
        hit = ann.snapshot(session)["view"]["scene"]["characters"][1]["out"]
        assert page.evaluate("beats")[: 2 + hit] == ["card", "roll", "out"][: 2 + hit]
