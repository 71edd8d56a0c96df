"""What leaves the server about a session. Members are named by their number in the campaign."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from msgspec import UNSET, Struct, UnsetType

from campaigns.kernel import Offer, Pace
from campaigns.kernel.fields import schema_of
from campaigns.kernel.menus import short_form
from campaigns.kernel.table.state import Role, Status, TableResult


class SeatCharacter(Struct):
    key: str
    name: str
    portrait: str
    """The path of a square picture."""


class SeatSummary(Struct):
    seat: int
    name: str
    user: str | None
    bot: str | None
    member: int | None
    vacant: bool
    lent_by: int | None
    choices: dict[str, Any]
    chosen: tuple[str, ...]
    player: str | None
    """The name of the member who holds it."""
    character: SeatCharacter | None
    portrait: str | None
    """The path of a square picture: the character's, or else the game's own for a monster or a bot."""
    is_bot: bool = False
    """A bot account holds it. A seat that a built-in bot holds has `bot` instead."""


class OpenOffer(Struct):
    id: str
    seat: int | None
    type: str
    label: str
    awaited: bool
    schema: Any
    subject: str = ""
    help: str = ""
    rule: str = ""
    deadline: datetime | None = None
    short_label: str | UnsetType = UNSET

    @classmethod
    def of(cls, id: str, offer: Offer, deadline: datetime | None = None) -> "OpenOffer":
        return cls(
            id,
            offer.seat,
            offer.type,
            offer.label,
            offer.awaited,
            schema_of(offer.fields),
            offer.subject,
            offer.help,
            offer.rule,
            deadline,
            short_form(offer.label) or UNSET,
        )


class Onlooker(Struct):
    member: int
    role: Role
    is_host: bool


class UndoSummary(Struct):
    by: int
    to_seq: int
    agreed: list[int]
    needed: list[int]


class SkipSummary(Struct):
    seat: int
    by: list[int]
    needed: int


class TableSummary(Struct):
    clock: int
    halted: str | None
    paused: bool
    steered: bool
    undo: UndoSummary | None
    skips: list[SkipSummary]
    imported: bool
    """An import has paused it until its seats are claimed, or has closed it unscored."""
    problems: tuple[str, ...] = ()
    """In a lobby: why it could not start as it stands."""


class Snapshot(Struct, kw_only=True):
    id: UUID
    game: str
    status: Status
    seq: int
    seats: list[SeatSummary]
    you: list[int]
    waiting_for: list[int]
    deadline: datetime | None
    view: Any
    result: TableResult | None
    offers: list[OpenOffer]
    campaign: UUID
    number: int
    title: str
    pace: Pace
    options: dict[str, Any]
    host: int
    me: Onlooker | None
    table: TableSummary
    parent: UUID | None
    """The session that this one is a part of."""
    child: UUID | None
    """The session that this one is waiting for. It awaits nobody meanwhile."""


class EventText(Struct):
    number: int
    words: str
    author: int | None
    aloud: bool
    mended: bool
    hidden: bool


class SessionEvent(Struct, kw_only=True):
    id: str
    seq: int
    type: str
    seat: int | None
    audience: Literal["public"] | list[int]
    withdrawn: bool
    text: str
    data: Any
    at: datetime
    texts: list[EventText]


class Turn(Struct):
    session: UUID
    seats: list[int]
    deadline: datetime | None
    url: str
    campaign: UUID
    campaign_name: str
    game: str
    title: str
    pace: Pace
    since: datetime
    parent: UUID | None = None
    parent_title: str | None = None
    """That of the session of which this one is a part."""
