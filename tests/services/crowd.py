"""A bounded load of real clients, and the audit of what they were promised."""

import threading
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from uuid import UUID

import httpx
from websockets.exceptions import WebSocketException

from tests.support.client import command_for
from tests.support.processes import PATIENCE, wait_for

BROKEN_LINK = (OSError, EOFError, WebSocketException, httpx.TransportError)
LONGEST_LIFE = 900
CLOCK = 1


class Client(threading.Thread):
    """Follows a session by socket and answers what is awaited of it, as a careful client should.

    A command stays pending until it gets a verdict, and is sent again with the same key until then.
    """

    def __init__(self, account, session, *, by_rest, pause):
        super().__init__(daemon=True)
        self.account, self.session, self.by_rest, self.pause = account, session, by_rest, pause
        self.snapshot, self.events, self.pending = {"seq": 0, "offers": []}, [], None
        self.answered, self.acked, self.refused, self.surprises = set(), {}, set(), []
        self.put_off = self.connections = 0
        self.playing, self.leaving = True, threading.Event()

    def run(self):
        end = time.monotonic() + LONGEST_LIFE
        while not self.leaving.wait(0.2) and time.monotonic() < end:
            try:
                with (
                    suppress(*BROKEN_LINK),
                    self.account.socket(self.session, f"after={self.snapshot['seq']}") as socket,
                ):
                    self._follow(socket, end)
            except Exception as error:
                self.surprises.append(repr(error))
                return

    def _follow(self, socket, end):
        self._take(socket.next("update"), first=True)
        self.connections += 1
        self.sent = False
        while not self.leaving.is_set() and time.monotonic() < end:
            try:
                self._take(socket.read(self.pause))
            except TimeoutError:
                self._move(socket)

    def _take(self, frame, first=False):
        if frame["type"] == "update":
            assert not frame.get("truncated")
            assert frame["snapshot"]["seq"] >= self.snapshot["seq"] + (not first), (
                "a step came twice, or went"
            )
            self.snapshot = frame["snapshot"]
            self.events += frame["events"]
        elif frame["type"] == "ack":
            self._settle(200, frame)
        elif frame["type"] == "refused":
            self._settle(frame["problem"]["status"], frame["problem"])

    def _move(self, socket):
        if self.pending is None and self.playing:
            offers = [o for o in self.snapshot["offers"] if o["awaited"] and o["id"] not in self.answered]
            if offers:
                self.answered.add(offers[0]["id"])
                self.pending = command_for(offers[0])
        if self.pending and self.by_rest:
            reply = self.account.http.post(f"sessions/{self.session}/commands/", json=self.pending)
            self._settle(reply.status_code, reply.json())
        elif self.pending and not self.sent:
            socket.send({"type": "command", **self.pending})
            self.sent = True

    def _settle(self, status, body):
        self.sent = False
        if status == 503:
            self.put_off += 1
            self.leaving.wait(0.2)
            return
        if status == 200:
            self.acked[self.pending["key"]] = body["seq"]
        else:
            assert body["code"] == "offer_closed", body
            self.refused.add(self.pending["key"])
        self.pending = None


