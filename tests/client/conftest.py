"""The client, wired to Django in this process through a link that a test can spoil."""

import httpx
import pytest
from django.test import Client as Browser
from wicked_table_client import Client


class Link(httpx.BaseTransport):
    """`before` may raise, or return a reply in the site's place. `after` sees each request once served."""

    def __init__(self):
        self.requests, self.pauses = [], []
        self.before = self.after = lambda request: None

    def handle_request(self, request):
        self.requests.append(request)
        if stand_in := self.before(request):
            return stand_in
        reply = Browser().generic(
            request.method,
            request.url.raw_path.decode(),
            request.read(),
            "application/json",
            headers=request.headers,
        )
        self.after(request)
        return httpx.Response(reply.status_code, headers=dict(reply.headers), content=reply.getvalue())

    def client(self, token="", **options):
        return Client("http://localhost", token, **options)


@pytest.fixture
def link(monkeypatch):
    """Pauses are noted in `pauses`, and take no time."""
    link = Link()

    class Clock:
        sleep = link.pauses.append
        monotonic = staticmethod(lambda: sum(link.pauses))

    monkeypatch.setattr("wicked_table_client.retries.time", Clock)
    monkeypatch.setattr("wicked_table_client.login.time", Clock)
    http = httpx.Client(transport=link)
    monkeypatch.setattr(httpx, "Client", lambda: http)
    return link
