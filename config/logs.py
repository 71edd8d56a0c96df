"""Logs as text or JSON lines. Links carry tokens in their paths, so a log names the route, never the path."""

import json
import logging
import os
import re
from datetime import UTC, datetime
from typing import Any

from django.urls import Resolver404, resolve

from config import environment

HIDDEN = "[hidden]"
SECRETS = re.compile(r"(?<=://)[^/\s@]*:[^/\s@]*(?=@)|(?<=Bearer )[\w.~+/=-]{16,}")


def configuration() -> dict[str, Any]:
    level = environment.choice("WICKED_LOG_LEVEL", "info", "warning", "error", default="warning").upper()
    shape = environment.choice("WICKED_LOG_FORMAT", "text", "json", default="text")
    # Below these levels they print whole addresses: a socket's query, a webhook's secret URL, a 404's path.
    quiet = {"uvicorn": "WARNING", "django.request": "ERROR"}
    # These would write several lines a second.
    quiet |= dict.fromkeys(
        ["celery.app.trace", "celery.beat", "celery.worker.strategy", "psycopg"], "WARNING"
    )
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": LineFormatter, "as_json": shape == "json"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines", "level": level}},
        "root": {"handlers": ["stderr"], "level": level},
        "loggers": {"django": {"handlers": [], "level": level}}
        | {name: {"level": floor} for name, floor in quiet.items()},
    }


def route_of(path: str) -> str:
    """`/join/x7Tq/` becomes `/join/<code>/`."""
    try:
        return "/" + re.sub(r"\(\?P(<\w+>)[^/]*(?:/\]\S*?\))?|[\^$]", r"\1", resolve(path).route)
    except Resolver404:
        return "(no route)"


class LineFormatter(logging.Formatter):
    """A record's `fields` become members of the JSON object."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = _clean(record.getMessage(), record)
        trace = _clean(self.formatException(record.exc_info), record) if record.exc_info else ""
        if not self.as_json:
            return f"{time} {record.levelname} {record.name}: {message}\n{trace}".rstrip()
        line = {"time": time, "level": record.levelname.lower(), "logger": record.name, "pid": os.getpid()}
        line |= {"message": message, **getattr(record, "fields", {})}
        return json.dumps(line | ({"exception": trace} if trace else {}))


def _clean(said: str, record: logging.LogRecord) -> str:
    path = getattr(getattr(record, "request", None), "path", "/")
    if path != "/":
        # Django escapes a path before it logs one.
        for form in (path, path.encode("unicode_escape").decode()):
            said = said.replace(form, route_of(path))
    return SECRETS.sub(HIDDEN, said)
