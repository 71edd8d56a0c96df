"""For the closed file: says which fields are always there, in the terms that TypeScript's tools read best."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.inspect import StructType, multi_type_info
from msgspec.structs import astuple

from campaigns.api.openapi.document import operations_of
from campaigns.api.openapi.games import named
from campaigns.kernel import limits
from campaigns.kernel.fields import Schema
from campaigns.play.adapter import adapters
from campaigns.play.schemas import Snapshot
from campaigns.web.openapi import objects_in, references


def make_fields_exact(document: dict[str, Any]) -> None:
    schemas, whole = document["components"]["schemas"], _always_whole(document)
    for name, schema in schemas.items():
        fields = schema.get("properties", {})
        if "patternProperties" in schema:
            fields["cast"] = schema.pop("patternProperties")["^cast$"]
            schema["required"].append("cast")
        if "aloud" in fields:
            # Prose that is said aloud may be left out.
            schema["required"] = [n for n in schema["required"] if fields[n].get("maxLength") != limits.TEXT]
        for field in [field for field in fields if "default" in fields[field]]:
            # openapi-typescript takes a field with a default for one that is always there, even in a request.
            fields[field]["x-default"] = fields[field].pop("default")
            if name in whole:
                schema["required"].append(field)
    for each in [each for each in objects_in(schemas) if "prefixItems" in each]:
        # openapi-fetch turns a reply's tuples into arrays, after which the reply no longer fits its own type.
        kinds = list({repr(kind): kind for kind in each.pop("prefixItems")}.values())
        each["items"] = {"anyOf": kinds} if kinds[1:] else kinds[0]


def _always_whole(document: dict[str, Any]) -> set[str]:
    """The parts of snapshots that are sent with every field. A request or an old event may lack some."""
    shown = multi_type_info([Snapshot, *(adapter.game.view_type for adapter in adapters().values())])
    whole = {kind.__name__ for kind in _structs_in(shown, set()) if not kind.__struct_config__.omit_defaults}
    bodies = [operation.get("requestBody") for _, _, operation in operations_of(document)]
    return whole - _reached([named("EventData"), *bodies], document["components"]["schemas"])


def _structs_in(info: Any, seen: set[type]) -> Iterator[type[Struct]]:
    if isinstance(info, StructType):
        if info.cls in seen:
            return
        seen.add(info.cls)
        yield info.cls
    for each in astuple(info) if isinstance(info, Struct) else info if isinstance(info, tuple) else ():
        yield from _structs_in(each, seen)


def _reached(node: Any, schemas: dict[str, Schema]) -> set[str]:
    found: set[str] = set()
    while further := set(references(node)) - found:
        found |= further
        node = [schemas[name] for name in further]
    return found
