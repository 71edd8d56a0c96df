"""What an archive holds. Each app decides for its own models, in the list `ARCHIVED` of its `archiving`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.apps import apps
from django.db.models import Field, Model, Q, QuerySet
from django.utils.module_loading import module_has_submodule

from campaigns.kernel import Refusal
from campaigns.models import Campaign

AUTHORED = "campaign key author created_at updated_at"
PLAY_RECORD = "session seq withdrawn created_at updated_at"


@dataclass(frozen=True)
class LeftOut:
    model: type[Model]
    why: str


@dataclass(frozen=True, eq=False)
class Kept:
    model: type[Model]
    columns: str
    """The names of the fields that an archive holds, with spaces between them."""
    left_out: str = ""
    """Fields that no archive holds. They come back as their defaults."""
    secret: str = ""
    """Fields that only the operator's archive holds."""
    members_get: Q | bool = True
    """The rows of a member's archive. Rows that cannot stand without the others go with them."""
    hidden: Q | None = None
    """The rows whose `veiled` fields a member's archive replaces with a notice."""
    veiled: str = "words"
    shapes: Mapping[str, Any] = field(default_factory=dict)
    """For each JSON field, a type that msgspec can check it against."""
    vet: Callable[[Any], object] | None = None
    """Given each arriving row after its `clean`, before it is saved. It may change the row, or raise."""
    order: tuple[str, ...] = ()
    most: int | None = None
    file: str = ""
    """A binary field that is too large for a line. In an archive, each row's is a file of its own."""

    @property
    def label(self) -> str:
        return self.model._meta.label_lower

    def fields(self, whole: bool = True) -> "list[Field[Any, Any]]":
        names = f"{self.columns} {self.secret if whole else ''}".split()
        return [each for each in self.model._meta.concrete_fields if each.name in names]

    @cached_property
    def links(self) -> "dict[Field[Any, Any], type[Model]]":
        return {each: each.related_model for each in self.fields() if isinstance(each.related_model, type)}


def declared(name: str) -> list[Any]:
    """The lists of this name in every app's `archiving`, joined."""
    found = (app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "archiving"))
    return [each for app in found for each in getattr(import_module(f"{app}.archiving"), name, ())]


@cache
def plan() -> dict[type[Model], Kept]:
    """Each model comes after those that it refers to, and otherwise in the order of the declarations."""
    kept = {each.model: each for each in declared("ARCHIVED") if isinstance(each, Kept)}
    links = [(target, model, link.null) for model in kept for link, target in kept[model].links.items()]
    sorter = _sorter(kept, [each for each in links if each[0] in kept and each[0] is not each[1]])
    order: list[type[Model]] = []
    ready: list[type[Model]] = []
    while sorter.is_active():
        first, *ready = sorted([*ready, *sorter.get_ready()], key=list(kept).index)
        order.append(first)
        sorter.done(first)
    return {model: kept[model] for model in order}


def _sorter(models: Collection[Any], links: list[tuple[Any, Any, bool]]) -> TopologicalSorter[Any]:
    """Where models refer to each other, a link that may be null gives way. An import fills it in last."""
    sorter = TopologicalSorter[Any](dict.fromkeys(models, ()))
    for target, model, _ in links:
        sorter.add(model, target)
    try:
        sorter.prepare()
    except CycleError as circle:
        optional = next(each for pair in pairwise(circle.args[1]) if (each := (*pair, True)) in links)
        return _sorter(models, [each for each in links if each != optional])
    return sorter


@cache
def referred_to() -> frozenset[type[Model]]:
    return frozenset(model for kept in plan().values() for model in kept.links.values())


@cache
def path_to_campaign(model: type[Model]) -> str:
    """The shortest lookup by which every row of a kept model reaches its campaign."""
    if model is Campaign:
        return "pk"
    paths = [
        f"{link.name}__{path_to_campaign(target)}"
        for link, target in plan()[model].links.items()
        if not link.null and target is not model
    ]
    return min(paths, key=lambda path: path.count("__"))


class BadArchive(Refusal):
    def __init__(self, reason: str, code: str = "damaged_archive") -> None:
        # The reason may quote the archive, and goes to terminals as well as pages.
        said = "".join(each if each.isprintable() else " " for each in reason[:600])
        super().__init__(code, f"{said} Nothing was imported.", status=400)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal("damaged_archive", otherwise)


HIGHEST_NUMBER = 10**8
"""It leaves room for the numbers that come after, and fits in a reference."""


def vet_number(row: Any) -> None:
    require(1 <= row.number <= HIGHEST_NUMBER, "its number is impossible")


ROWS_AT_ONCE = 250
FILES_AT_ONCE = 4
"""For rows that hold a file, which may be many megabytes."""


def rows_of(kept: Kept, campaign_id: UUID, whole: bool = True) -> QuerySet[Any]:
    rows = kept.model._base_manager.filter(**{path_to_campaign(kept.model): campaign_id})
    return rows if whole else rows.filter(_shared(kept))


def _shared(kept: Kept) -> Q:
    given = kept.members_get
    shared = given if isinstance(given, Q) else Q() if given else Q(pk__in=[])
    for link, target in kept.links.items():
        if not link.null and target is not kept.model and (theirs := _shared(plan()[target])):
            shared &= Q(**{f"{link.name}__in": target._base_manager.filter(theirs)})
    return shared
