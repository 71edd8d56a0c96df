"""What goes over a socket."""

from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct

from campaigns.broadcast import ChatMessage
from campaigns.play.commands import CommandBody
from campaigns.play.patches import PatchOperation
from campaigns.play.schemas import Turn
from campaigns.play.table_news import ConsentRequest, TableState
from campaigns.web.problems import Problem

NO_ACCESS = 4403
NOT_READING = 4408
TOO_MANY = 4429
TRY_AGAIN = 1013


class Frame(Struct, tag_field="type"):
    def text(self) -> str:
        return msgspec.json.encode(self).decode()


class UpdateFrame(Frame, tag="update", omit_defaults=True, eq=False):
    snapshot: Any
    events: Any
    truncated: bool = False


class PatchFrame(Frame, tag="patch"):
    """With `?with=patches`, in place of an `update`: a JSON Patch to the last snapshot of this connection.

    That snapshot's `seq` is `after`. If yours is not, connect again.
    """

    after: int
    patch: list[PatchOperation]
    events: Any


class AckFrame(Frame, tag="ack"):
    key: str
    seq: int


class RefusedFrame(Frame, tag="refused"):
    key: str | None
    problem: Problem


class HeartbeatFrame(Frame, tag="heartbeat"):
    seq: int


class ChatFrame(Frame, tag="chat"):
    line: ChatMessage


class PresenceFrame(Frame, tag="presence"):
    present: list[int]
    typing: list[int]


class PreviewFrame(Frame, tag="preview"):
    """What a seat has typed so far. It replaces the seat's last one, and lapses when the seat answers."""

    seat: int
    words: str


class ShownFrame(Frame, tag="shown"):
    """What the table has been shown has changed. Read `showings/?session=` again."""


class TurnsFrame(Frame, tag="turns"):
    """On the account's socket: all that waits for you, on connecting and after each change."""

    turns: list[Turn]


class YourTurnFrame(Frame, tag="your_turn"):
    """On the account's socket: once for each wait."""

    turn: Turn


class TableFrame(Frame, tag="table"):
    """On the account's socket, with `?with=tables`: a session is new to you, or has changed."""

    table: TableState


class TableGoneFrame(Frame, tag="table_gone"):
    """On the account's socket, with `?with=tables`: an open session was removed, or you left its campaign."""

    session: UUID


class ConsentFrame(Frame, tag="consent"):
    """On the account's socket, with `?with=consents`: once for each request."""

    request: ConsentRequest


class AuthFrame(Frame, tag="auth"):
    token: str


class CommandFrame(CommandBody, tag_field="type", tag="command"):
    pass


class TypingFrame(Frame, tag="typing"):
    """For an offer with a field marked `x-preview`, add its id and the words so far."""

    offer: str | None = None
    words: str | None = None


FROM_SERVER = (
    *(UpdateFrame, PatchFrame, AckFrame, RefusedFrame, HeartbeatFrame),
    *(ChatFrame, PresenceFrame, PreviewFrame, ShownFrame),
    *(TurnsFrame, YourTurnFrame, TableFrame, TableGoneFrame, ConsentFrame),
)
FROM_CLIENT = (AuthFrame, CommandFrame, TypingFrame)