class Crowd:
    """Every game at once, half by socket and half by REST, spread over the servers given.

    Beside them are tables where nobody ever moves: a clock and a bot play those to their end and their score.
    """

    def __init__(self, *servers, games=("pebbles", "story", "board"), pause=0.1, silent_piles=(4, 12, 40)):
        self.server = servers[0]
        self.group = self.server.group("ann", "bo", "cy")
        self.owner = self.group.owner
        options = {"pebbles": {"pile": 1_000_000}, "board": {"stall_rule": False}}
        self.sessions = [self.group.start(game, "post", **options.get(game, {})) for game in games]
        self.clients = [
            Client(person.at(servers[n % len(servers)].url), session, by_rest=(n + table) % 2, pause=pause)
            for table, session in enumerate(self.sessions)
            for n, person in enumerate(self.group.people)
        ]
        seats = [{"user": self.owner.username}, {"bot": "steady"}]
        self.silent = [
            self.group.start("pebbles", seats=seats, pile=pile, clock=CLOCK, bot_delay=0)
            for pile in silent_piles
        ]

    def __enter__(self):
        for client in self.clients:
            client.start()
        self.wait_for_moves()
        return self

    def __exit__(self, *error):
        for client in self.clients:
            client.leaving.set()
        for client in self.clients:
            client.join(PATIENCE)

    def total(self, measure):
        assert not (surprises := [each for client in self.clients for each in client.surprises]), surprises
        return sum(map(measure, self.clients))

    @property
    def moves(self):
        return self.total(lambda client: len(client.acked))

    def wait_for_moves(self, count=10):
        wanted = self.moves + count
        wait_for(lambda: self.moves >= wanted, f"{count} more moves")

    def wait_for_moves_by_everyone_at_the_first_table(self):
        """So that both routes and every server are known to work again."""
        before = {client: len(client.acked) for client in self.clients[:3]}
        wait_for(lambda: self.moves and all(len(c.acked) > n for c, n in before.items()), "everyone to move")

    def wait_for_deadlines(self):
        """Every silent table that is still playing must run out of time once more."""
        for session in self.silent:
            before = len(self._events(session, "table.defaulted"))
            wait_for(
                lambda s=session, n=before: (
                    self.owner.snapshot(s)["result"] or len(self._events(s, "table.defaulted")) > n
                ),
                "a clock to run out",
            )

    def audit(self):
        """Stops play, ends every session, and checks every promise."""
        self.wait_for_moves_by_everyone_at_the_first_table()
        self.wait_for_deadlines()
        for client in self.clients:
            client.playing = False
        wait_for(lambda: not self.total(lambda client: bool(client.pending)), "every command's verdict")
        ending = self.silent + [s for s in self.sessions if self.owner.snapshot(s)["game"] == "pebbles"]
        for session in ending:
            if self.owner.snapshot(session)["status"] != "finished":
                assert self.owner.http.post(f"sessions/{session}/end/").status_code in (200, 409)
            wait_for(lambda s=session: self.owner.snapshot(s)["result"], "a score")
        self._audit_clients()
        self._audit_commands()
        self._audit_scores(ending)
        self._audit_deadlines()

    def _events(self, session, kind=None, account=None):
        events = (account or self.owner).every(f"sessions/{session}/events/", after=0)
        return [event for event in events if kind in (None, event["type"])]

    def _audit_clients(self):
        for client in self.clients:
            wait_for(
                lambda c=client: self.moves and c.snapshot == c.account.snapshot(c.session),
                "a client to converge",
            )
            heard = [event["id"] for event in client.events]
            assert heard == [event["id"] for event in self._events(client.session, account=client.account)]

    def _audit_commands(self):
        steps = self.server.sql('SELECT session_id, seq, "key" FROM campaigns_step ORDER BY seq')
        for session in self.sessions + self.silent:
            mine = [(seq, key) for owner, seq, key in steps if UUID(str(owner)) == UUID(session)]
            assert [seq for seq, _ in mine] == list(range(1, self.owner.snapshot(session)["seq"] + 1))
            acked = {k: seq for c in self.clients if c.session == session for k, seq in c.acked.items()}
            assert Counter(key for _, key in mine if key) == Counter(acked.keys())
            assert all(seq <= acked[key] for seq, key in mine if key)

    def _audit_scores(self, ended):
        for session in ended:
            assert len(self._events(session, "table.scored")) == 1
        standings = self.server.sql("SELECT played, points FROM campaigns_standing WHERE game = 'pebbles'")
        assert max(standings) == (
            len(ended),
            sum(self.owner.snapshot(s)["result"]["scores"][0] for s in ended),
        )

    def _audit_deadlines(self):
        """A deadline that fired twice would take the next question's time from it."""
        for session in self.silent:
            defaults = self._events(session, "table.defaulted")
            times = [datetime.fromisoformat(each["at"]) for each in defaults if each["seat"] == 0]
            gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
            assert all(gap > CLOCK - 0.01 for gap in gaps), gaps
            moves = [each for each in self._events(session) if each["type"] in ("chose", "took")]
            assert sum(each["seat"] == 0 for each in defaults) == sum(each["seat"] == 0 for each in moves)
