"""Three friends take the same characters from a story into a fight, on an expedition, and into a story again.

The party's wins on the road are staged, since dice decide them. The two fights that it loses are played.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.story.players import Player
from tests.browser.story.troupe import CHARACTERS, cast, listed, plain_answer
from tests.support.browser import assert_accessible
from tests.support.client import command_for
from tests.support.one_screen import PHONE, assert_one_screen
from tests.support.pictures import picture
from tests.support.processes import wait_for

HEROES = [name for name, _ in CHARACTERS[:3]]
INSULT = "I tell the King that his crown is a jelly mould."
STAKES = "Whether it is a jelly mould"
SCAR = "Curtsies to anything larger than a wardrobe"
# An open table is redrawn at every move, so pages wait here while moves go through the API.
ASIDE = "/static/campaigns/img/logo.svg"


class Friends:
    def __init__(self, server, pages):
        self.server, self.group = server, server.group("ann", "bo", "cy")
        self.seats = cast(self.group, self.group.people)
        sizes = ({"viewport": PHONE}, {}, {})
        self.players = [
            Player(pages(person, reduced_motion="reduce", **size))
            for person, size in zip(self.group.people, sizes, strict=True)
        ]
        self.snapshot = self.group.owner.snapshot

    def go(self, path):
        for player in self.players:
            player.page.goto(path)

    def sit_down_to(self, game):
        """With whatever the start form and the lobby suggest."""
        host = self.players[0].page
        host.goto(f"/campaigns/{self.group.campaign}/sessions/new/?game={game}")
        host.get_by_role("button", name="Open the lobby").click()
        host.wait_for_url(re.compile(r"/sessions/[0-9a-f-]{36}/$"))
        session = host.url.split("/")[-2]
        for seat, player in enumerate(self.players):
            if seat:
                player.page.goto(host.url)
            if len(self.snapshot(session)["seats"]) == seat:
                player.press("Sit down")
                wait_for(lambda seat=seat: len(self.snapshot(session)["seats"]) > seat)
        host.locator('[data-offer="table.start"]').click()
        return wait_for(lambda: self.snapshot(session)["status"] == "playing" and session)

    def play(self, session, answer, until):
        """Through the API. `answer` picks among a player's offers, and gives the arguments too."""
        while not until(now := self.snapshot(session)):
            if seats := [seat for seat in now["waiting_for"] if seat < len(HEROES)]:
                person = self.group.people[seats[0]]
                theirs = person.snapshot(session) if seats[0] else now
                if offers := [each for each in theirs["offers"] if each["awaited"]]:
                    reply = person.http.post(
                        f"sessions/{session}/commands/", json=command_for(*answer(offers, theirs))
                    )
                    # A bot may have moved first.
                    assert reply.status_code in (200, 409), reply.text
            else:
                wait_for(lambda seq=now["seq"]: self.snapshot(session)["seq"] > seq, "the server's own move")
        return now

    def are_taken_to_the_fight(self, parent):
        fight = self.snapshot(wait_for(lambda: self.snapshot(parent)["child"], "a fight"))
        assert fight["status"] == "playing"
        for player in self.players:
            player.page.wait_for_url(f"**/sessions/{fight['id']}/")
            for hero in HEROES:
                expect(player.page.get_by_role("main")).to_contain_text(hero)
        return fight

    def win(self, parent):
        fight = self.snapshot(parent)["child"]
        self.server.shell(f"from tests.support.expeditions import decide_fight; decide_fight({fight!r})")
        wait_for(lambda: self.snapshot(parent)["child"] != fight, "the fight's outcome")


def tell_on(offers, snapshot):
    return offers[0], plain_answer(offers[0], snapshot)


def stand_still(offers, snapshot):
    by_type = {offer["type"]: offer for offer in snapshot["offers"]}
    if snapshot["view"]["scene"]["step"] == "choose" and "plan" in by_type:
        return by_type["plan"], {"steps": []}
    return by_type.get("pass", offers[0]), None


