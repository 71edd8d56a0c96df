"""On a real server, with real dice: what everybody else receives does not depend on a hand."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.support.client import web_client

MOMENT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)")
PAGE_ONLY = re.compile(r'(csrfmiddlewaretoken" value=")\w+|nonce="[^"]*"|(<title>)[^<]*')
POKE = {"name": "Poke", "speed": 3, "effects": [{"type": "attack", "priority": "slow", "reach": "ranged"}]}


@pytest.fixture
def group(server):
    """The deck Pokes is five of one card, so that whoever plays it draws the same hand in every fight."""
    group = server.group("ann", "bo", "cy")
    group.watcher = group.join("sam", role="spectator")
    post, campaign = group.owner.post, group.campaign
    group.card = post("cards/", campaign=campaign, **POKE)
    track = post("tracks/", campaign=campaign, name="Pokes", cards=[{"card": group.card["id"], "copies": 5}])
    post("decks/", campaign=campaign, name="Pokes", tracks=[track["id"]], monster=True)
    return group


def start(group):
    """Ann ambushes Bo and Cy. Only Bo's hand is left to chance."""
    seats = [
        {"user": person.username, "deck": deck, "team": team}
        for person, deck, team in zip(group.people, ["Pokes", "Fighter", "Pokes"], [0, 1, 1], strict=True)
    ]
    return group.start("combat", seats=seats, ambush="A")


def received(person, session, frames):
    now = person.snapshot(session)
    with web_client(person.url, cookies=person.cookies()) as site:
        pages = [site.get(f"/sessions/{session}/{rest}").raise_for_status().text for rest in ("", "replay/")]
    everything = {
        "snapshot": now,
        "frames": frames,
        "log": person.every(f"sessions/{session}/events/"),
        "replay": [person.get(f"sessions/{session}/", at=seq) for seq in range(1, now["seq"] + 1)],
        "pages": [PAGE_ONLY.sub("", page) for page in pages],
    }
    number = re.compile(rf'("number\\?": ?|Session ){now["number"]}\b')
    return {
        channel: number.sub("", MOMENT.sub("", json.dumps(data).replace(session, "")))
        for channel, data in everything.items()
    }


def play_and_listen(group, session, bo_answers):
    ann, bo, cy = group.people
    others = [ann, cy, group.watcher]
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.socket(session)) for person in others]
        frames = [[socket.next("update")] for socket in sockets]
        for person, (offer, args) in [(ann, ("play", {"play": "Poke/1/@1"})), (bo, bo_answers)]:
            seq = person.answer(session, offer, args)["seq"]
            for socket, heard in zip(sockets, frames, strict=True):
                while socket.snapshot["seq"] < seq:
                    heard.append(socket.next("update"))
    return [received(person, session, heard) for person, heard in zip(others, frames, strict=True)]


def test_two_fights_that_differ_in_one_hand_and_its_sealed_answer_look_the_same_to_everybody_else(group):
    bo, fights = group.people[1], {}
    while len(fights) < 2:
        session = start(group)
        fights["Shield Block" in bo.snapshot(session)["view"]["hands"][0]["face_down"]] = session
    blocking = play_and_listen(group, fights[True], ("play", {"play": "Shield Block/1/@1"}))
    passing = play_and_listen(group, fights[False], ("pass", {}))
    assert bo.snapshot(fights[True])["view"]["hands"][0]["sealed"] == "Shield Block"
    for one, other in zip(blocking, passing, strict=True):
        for channel in one:
            assert one[channel].split(",") == other[channel].split(","), channel


def test_editing_a_card_changes_neither_a_fight_under_way_nor_its_replay(group):
    ann, session = group.owner, start(group)
    before = ann.snapshot(session), ann.get(f"sessions/{session}/", at=1)
    ann.patch(f"cards/{group.card['id']}/", name="Prod", effects=[{"type": "hide"}])
    assert (ann.snapshot(session), ann.get(f"sessions/{session}/", at=1)) == before
    assert ann.answer(session, "play", {"play": "Poke/1/@1"})["view"]["chance"] == round(15 / 36, 4)
    assert list(ann.snapshot(start(group))["view"]["scene"]["characters"][0]["cards"]) == ["Prod"]
