"""Opening, playing and watching sessions."""

import uuid
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, cast

from wicked_table_client.api import Api, json_of
from wicked_table_client.choosing import awaited
from wicked_table_client.errors import Refused
from wicked_table_client.retries import logger
from wicked_table_client.shapes import Choose, Event, Row, Snapshot, Update
from wicked_table_client.sockets import frames


class Sessions:
    def __init__(self, api: Api) -> None:
        self._api = api

    def open(self, campaign: str, game: str, pace: str = "live", **fields: Any) -> Snapshot:
        """With `seats`, play starts at once. Without them you get a lobby."""
        return cast(
            Snapshot, self._api.post(f"campaigns/{campaign}/sessions/", game=game, pace=pace, **fields)
        )

    def get(self, session: str, **query: Any) -> Snapshot:
        return cast(Snapshot, self._api.get(f"sessions/{session}/", **query))

    def events(self, session: str, after: int = 0, *, public: bool = False) -> Iterator[Event]:
        """The log so far, oldest first."""
        return self._api.list(f"sessions/{session}/events/?after={after}{_sight(public)}")

    def answer(self, session: str, offer: str, args: Row | None = None) -> Snapshot:
        # The command's own key is stored with its step. An `Idempotency-Key` would be left stuck by a crash.
        command = {"offer": offer, "args": args or {}, "key": uuid.uuid4().hex}
        return cast(
            Snapshot, json_of(self._api.request("POST", f"sessions/{session}/commands/", json=command))
        )

    def say(self, session: str, words: str) -> Row:
        return cast(Row, self._api.post(f"sessions/{session}/chat/", words=words))

    def end(self, session: str) -> Snapshot:
        return cast(Snapshot, self._api.post(f"sessions/{session}/end/"))

    def move(self, session: str, choose: Choose) -> bool:
        """Makes one move if the session is waiting for you, and says whether it was."""
        if not awaited(snapshot := self.get(session)):
            if set(snapshot["you"]) & set(snapshot["waiting_for"]):
                logger.warning("Session %s waits for you, but offers nothing. Has the token `play`?", session)
            return False
        try:
            self.answer(session, **choose(snapshot))
        except Refused as refusal:
            if refusal.code != "offer_closed":
                raise
        return True

    def play(self, session: str, choose: Choose) -> Snapshot:
        """Plays your seats to the end, in child sessions too, and returns the last snapshot."""
        tireless = Sessions(self._api.tireless())
        for update in self.watch(session, self.get(session)["seq"]):
            while awaited(update["snapshot"]) and tireless.move(update["snapshot"]["id"], choose):
                pass
        return tireless.get(session)

    def watch(self, session: str, after: int = 0, *, public: bool = False) -> Iterator[Update]:
        """Updates until the session is over, with each event after that step exactly once.

        A child session's updates follow the one in which it opened. With `public`, you see as a spectator.
        """
        tireless, followed = Sessions(self._api.tireless()), set()
        for update in tireless._updates(session, after, public):
            yield update
            for child in tireless._children(update):
                if child not in followed:
                    followed.add(child)
                    yield from self.watch(child, public=public)

    def _updates(self, session: str, after: int, public: bool) -> Iterator[Update]:
        def resume() -> str:
            return f"sessions/{session}/?after={after}{_sight(public)}"

        for frame in frames(self._api, resume):
            if frame["type"] != "update":
                continue
            snapshot, events = frame["snapshot"], frame["events"]
            if frame.get("truncated"):
                events = [*_up_to(snapshot["seq"], self.events(session, after, public=public))]
            after = snapshot["seq"]
            yield {"snapshot": snapshot, "events": events}
            if _is_over(snapshot):
                return

    def _children(self, update: Update) -> Iterator[str]:
        """The children that came and went unseen, and then the one that is being played."""
        parent = update["snapshot"]
        opened = [each["data"]["number"] for each in update["events"] if each["type"] == "table.child_opened"]
        if missed := opened[:-1] if parent["child"] else opened:
            rows = [row for row in self.list(parent["campaign"], limit=500) if row["parent"] == parent["id"]]
            yield from (row["id"] for number in missed for row in rows if row["child_number"] == number)
        if parent["child"]:
            yield parent["child"]

    def list(self, campaign: str, **filters: Any) -> Iterator[Row]:
        return self._api.list(f"campaigns/{campaign}/sessions/", **filters)


def _sight(public: bool) -> str:
    return "&as=public" if public else ""


def _up_to(seq: int, events: Iterator[Event]) -> Iterator[Event]:
    return takewhile(lambda event: event["seq"] <= seq, events)


def _is_over(snapshot: Snapshot) -> bool:
    """A result follows the finish by a moment, except in a closed lobby or one that an import closed."""
    never_scored = snapshot["view"] is None or snapshot["table"]["imported"]
    return snapshot["result"] is not None or (snapshot["status"] == "finished" and never_scored)
