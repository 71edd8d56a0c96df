"""`/ws/v1/sessions/{id}/`."""

import time
from collections.abc import Sequence
from typing import Any

from campaigns import broadcast, hooks
from campaigns.kernel import Refusal
from campaigns.kernel.refusal import Unseen
from campaigns.kernel.table.pacing import STEER_PREFIX
from campaigns.play.commands import read_submission
from campaigns.sockets import previews, updates
from campaigns.sockets.auth import AccessCheck, SocketAuth
from campaigns.sockets.db_threads import reader, writer
from campaigns.sockets.frames import NO_ACCESS, AckFrame
from campaigns.sockets.hub import hub
from campaigns.sockets.rooms import RoomSocket
from campaigns.web.problems import UNAVAILABLE


class TableSocket(RoomSocket):
    _typed_at = 0.0
    _previewed_at = 0.0

    async def on_connect(self, auth: SocketAuth) -> None:
        query = self.query
        # Messages that arrive while the first frame is made are delivered again once it has joined its room.
        missed: list[broadcast.AnyMessage] = []

        def observe(messages: Sequence[broadcast.AnyMessage], **kwargs: Any) -> None:
            missed.extend(messages)

        hooks.messages_delivered.connect(observe)
        try:
            welcome = await reader.run(updates.welcome, auth.actor, self.session_id, query)
        finally:
            hooks.messages_delivered.disconnect(observe)
        session = welcome.session
        self.campaign_id, self.user_id, self.member = session.campaign_id, auth.actor.user.pk, welcome.member
        self.viewer, self.seq = welcome.viewer, session.seq
        if "with" in query:
            self.extras = query["with"].split(",")
        self.show(welcome.update)
        hub.enter(self, session)
        if again := [each for each in missed if self._concerned_by(each)]:
            hub.take(again)

    def _concerned_by(self, message: broadcast.AnyMessage) -> bool:
        if isinstance(message, broadcast.AccessChanged):
            return message.user == self.user_id
        return isinstance(message, broadcast.Advanced) and message.session == self.session_id

    def on_close(self) -> None:
        hub.leave(self)

    async def on_frame(self, frame: dict[str, Any]) -> None:
        if frame.get("type") == "command":
            await self._command(frame)
        elif frame.get("type") == "typing":
            await self._typing(frame)
        else:
            await super().on_frame(frame)

    async def _typing(self, frame: dict[str, Any]) -> None:
        now, typed = time.monotonic(), previews.read_typed(frame)
        if now - self._typed_at > 1:
            self._typed_at = now
            hub.publish(broadcast.Typing(self.session_id, self.member))
        if typed and now - self._previewed_at > previews.SECONDS_APART:
            self._previewed_at = now
            session = hub.rooms[self.session_id].session
            if message := await reader.run(previews.preview, session, self.seq, self.viewer, typed):
                hub.publish(message)

    async def _command(self, frame: dict[str, Any]) -> None:
        assert self.auth
        submission = read_submission(self.session_id, self.auth.actor, frame, self.auth.credential)
        outcome = await writer.submit(submission)
        if isinstance(outcome, int):
            self.push(AckFrame(submission.key, outcome).text())
            # Nothing may show who played the steer card.
            if self._typed_at and not submission.offer.startswith(STEER_PREFIX):
                self._typed_at = 0.0
                hub.publish(broadcast.Typing(self.session_id, self.member, done=True))
        elif isinstance(outcome, Unseen):
            self.end(NO_ACCESS, (await reader.run(AccessCheck, [self.auth])).why_not(self.auth))
        else:
            raise outcome if isinstance(outcome, Refusal) else Refusal(*UNAVAILABLE, status=503)