def walk_on(offers, snapshot):
    """Round whatever fights can be avoided."""
    view, offer = snapshot["view"], offers[0]
    if view["phase"] == "fork":
        ahead = view["route"][len(view["trail"])]
        lane = min(listed(offer, "choice"), key=lambda lane: ahead[lane]["kind"] in ("fight", "elite"))
        return offer, {"choice": lane}
    return offer, None


def floor_is_open(turns):
    return lambda now: now["view"]["turns"] == turns and now["view"]["may_declare"]


def insult_the_king_and_fight_him(friends):
    ann, bo, cy = friends.players
    story = friends.sit_down_to("story")
    friends.go(ASIDE)
    friends.play(story, tell_on, floor_is_open(0))
    friends.group.owner.answer(story, "declare", {"text": INSULT, "inability": "flabby"})
    friends.play(story, tell_on, floor_is_open(1))
    friends.go(f"/sessions/{story}/")

    ann.press("Settle it with cards", within=ann.stage)
    call = ann.page.get_by_role("dialog")
    call.get_by_label("What is at stake").fill(STAKES)
    king = call.get_by_role("group", name="The cast").get_by_role("button").first
    expect(king).to_have_text("King")
    expect(king.locator("img")).to_be_visible()
    king.click()
    picture(ann.page, "interlude-call")
    assert_accessible(ann.page)
    ann.press("Put it to the table", within=call)
    expect(cy.stage).to_contain_text("A fight against King")
    picture(bo.page, "interlude-vote")
    bo.press("Let's fight")

    fight = friends.are_taken_to_the_fight(story)
    assert [seat["character"]["name"] for seat in fight["seats"]] == [*HEROES, "King"]
    friends.go(ASIDE)
    friends.play(fight["id"], stand_still, lambda now: now["result"])
    ann.page.goto(f"/sessions/{fight['id']}/")
    ann.page.get_by_role("link", name="Back to Yes, But").click()
    for player in (bo, cy):
        player.page.goto(f"/sessions/{story}/")
    for player in friends.players:
        expect(player.stage).to_contain_text(f"lost a fight with King. At stake: {STAKES}")
        expect(player.stage).to_contain_text("a wicked die")
    picture(ann.page, "interlude-back")
    for player, hero in zip((bo, cy, ann), HEROES, strict=True):
        expect(player.prompt.get_by_role("heading")).to_have_text(f"...but {hero} was put out")
        player.write("proclaim", f"{hero} is set in raspberry, and served to the court.")
    expect(bo.opens("Facts").locator(".fact", has_text=STAKES)).to_contain_text("lasting")
    watch = bo.opens("Log").get_by_role("link", name="Watch the fight")
    expect(watch).to_have_attribute("href", f"/sessions/{fight['id']}/replay/")
    picture(bo.page, "interlude-script")

    friends.go(ASIDE)
    friends.group.owner.post(f"sessions/{story}/end/")
    for person in friends.group.people[1:]:
        person.answer(story, "pass", {})
    friends.play(story, tell_on, lambda now: now["result"])
    ann.page.goto(f"/sessions/{story}/")
    expect(ann.page.get_by_role("list", name="The story of the evening")).to_contain_text(STAKES)
    picture(ann.page, "interlude-result")


