"""Uvicorn's HTTP protocol, made to end long polls at shutdown. ASGI's own signal waits for them."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class Protocol(HttpToolsProtocol):
    def shutdown(self) -> None:
        # Uvicorn loads this module before Django is set up.
        from campaigns.sockets.hub import hub

        super().shutdown()
        hub.release_long_polls()
