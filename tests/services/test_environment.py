import json
import logging
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from config.cache import ForgivingRedisCache
from config.cli import parser
from config.logs import LineFormatter, route_of
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://table.example.org", "https://table.example.org"),
        (" HTTPS://Table.Example.org:443/\r\n", "https://table.example.org"),
        ("https://example.org:8443/", "https://example.org:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_send_it(monkeypatch, typed, origin):
    monkeypatch.setenv("WICKED_PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "typed",
    [
        "example.org",
        "example.org:8443",
        "https://example.org/table",
        "ftp://a.org",
        "https://",
        "https://a:b",
    ],
)
def test_a_wrong_public_url_is_explained(monkeypatch, typed):
    monkeypatch.setenv("WICKED_PUBLIC_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="with its scheme and without a path"):
        environment.public_url()


@pytest.mark.parametrize("url", ["mysql://ann:hunter2@localhost/x", "postgres://ann:hunter2/x@localhost/x"])
def test_a_wrong_database_url_is_named_without_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as raised:
        environment.database(tmp_path)
    assert "hunter2" not in str(raised.value)


def test_processes_that_start_together_agree_on_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert [path.read_text() for path in tmp_path.iterdir()] == [*keys]
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_a_new_database_is_private_even_in_a_folder_that_is_not(tmp_path):
    assert environment.database(tmp_path)["NAME"].stat().st_mode & 0o077 == 0


def test_an_emptied_secret_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="at least 50"):
        environment.secret_key(tmp_path)


def test_each_flag_of_serve_sets_its_variable():
    flags = "serve --host h --port 1 --data-dir d --public-url u --processes 2 --demo"
    assert vars(parser().parse_args(flags.split())) == {
        "command": "serve",
        "WICKED_HOST": "h",
        "WICKED_PORT": "1",
        "WICKED_DATA_DIR": "d",
        "WICKED_PUBLIC_URL": "u",
        "WICKED_PROCESSES": "2",
        "WICKED_DEMO": "on",
    }


def test_the_cache_goes_on_counting_while_redis_is_away(redis):
    cache = ForgivingRedisCache(redis.url, {})
    cache.set("shared", 1)
    assert ForgivingRedisCache(redis.url, {}).get("shared") == 1
    redis.kill()
    assert cache.get("shared") is None
    assert cache.add("failed-logins", 1)
    assert cache.incr("failed-logins") == 2


def test_a_logged_error_keeps_a_links_token_and_a_services_password_to_itself():
    path = "/admin/auth/group/s3cret/change/"
    try:
        raise OSError("cannot reach redis://ann:hunter2@cache/0")
    except OSError:
        record = logging.LogRecord("django", logging.ERROR, "", 0, "Failed: %s", (path,), sys.exc_info())
    record.request = SimpleNamespace(path=path)
    line = json.loads(LineFormatter(as_json=True).format(record))
    assert line["message"] == f"Failed: {route_of(path)}"
    assert "s3cret" not in line["message"]
    assert line["exception"].endswith("OSError: cannot reach redis://[hidden]@cache/0")


def test_passwords_in_service_urls_may_be_percent_encoded(monkeypatch, tmp_path):
    monkeypatch.setenv("WICKED_MAIL_URL", "smtp+tls://ann%40example.org:a%2Fb%23c+d@mail.example.org:587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("ann@example.org", "a/b#c+d")
    assert mail["EMAIL_USE_TLS"]
    monkeypatch.setenv("DATABASE_URL", "postgresql://ann:a%2Fb%23c+d@db/wicked?sslmode=require")
    database = environment.database(tmp_path)
    assert (database["PASSWORD"], database["OPTIONS"]["sslmode"]) == ("a/b#c+d", "require")


def test_a_database_url_with_no_host_means_the_local_socket(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres:///wicked")
    database = environment.database(tmp_path)
    assert (database["NAME"], database["HOST"], database["USER"]) == ("wicked", "", "")


@pytest.mark.parametrize(
    ("variables", "signup", "any_host"),
    [
        ({}, "open", False),
        ({"WICKED_HOST": "0.0.0.0"}, "invite", True),
        ({"WICKED_PUBLIC_URL": "https://table.example.org"}, "invite", False),
        ({"WICKED_PUBLIC_URL": "https://table.example.org", "WICKED_SIGNUP": "Open"}, "open", False),
    ],
)
def test_sign_up_is_open_only_on_loopback_unless_the_operator_says_so(
    monkeypatch, variables, signup, any_host
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    settings = runpy.run_path(ROOT / "config/settings.py")
    assert (settings["WICKED_SIGNUP"], "*" in settings["ALLOWED_HOSTS"]) == (signup, any_host)
    assert not settings["DEBUG"]