def go_on_an_expedition(friends):
    """Returns the card that each picked after the first fight."""
    ann = friends.players[0]
    trip = friends.sit_down_to("expedition")
    for player in friends.players:
        player.prompt.locator('button[data-offer="vote"]').first.click()
    friends.are_taken_to_the_fight(trip)
    friends.go(ASIDE)
    friends.win(trip)
    friends.go(f"/sessions/{trip}/")
    for player in friends.players:
        for cards in ("Cards on offer", "In place of one of yours"):
            player.page.get_by_role("list", name=cards).get_by_role("button").first.click()
        player.prompt.locator('[data-offer="take_card"]').click()
    now = wait_for(lambda: (now := friends.snapshot(trip))["view"]["phase"] == "fork" and now)
    picked = [hero["gained"][0] for hero in now["view"]["heroes"]]
    friends.go(ASIDE)

    def travel(until):
        while not until(now := friends.play(trip, walk_on, lambda now: now["child"] or until(now))):
            friends.win(trip)
        return now

    stops = len(now["view"]["route"])
    travel(lambda now: len(now["view"]["trail"]) >= stops // 2 and now["view"]["phase"] == "fork")
    friends.group.owner.answer(trip, "table.pace", {"pace": "post"})
    friends.server.restart()
    ann.page.goto("/")
    ann.page.locator(f'a[href="/sessions/{trip}/"]').first.click()
    expect(ann.page.locator(".table-head")).to_contain_text("by post")
    assert_one_screen(ann.page)
    ann.page.goto(ASIDE)

    boss = travel(lambda now: len(now["view"]["trail"]) == stops)["child"]
    assert friends.play(boss, stand_still, lambda now: now["result"])["pace"] == "post"
    wait_for(lambda: not friends.snapshot(trip)["child"], "the news of the defeat")
    ann.page.goto(f"/sessions/{trip}/")
    ann.prompt.get_by_role("textbox").fill(SCAR)
    ann.press("Bear it")
    for person in friends.group.people[1:]:
        person.answer(trip, "scar", {"text": "Limps"})
    expect(ann.page.get_by_role("region", name="Result")).to_contain_text("Beaten at")
    return picked


def play_to_the_scar(friends):
    ann = friends.players[0]
    story = friends.group.start("story", seats=friends.seats, together=True)
    before = friends.play(story, tell_on, floor_is_open(0))["view"]["players"][0]["thingies"]
    ann.page.goto(f"/sessions/{story}/")
    ann.prompt.get_by_role("textbox").click()
    ann.press(SCAR)
    ann.write("declare", "I curtsy to the door.", inability="Silly")
    expect(ann.stage.locator(".stage-claim")).to_contain_text(SCAR)
    assert friends.snapshot(story)["view"]["players"][0]["thingies"] == before + 1
    picture(ann.page, "scar-claimed")
    friends.go(ASIDE)
    friends.play(story, tell_on, floor_is_open(1))
    friends.group.owner.post(f"sessions/{story}/end/")
    for person in friends.group.people[1:]:
        person.answer(story, "pass", {})
    friends.play(story, tell_on, lambda now: now["result"])


@pytest.mark.long
def test_from_an_insult_to_a_scar_that_earns_a_thingie(own_server, pages):
    friends = Friends(own_server, pages)
    insult_the_king_and_fight_him(friends)
    picked = go_on_an_expedition(friends)
    play_to_the_scar(friends)

    for player, seat, card, scar in zip(
        friends.players, friends.seats, picked, (SCAR, "Limps", "Limps"), strict=True
    ):
        player.page.goto(f"/campaigns/{friends.group.campaign}/")
        player.page.get_by_role("link", name=HEROES[friends.seats.index(seat)]).first.click()
        sheet = player.page.get_by_role("main")
        for words in ("Lost to King", f"Gained {card}", "the party lost at", f"Scar: {scar}"):
            expect(sheet).to_contain_text(words)
        expect(sheet.get_by_text(re.compile(r"^Took .* turn.*, and earned"))).to_have_count(2)
    expect(friends.players[0].page.get_by_role("main")).to_contain_text(f"1 Thingie for the scar: {SCAR}")

    book = friends.group.owner.http.get(f"campaigns/{friends.group.campaign}/book/markdown/").text
    told = [INSULT, f"lost a fight with King. At stake: {STAKES}", "set in raspberry", picked[0], SCAR]
    rest = book[book.index(INSULT) :]
    for words in (*told, "I curtsy to the door.", f"A Thingie for “{SCAR}”"):
        assert words in rest
        rest = rest[rest.index(words) + 1 :]
