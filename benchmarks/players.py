"""People who play at random over sockets, and write sentences of a usual length."""

import json
import random
import re
import uuid
from contextlib import ExitStack
from typing import Any

import jsonpatch

from tests.support.client import Account, Group
from tests.support.forms import fill
from tests.support.server import ROOT

NAMES = ("ann", "bo", "cy", "di", "eve", "flo", "gus", "hal")
WORDS = re.findall(r"[a-z]+", (ROOT / "docs/playing.md").read_text())


def sentence(rng: random.Random) -> str:
    """Of about 100 characters. Its words are in no order, so it compresses no better than real prose."""
    return " ".join(rng.choices(WORDS, k=rng.randint(10, 30))).capitalize()


def add_lore(group: Group, count: int) -> None:
    rng = random.Random(count)
    for number in range(count):
        group.owner.post("canon/", campaign=group.campaign, text=sentence(rng))
        npc = {"name": f"{rng.choice(WORDS).title()} {number}", "about": sentence(rng)}
        group.owner.post("npcs/", campaign=group.campaign, drawback=sentence(rng)[:60], **npc)


class Seat:
    def __init__(self, person: Account, session: str) -> None:
        self.socket = person.socket(session, "after=999999999&with=patches")
        self.snapshot: dict[str, Any] = {"seq": -1}
        self.bytes = 0

    def read(self) -> dict[str, Any]:
        text = self.socket.raw.recv(60, decode=False)
        self.bytes += len(text)
        frame: dict[str, Any] = json.loads(text)
        if frame["type"] == "update":
            self.snapshot = frame["snapshot"]
        elif frame["type"] == "patch":
            jsonpatch.apply_patch(self.snapshot, frame["patch"], in_place=True)
        return frame


class Players(ExitStack):
    """Everyone in a group, at one table. They ask for patches, which the released server ignores."""

    def __init__(self, group: Group, session: str) -> None:
        super().__init__()
        self.seats = [Seat(person, session) for person in group.people]
        self.rng = random.Random(0)
        for seat in self.seats:
            self.enter_context(seat.socket)
        self._reach(0)

    @property
    def seq(self) -> int:
        return int(max(seat.snapshot["seq"] for seat in self.seats))

    @property
    def bytes(self) -> int:
        return sum(seat.bytes for seat in self.seats)

    @property
    def playing(self) -> bool:
        return bool(self.seats[0].snapshot["status"] == "playing")

    def _reach(self, seq: int) -> None:
        while behind := [seat for seat in self.seats if seat.snapshot["seq"] < max(seq, self.seq)]:
            behind[0].read()

    def play(self, until: int) -> None:
        """Until that step, or the game's end."""
        while self.seq < until and self.playing:
            if not self.move():
                self._reach(self.seq + 1)

    def move(self) -> bool:
        """Returns once every seat has heard of it; or False, if nobody is awaited."""
        awaited = [(seat, each) for seat in self.seats for each in seat.snapshot["offers"] if each["awaited"]]
        if not awaited:
            return False
        seat, offer = self.rng.choice(awaited)
        args = fill(offer["schema"], self.rng)
        for name, field in offer["schema"]["properties"].items():
            if name in args and "maxLength" in field:
                args[name] = sentence(self.rng)[: field["maxLength"]]
        seat.socket.send({"type": "command", "offer": offer["id"], "args": args, "key": str(uuid.uuid4())})
        while (frame := seat.read())["type"] not in ("ack", "refused"):
            pass
        self._reach(frame.get("seq", 0))
        return True
