"""The shapes that play needs. They are plain dicts, which keep any field that a newer server adds."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, TypedDict

Row = dict[str, Any]
"""Any other JSON object. The site's `/api/v1/docs/` lists the fields of each."""


class Offer(TypedDict):
    id: str
    seat: int | None
    type: str
    label: str
    awaited: bool
    schema: Row
    short_label: NotRequired[str]
    subject: NotRequired[str]
    help: NotRequired[str]
    rule: NotRequired[str]
    deadline: NotRequired[str | None]


class Snapshot(TypedDict):
    id: str
    campaign: str
    number: int
    title: str
    game: str
    pace: Literal["live", "post"]
    status: Literal["lobby", "playing", "paused", "finished"]
    seq: int
    seats: list[Row]
    you: list[int]
    waiting_for: list[int]
    deadline: str | None
    view: Any
    offers: list[Offer]
    result: Row | None
    options: Row
    host: int
    me: Row | None
    table: Row
    parent: str | None
    child: str | None


class Event(TypedDict):
    id: str
    seq: int
    type: str
    seat: int | None
    audience: Literal["public"] | list[int]
    withdrawn: bool
    text: str
    texts: list[Row]
    data: Row
    at: str


class Update(TypedDict):
    snapshot: Snapshot
    events: list[Event]


class Turn(TypedDict):
    session: str
    campaign: str
    campaign_name: str
    game: str
    title: str
    pace: Literal["live", "post"]
    seats: list[int]
    since: str
    deadline: str | None
    url: str
    parent: NotRequired[str | None]
    parent_title: NotRequired[str | None]


class Move(TypedDict):
    """An offer's id, and the arguments that answer it."""

    offer: str
    args: Row


Choose = Callable[[Snapshot], Move]
