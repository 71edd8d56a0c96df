"""What becomes of a socket whose client has stopped answering pings."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

LINGER_SECONDS = 120


class Protocol(WebSocketsSansIOProtocol):
    """Uvicorn would close with 1011, and keep the link for as long as the client left its bytes unread."""

    def keepalive_timeout(self) -> None:
        # Uvicorn loads this module before Django is set up.
        from campaigns.sockets.frames import NOT_READING

        if not (self.close_sent or self.transport.is_closing()):
            self.queue.put_nowait({"type": "websocket.disconnect", "code": NOT_READING})
            self.conn.send_close(NOT_READING, "not_reading")
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
        # The link stays for a while, so that a client that wakes up can still learn why it was closed.
        self.close_timer = self.loop.call_later(LINGER_SECONDS, self.transport.abort)
        super().keepalive_timeout()
