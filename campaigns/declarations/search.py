"""What the search looks through. An app lists its own sources in `SOURCES`, in its module `searching`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple
from uuid import UUID

from django.apps import apps
from django.db.models import QuerySet
from django.utils.module_loading import module_has_submodule

from campaigns.models import Member


@dataclass(frozen=True)
class Indexed:
    """The table of a `Searchable` model. The rest is SQL about its row `new`."""

    table: str
    campaign: str = "new.campaign_id"
    findable: str = "1"
    columns: str = "search_terms"


class Shown(NamedTuple):
    """How one row appears among the results."""

    title: str
    url: str
    label: str = ""
    picture: str | None = None
    author: Member | None = None
    session: UUID | None = None


@dataclass(frozen=True)
class Source:
    kind: str
    heading: str
    rows: Callable[[Member], QuerySet[Any]]
    """Those that the member may see. Each has `words`, as a column or an annotation."""
    show: Callable[[Any], Shown]
    order: int = 50
    """Things come before 70, and lines after."""
    index: Indexed | None = None
    """Without one, each search reads all the rows, which suits those that a campaign has few of."""
    term: str = ""
    """A term that all its rows have stored, and the other rows of their table lack."""
    best: Callable[[Member, str], Sequence[Any]] | None = None
    """The ids of the rows that answer a query best. They come before the others, which are newest first."""


def _declared(name: str) -> list[Any]:
    found = (app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "searching"))
    return [each for app in found for each in getattr(import_module(f"{app}.searching"), name, ())]


@cache
def sources() -> dict[str, Source]:
    found: Iterable[Source] = _declared("SOURCES")
    return {each.kind: each for each in sorted(found, key=lambda each: each.order)}


def indexes() -> list[Indexed]:
    """Those of the sources, and any others that an app lists in `INDEXES`."""
    used = (each.index for each in sources().values() if each.index)
    return list(dict.fromkeys([*used, *_declared("INDEXES")]))
