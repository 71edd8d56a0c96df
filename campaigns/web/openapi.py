"""Lets `extend_schema` take msgspec Structs, which drf-spectacular would describe as free-form objects."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from drf_spectacular.drainage import warn
from drf_spectacular.extensions import OpenApiSerializerExtension
from msgspec import Struct

from campaigns.kernel.fields import prose_schema

COMPONENTS = "#/components/schemas/"
_known: dict[str, type] = {}


def struct_ref(kind: type) -> dict[str, str]:
    """A schema that stands for a Struct, wherever a plain schema can go."""
    if _known.setdefault(kind.__name__, kind) is not kind:
        warn(f"Two Structs are called {kind.__name__}.")
    return {"$ref": COMPONENTS + kind.__name__}


@cache
def list_of(kind: type) -> type[Struct]:
    """The reply that lists these."""
    item: Any = kind
    return msgspec.defstruct(f"{kind.__name__}List", [("results", list[item]), ("next", str | None)])


class StructExtension(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Struct
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return str(self.target.__name__)

    def get_identity(self, auto_schema: Any, direction: Any) -> Any:
        return self.target

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        return {"x-struct": struct_ref(self.target)["$ref"]}


def objects_in(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for inner in node:
            yield from objects_in(inner)


def _ref_objects(node: Any) -> Iterator[dict[str, Any]]:
    return (each for each in objects_in(node) if str(each.get("$ref")).startswith(COMPONENTS))


def references(node: Any) -> Iterator[str]:
    """The names of the schemas that part of the file refers to."""
    return (each["$ref"].removeprefix(COMPONENTS) for each in _ref_objects(node))


def write_out_structs(document: dict[str, Any]) -> None:
    schemas = document["components"]["schemas"]
    # drf-spectacular gives a request's body a name of its own, and generators cannot follow a mere alias.
    aliases = {
        COMPONENTS + name: schemas.pop(name)["x-struct"] for name in [*schemas] if "x-struct" in schemas[name]
    }
    for each in _ref_objects(document):
        each["$ref"] = aliases.get(each["$ref"], each["$ref"])
    for schema in schemas.values():
        mapping = schema.get("discriminator", {}).get("mapping", {})
        mapping |= {tag: aliases.get(target, target) for tag, target in mapping.items()}
    kinds = [_known[name] for name in sorted(set(references(document))) if name in _known]
    _, components = msgspec.json.schema_components(
        kinds, schema_hook=prose_schema, ref_template=COMPONENTS + "{name}"
    )
    for name, schema in components.items():
        if name in schemas:
            warn(f"A Struct and a serializer are both called {name}.")
        if not name.isidentifier() or "__" in name:
            warn(f"Two Structs share the name of {name}.")
        schemas[name] = _tidy(schema)


def _tidy(node: Any) -> Any:
    """Rewrite a schema into the equivalent that client generators support best."""
    if isinstance(node, list):
        return [_tidy(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: _tidy(each) for key, each in node.items()}
    if node.get("items") is False:
        # `maxItems` already says that nothing follows.
        del node["items"]
    if node.get("type") == "object" and not node.keys() & {"properties", "additionalProperties"}:
        # openapi-typescript would otherwise take it for an object that is always empty.
        node["additionalProperties"] = True
    if isinstance(values := node.get("enum"), list) and "type" not in node:
        kinds = {type(value) for value in values}
        if kinds in ({str}, {int}):
            node["type"] = "string" if kinds == {str} else "integer"
    return node
