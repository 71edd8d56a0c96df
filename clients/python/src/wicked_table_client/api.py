"""Requests, with their keys, retries and paging."""

import copy
import math
import uuid
from collections.abc import Iterator
from typing import Any, Self

import httpx

from wicked_table_client.errors import Unreachable, refusal_in, unexpected
from wicked_table_client.retries import Backoff

TIMEOUT = 20
LOST = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError, httpx.ProxyError)
BUSY = (429, 502, 503, 504)
IMPORT_TIMEOUT = 330


class Api:
    """Any route, by its path under `/api/v1/`."""

    def __init__(self, site: str, token: str, patience: float) -> None:
        if not site.startswith(("http://", "https://")):
            raise ValueError(f"The site's address must start with http:// or https://, unlike {site!r}.")
        self.site, self.token, self.patience = site.rstrip("/"), token.strip(), patience
        self.http = httpx.Client()

    @property
    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def tireless(self) -> Self:
        """The same connection, for a stream, which waits for the site however long it is away."""
        twin = copy.copy(self)
        twin.patience = math.inf
        return twin

    def get(self, path: str, /, **query: Any) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        timeout = TIMEOUT + float(given.get("wait", 0))
        return json_of(self.request("GET", str(httpx.URL(path).copy_merge_params(given)), timeout=timeout))

    def list(self, path: str, /, **query: Any) -> Iterator[Any]:
        """Every row, fetching each page when it is reached."""
        page = self.get(path, **query)
        yield from page["results"]
        while page["next"]:
            # `next` names the site's public address, which may not be the one that reaches it from here.
            page = self.get(f"{path.partition('?')[0]}?{page['next'].partition('?')[2]}")
            yield from page["results"]

    def post(self, path: str, /, **fields: Any) -> Any:
        return json_of(self.request("POST", path, json=fields, headers=_fresh_key()))

    def upload(self, path: str, file: bytes) -> Any:
        headers = _fresh_key() | {"Content-Type": "application/octet-stream"}
        return json_of(self.request("POST", path, content=file, headers=headers, timeout=IMPORT_TIMEOUT))

    def put(self, path: str, /, **fields: Any) -> Any:
        return json_of(self.request("PUT", path, json=fields))

    def patch(self, path: str, /, **fields: Any) -> Any:
        return json_of(self.request("PATCH", path, json=fields))

    def delete(self, path: str) -> None:
        self.request("DELETE", path)

    def request(
        self,
        method: str,
        path: str,
        *,
        headers: dict[str, str] | None = None,
        timeout: float = TIMEOUT,
        **body: Any,
    ) -> httpx.Response:
        """Sends the very same request until it is answered, so a `POST` needs a key of some kind."""
        url, headers = f"{self.site}/api/v1/{path}", self.authorization | (headers or {})
        backoff, is_repeat = Backoff(self.patience), False
        while True:
            try:
                reply = self.http.request(method, url, headers=headers, timeout=timeout, **body)
            except LOST as error:
                if not backoff.wait(why := f"No answer from {self.site}: {error!r}"):
                    raise Unreachable(why) from error
            else:
                # A deletion whose reply was lost finds nothing left to delete.
                if reply.is_success or (is_repeat and (method, reply.status_code) == ("DELETE", 404)):
                    return reply
                refusal, asked = refusal_in(reply), reply.headers.get("Retry-After", "")
                if reply.status_code not in BUSY or not backoff.wait(
                    refusal, int(asked) if asked.isdecimal() else 0
                ):
                    raise refusal
            is_repeat = True


def json_of(reply: httpx.Response) -> Any:
    try:
        return reply.json() if reply.content else None
    except ValueError:
        raise unexpected(reply) from None


def _fresh_key() -> dict[str, str]:
    return {"Idempotency-Key": uuid.uuid4().hex}
