"""What goes over a socket."""

from typing import Any

import msgspec
from msgspec import Struct

from campaigns.api.problems import Problem
from campaigns.play.shapes import ChatMessage

NO_ACCESS = 4403
NOT_READING = 4408
TRY_AGAIN = 1013


class Frame(Struct, tag_field="type"):
    def text(self) -> str:
        return msgspec.json.encode(self).decode()


class UpdateFrame(Frame, tag="update", omit_defaults=True):
    snapshot: Any
    events: Any
    truncated: bool = False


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
