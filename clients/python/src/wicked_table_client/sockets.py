"""A socket that connects again by itself."""

import json
from collections.abc import Callable, Iterator

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.sync.client import connect

from wicked_table_client.api import BUSY, Api
from wicked_table_client.errors import Refused
from wicked_table_client.retries import Backoff
from wicked_table_client.shapes import Row

NO_ACCESS = 4403
SILENCE = 25
"""The site sends a heartbeat every 10 seconds, so a socket that is silent for this long is dead."""


def frames(api: Api, path: Callable[[], str]) -> Iterator[Row]:
    """Every frame but heartbeats. `path` is asked anew for each connection, so it can say where to resume."""
    backoff = Backoff()
    while True:
        url = f"ws{api.site.removeprefix('http')}/ws/v1/{path()}"
        try:
            # With no bound on the queue, the site's pings are still answered while the caller is busy.
            with connect(url, additional_headers=api.authorization, max_size=None, max_queue=None) as socket:
                while True:
                    frame = json.loads(socket.recv(SILENCE))
                    backoff = Backoff()
                    if frame["type"] != "heartbeat":
                        yield frame
        except (ConnectionClosed, InvalidHandshake, OSError) as error:
            if refusal := _refusal_in(error, url):
                raise refusal from None
            backoff.wait(f"No socket to {api.site}: {error!r}")


def _refusal_in(error: Exception, url: str) -> Refused | None:
    if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == NO_ACCESS:
        return Refused(403, error.rcvd.reason or "forbidden", f"This token has no access to {url}.")
    if isinstance(error, InvalidStatus) and (status := error.response.status_code) not in BUSY:
        return Refused(
            status, "unexpected_reply", f"{url} takes no socket. Check the address, and any proxy."
        )
    return None
