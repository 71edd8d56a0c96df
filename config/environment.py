"""Reading the operator's variables. A bad value gets a sentence that names it."""

import ipaddress
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "wicked-table.sqlite3"
SECRET_KEY_FILE = "secret-key"
ADDRESS_FILE = "address"
SECRET_KEY_LENGTH = 50
SWITCHES = {"on": True, "true": True, "yes": True, "1": True}
SWITCHES |= {"off": False, "false": False, "no": False, "0": False}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, *choices: str, default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}. It must be one of: {', '.join(choices)}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    return SWITCHES[choice(name, *SWITCHES, default="on" if default else "off")]


def number(name: str, *, default: int, low: int, high: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 20 and low <= int(value) <= high):
        raise ImproperlyConfigured(f"{name} is {value!r}. It must be a whole number from {low} to {high}.")
    return int(value)


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(each, strict=False) for each in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name}: {error}. Give a list such as 10.0.0.0/8,127.0.0.1.") from None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def public_url() -> str:
    """The address as a browser would send it in `Origin`, or nothing."""
    given = text("WICKED_PUBLIC_URL")
    if not given:
        return ""
    problem = ImproperlyConfigured(
        f"The public URL is {given!r}. It must be the address that players type, with its scheme and "
        "without a path, such as https://table.example.org or https://example.org:8443."
    )
    try:
        parts = urlsplit(given)
        host, port = (parts.hostname or "").rstrip(".").encode("idna").decode(), parts.port
    except ValueError:
        raise problem from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username or " " in host
    if parts.scheme not in ("http", "https") or not host or extras:
        raise problem
    usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{in_url(host)}{'' if usual else f':{port}'}"


def served_address(folder: Path) -> str:
    """Where `serve` last ran, so that the links of other commands lead there without its flags."""
    try:
        return "" if text("WICKED_PORT") else (folder / ADDRESS_FILE).read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError):
        return ""


def data_dir() -> Path:
    given = text("WICKED_DATA_DIR") or platformdirs.user_data_dir("wicked-table", appauthor=False)
    path = Path(given).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data directory {path} cannot be made: {error.strerror}.") from None
    return path


def secret_key(folder: Path) -> str:
    source, key = "WICKED_SECRET_KEY", text("WICKED_SECRET_KEY")
    if not key:
        path = folder / SECRET_KEY_FILE
        try:
            if not path.exists():
                _make_secret_key(path)
            source, key = str(path), path.read_text().strip()
        except OSError as error:
            raise ImproperlyConfigured(f"The secret key {path} cannot be used: {error.strerror}.") from None
    if len(key) < SECRET_KEY_LENGTH:
        raise ImproperlyConfigured(f"The key in {source} needs at least {SECRET_KEY_LENGTH} characters.")
    return key


def _make_secret_key(path: Path) -> None:
    """The file appears whole and private, and of several processes starting at once only one makes it."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(SECRET_KEY_LENGTH))
            file.flush()
            os.fsync(handle)
        try:
            os.link(draft, path)
        except OSError:
            # Another process won, or the file system has no hard links.
            if not path.exists():
                os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def service_url(name: str, *schemes: str) -> str:
    """These hold passwords, so the message leaves the value out."""
    url = text(name)
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is not a URL. Signs such as / # ? in a password must be percent-encoded."
        ) from None
    if url and parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}.")
    return url


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.sqlite",
        "NAME": path,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            # Preparing a statement also compiles its table's triggers, and takes longer than running it.
            "cached_statements": 512,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def database(folder: Path) -> dict[str, Any]:
    url = service_url("DATABASE_URL", "postgres", "postgresql")
    if not url:
        # SQLite would make it readable by every user of the machine, with its logins and secrets.
        with suppress(OSError):
            (folder / SQLITE_FILE).touch(mode=0o600, exist_ok=False)
        return sqlite(folder / SQLITE_FILE)
    found: dict[str, Any] = environ.Env.db_url_config(url)
    size = number("WICKED_DATABASE_POOL", default=16, low=8, high=1000)
    # Left to itself, a pool that has lost the database waits ever longer between tries, up to minutes.
    pool = {"min_size": 1, "max_size": size, "timeout": 10, "reconnect_timeout": 4}
    options = {"connect_timeout": 10, **found.get("OPTIONS", {}), "pool": pool}
    return found | {"ENGINE": "config.postgres", "OPTIONS": options}


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing when there is no mail server."""
    url = service_url("WICKED_MAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
    found: dict[str, Any] = environ.Env.email_url_config(url) if url else {}
    return found
