"""`check` opens no socket, and `post` is only ever given the test's own receiver."""

import threading
import time

import pytest

from campaigns import outbound
from tests.support.receiver import NAME, receiving

NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.7.7", "100.64.0.1"),
    *("192.0.0.9", "192.0.2.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
    *("::", "::1", "fe80::1", "fc00::1", "fec0::1", "ff0e::1", "2001:db8::1", "::10.0.0.1"),
    *("::ffff:10.0.0.1", "::ffff:11.1.1.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"),
]


@pytest.fixture(autouse=True)
def resolves_to(monkeypatch):
    def give(*addresses):
        monkeypatch.setattr(outbound, "resolver", lambda host: addresses)

    give()
    return give


@pytest.fixture
def receiver(monkeypatch, settings, tmp_path):
    with receiving(monkeypatch, settings, tmp_path) as server:
        yield server


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused_by_name_in_company_and_written_out(address, resolves_to):
    resolves_to("11.1.1.1", address)
    for host in ("push.test", f"[{address}]" if ":" in address else address):
        with pytest.raises(outbound.BadAddress, match="not on the public internet"):
            outbound.check(f"https://{host}/")


def test_a_public_address_passes_with_its_name_and_path_in_ascii(resolves_to):
    resolves_to("11.1.1.1", "2a00::1")
    assert outbound.check("https://bücher.test/é?a=1%20#x") == (
        (True, "xn--bcher-kva.test", 443, "/%C3%A9?a=1%20", ("11.1.1.1", "2a00::1"))
    )


@pytest.mark.parametrize(
    "url",
    [
        *("", "push.test", "ftp://push.test/", "https://", "https://[/", "https://a..test/"),
        *("https://ann:pw@push.test/", "https://push.test:0/", "https://push.test:99999/"),
        *("https://push.test/a\r\nb", "https://push.test\\@a.test/", "https://push.test/" + "a" * 2000),
    ],
    ids=lambda url: url[:40],
)
def test_a_malformed_address_is_refused(url, resolves_to):
    resolves_to("11.1.1.1")
    with pytest.raises(outbound.BadAddress):
        outbound.check(url)


def test_a_name_that_is_unknown_or_slow_to_look_up_is_unreachable(monkeypatch):
    with pytest.raises(outbound.Unreachable):
        outbound.check("https://push.test/")
    done = threading.Event()
    monkeypatch.setattr(outbound, "resolver", lambda host: done.wait(60) and ["11.1.1.1"])
    with pytest.raises(outbound.Unreachable):
        outbound.check("https://push.test/", timeout=0.05)
    done.set()


def test_the_receiver_is_out_of_bounds_until_the_operator_allows_it(receiver, settings):
    settings.WICKED_OUTBOUND_ALLOW = []
    with pytest.raises(outbound.BadAddress, match="WICKED_OUTBOUND_ALLOW"):
        outbound.post(receiver.url, b"hello", {})
    assert receiver.received == []


def test_a_name_is_resolved_once_and_stays_in_the_host_header_whatever_the_proxy(receiver, monkeypatch):
    asked = []
    monkeypatch.setattr(outbound, "resolver", lambda host: asked.append(host) or ["127.0.0.1"])
    for name in ("https_proxy", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{receiver.server_port}")
    assert outbound.post(f"{receiver.url}/in?x=1", b"hello", {"TTL": "5"}).status == 201
    [got] = receiver.received
    assert (asked, got.path, got.body, got.headers["TTL"]) == ([NAME], "/in?x=1", b"hello", "5")
    assert got.headers["Host"] == f"{NAME}:{receiver.server_port}"


def test_the_certificate_must_be_for_the_name(receiver):
    with pytest.raises(outbound.Unreachable, match="certificate"):
        outbound.post(receiver.url.replace(NAME, "other.test"), b"hello", {})


def test_a_redirect_is_not_followed_and_a_long_reply_is_cut(receiver):
    receiver.answer = lambda request: request.reply(307, b"x" * 100_000, Location="/again")
    reply = outbound.post(receiver.url, b"hello", {}, most_bytes=10)
    assert (reply.status, reply.headers["location"], reply.body) == (307, "/again", b"x" * 10)
    assert len(receiver.received) == 1


def test_a_reply_that_drips_in_is_given_up_on(receiver):
    finished = []

    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        for _ in range(1000):
            request.wfile.write(b"a")
            time.sleep(0.02)
        finished.append(True)

    receiver.answer = drip
    with pytest.raises(outbound.Unreachable, match="within"):
        outbound.post(receiver.url, b"hello", {}, timeout=0.3)
    assert not finished
