import socket

import pytest
from django.http import HttpResponse
from django.urls import path

from config.web.sizes import limit_for
from tests.support.client import web_client

MEGABYTE = 1024 * 1024


@pytest.fixture
def http(server):
    with web_client(server.url) as http:
        yield http


def test_a_body_announced_as_too_large_is_refused_before_any_of_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        link.sendall(
            b"POST /api/v1/campaigns/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert link.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_gets_a_problem_that_names_it(http, chunked):
    body = b" " * (MEGABYTE + 1)
    reply = http.post("/api/v1/campaigns/", content=iter([body]) if chunked else body)
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")
    assert "1 MB" in reply.json()["detail"]
    assert http.post("/api/v1/campaigns/", content=body[1:]).status_code != 413


def test_the_refusal_reaches_a_sender_that_asked_for_the_link_to_be_closed_as_proxies_do(server):
    size = 30 * MEGABYTE
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        link.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n")
        link.sendall(b"Content-Length: %d\r\n\r\n" % size + b" " * size)
        assert link.recv(12) == b"HTTP/1.1 413"


def upload(request):
    return HttpResponse()


upload.max_body_bytes = 100 * MEGABYTE
urlpatterns = [path("upload/", upload), path("plain/", lambda request: HttpResponse())]


def test_a_view_can_ask_for_a_larger_limit(settings):
    settings.ROOT_URLCONF = __name__
    assert [limit_for(each) // MEGABYTE for each in ("/upload/", "/plain/", "/nowhere/")] == [100, 1, 1]


def test_a_browser_must_ask_again_for_a_static_file_and_is_told_when_it_has_not_changed(http):
    first = http.get("/static/campaigns/table/ui.js")
    assert first.headers["Content-Type"].startswith("text/javascript")
    assert first.headers["Cache-Control"] == "no-cache"
    assert http.get(first.url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_pages_carry_a_policy_that_allows_nothing_inline_or_foreign(http):
    policy = http.get("/admin/login/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
    assert "*" not in policy


def test_coming_by_an_unknown_name_is_explained_as_text(http):
    reply = http.get("/", headers={"Host": "<b>table.example.org", "Accept": "text/html"})
    assert reply.status_code == 400
    assert "You came by &lt;b&gt;table.example.org" in reply.text
    assert "--public-url" in reply.text


def test_health_is_told_to_a_load_balancer_whatever_it_calls_the_host(http):
    reply = http.get("/healthz", headers={"Host": "web-3"})
    assert (reply.status_code, reply.json()) == (200, {"status": "ok", "database": "ok", "sweeper": "ok"})
