"""Reads a list through its own view, as the caller would. So the feed knows only what the caller may see."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import msgspec
from django.apps import apps
from django.db import connection
from django.http import HttpRequest, QueryDict
from django.urls import resolve
from rest_framework.authentication import BaseAuthentication

from campaigns.changes.models import Reading
from campaigns.changes.services.resources import API, Resource
from campaigns.changes.services.stamps import digest
from campaigns.kernel import Refusal
from campaigns.models import Member
from campaigns.web.pagination import ListPagination
from campaigns.web.problems import UNAVAILABLE

Row = dict[str, Any]


class AlreadyAuthenticated(BaseAuthentication):
    def authenticate(self, request: Any) -> Any:
        return request.caller


@cache
def _view_of(resource: Resource) -> Callable[..., Any]:
    view = resource.view
    options = view.initkwargs | {"authentication_classes": [AlreadyAuthenticated]}
    made: Callable[..., Any] = view.cls.as_view(
        *([view.actions] if hasattr(view, "actions") else []), **options
    )
    return made


@cache
def _table_names() -> set[str]:
    return {model._meta.db_table for model in apps.get_models(include_auto_created=True)}


@contextmanager
def _tables_queried() -> Iterator[set[str]]:
    tables: set[str] = set()

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        tables.update(_table_names().intersection(re.findall(r"\w+", sql)))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield tables


def _rows(request: HttpRequest, resource: Resource, address: str) -> list[Row] | None:
    """None if the caller may not read the list."""
    path, _, query = f"{API}{address}".partition("?")
    query, rows = f"{query}&limit={ListPagination.max_page_size}", []
    while query:
        asking: Any = copy.copy(request)
        asking.caller = (request.user, getattr(request, "auth", None))
        asking.path = asking.path_info = path
        asking.GET, asking.META = QueryDict(query), request.META | {"QUERY_STRING": query}
        reply = _view_of(resource)(asking, **resolve(path).kwargs)
        if reply.status_code in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            return None
        if reply.status_code != HTTPStatus.OK:
            raise Refusal(*UNAVAILABLE, status=503)
        page = msgspec.json.decode(reply.render().content)
        rows += page["results"]
        query = urlsplit(page["next"] or "").query
    return rows


def row_digest(request: HttpRequest, row: Row, fields: Iterable[str]) -> str:
    """A row's `url` starts with whichever of the site's names the client used, which is no change."""
    shown = {name: row.get(name) for name in fields}
    if isinstance(url := shown.get("url"), str):
        shown["url"] = url.removeprefix(f"{request.scheme}://{request.get_host()}")
    return digest(shown)


def campaign_of(row: Row) -> str:
    """Every row of a list that covers several campaigns names its own, unless it is a campaign."""
    return str(row.get("campaign") or row["id"])


def read(request: HttpRequest, member: Member, resource: Resource, session: UUID | None) -> Reading:
    reading = Reading(address=resource.address(member.campaign_id, session))
    with _tables_queried() as tables:
        if resource.states:
            in_session = resource.session_states or resource.states
            states = in_session(member, session) if session else resource.states(member)
            reading.digests = [[key, digest(state)] for key, state in states.items()]
        else:
            rows = _rows(request, resource, reading.address)
            narrowed = session or "{" in resource.path
            ours = [row for row in rows or () if narrowed or campaign_of(row) == str(member.campaign_id)]
            reading.refused, reading.fields = rows is None, list(ours[0]) if ours else []
            reading.digests = [[row[resource.key], row_digest(request, row, reading.fields)] for row in ours]
    reading.tables = " ".join(sorted(tables))
    return reading
