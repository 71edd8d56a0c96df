"""The sockets that one process has open on one session."""

import asyncio
import random
import time
from collections.abc import Sequence
from uuid import UUID

import msgspec

from campaigns.kernel.table.state import Who
from campaigns.models import GameSession
from campaigns.play.viewing import SnapshotCache, Viewer
from campaigns.sockets.consumer import BaseConsumer
from campaigns.sockets.frames import PresenceFrame, UpdateFrame
from campaigns.sockets.updates import Audience, FramesWanted

PRESENCE_SECONDS = 25
TYPING_SECONDS = 5
CACHE_SECONDS = 10
"""How long frames may go on showing a name or a portrait whose change was not broadcast."""


class RoomSocket(BaseConsumer):
    """What a room and the hub know of a socket on a session."""

    campaign_id: UUID
    user_id: int
    member: int
    viewer: Viewer
    seq: int
    """The last step that it has been sent."""
    held: UpdateFrame | None = None
    extras: Sequence[str] = ()

    @property
    def audience(self) -> Audience:
        return Audience(self.viewer, self.seq, self.held)

    def show(self, update: UpdateFrame) -> None:
        self.push(update.text())
        if "patches" in self.extras:
            self.held = update

    @property
    def session_id(self) -> UUID:
        pk: UUID = self.scope["url_route"]["kwargs"]["session_id"]
        return pk

    def take_role(self, role: str) -> bool:
        """Returns whether the role changed, and with it what this socket may be shown."""
        if self.viewer.who is None or self.viewer.who.role == role:
            return False
        self.viewer = self.viewer._replace(who=msgspec.convert({"member": self.member, "role": role}, Who))
        return True


class Room:
    def __init__(self, session: GameSession) -> None:
        self.session = session
        self.sockets: set[RoomSocket] = set()
        self.snapshot_cache: SnapshotCache | None = None
        self._renew_at = 0.0
        self.elsewhere: dict[str, tuple[float, list[int]]] = {}
        """For each other process: when its last report expires, and the members present there."""
        self.typing: dict[int, float] = {}
        self._shown: PresenceFrame | None = None

    def expire_cache(self) -> None:
        """For when the campaign's members may have changed."""
        self._renew_at = 0.0

    def frames_wanted(self, until: int) -> FramesWanted | None:
        if not (audiences := {each.audience for each in self.sockets if each.seq < until}):
            return None
        if renew := time.monotonic() > self._renew_at:
            # At random, since rooms that all renewed together would hold up every move at that moment.
            self._renew_at = time.monotonic() + random.uniform(0.5, 1) * CACHE_SECONDS
        # The cache comes back with the frames. If making them fails, the next try starts afresh.
        snapshot_cache, self.snapshot_cache = self.snapshot_cache, None
        return FramesWanted(self.session, snapshot_cache, renew, until, audiences)

    def members(self) -> list[int]:
        """Only those who ask for presence count: a relay bot's socket does not make its owner present."""
        return sorted({socket.member for socket in self.sockets if "presence" in socket.extras})

    def start_typing(self, member: int) -> None:
        self.typing[member] = time.monotonic() + TYPING_SECONDS
        asyncio.get_running_loop().call_later(TYPING_SECONDS + 0.1, self.show_presence)
        self.show_presence()

    def stop_typing(self, member: int) -> None:
        if self.typing.pop(member, None):
            self.show_presence()

    def show_presence(self, newcomer: RoomSocket | None = None) -> None:
        now = time.monotonic()
        self.elsewhere = {process: seen for process, seen in self.elsewhere.items() if seen[0] > now}
        self.typing = {member: until for member, until in self.typing.items() if until > now}
        present = {*self.members(), *(member for _, members in self.elsewhere.values() for member in members)}
        frame = PresenceFrame(sorted(present), sorted(present & self.typing.keys()))
        if frame != self._shown:
            self._shown = frame
            self.tell("presence", frame.text())
        elif newcomer:
            newcomer.push(frame.text())

    def tell(self, extra: str, text: str) -> None:
        for socket in [socket for socket in self.sockets if extra in socket.extras]:
            socket.push(text)
