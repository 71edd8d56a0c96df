"""Types each installed game's views, events and command arguments, and the sockets' frames."""

from collections.abc import Iterable
from typing import Any

from campaigns.api.openapi.table_args import TABLE_ARGS, SeatRequest
from campaigns.kernel.table.events import HAPPENINGS
from campaigns.play.adapter import adapters
from campaigns.sockets import frames
from campaigns.web.openapi import COMPONENTS, struct_ref

ANY_OBJECT = {"type": "object", "additionalProperties": True}


def named(name: str) -> dict[str, str]:
    return {"$ref": COMPONENTS + name}


def _union(kinds: Iterable[type], description: str, other: str | None = None) -> dict[str, Any]:
    known = [struct_ref(kind) for kind in dict.fromkeys(kinds)]
    return {"description": description, "anyOf": known + ([named(other)] if other else [])}


def _tagged_union(name: str, kinds: Iterable[Any], description: str) -> dict[str, Any]:
    """Its last member takes any other `type`, so that a generated client outlives new ones."""
    kinds = list(dict.fromkeys(kinds))
    # Two games may each have an event of the same type.
    by_type: dict[str, list[dict[str, str]]] = {}
    for kind in kinds:
        by_type.setdefault(kind.__struct_config__.tag, []).append(struct_ref(kind))
    other = ANY_OBJECT | {
        "description": "Of a type that was added after this file was written.",
        "required": ["type"],
        "properties": {"type": {"type": "string", "not": {"enum": sorted(by_type)}}},
    }
    index = {"x-by-type": {tag: {"anyOf": refs} if refs[1:] else refs[0] for tag, refs in by_type.items()}}
    return {name: _union(kinds, description, f"Other{name}") | index, f"Other{name}": other}


def game_unions() -> dict[str, Any]:
    games = [adapter.game for adapter in adapters().values()]
    happenings = [*HAPPENINGS, *(kind for game in games for kind in game.happenings)]
    commands = {game.name: game.commands for game in games} | {"table": TABLE_ARGS}
    private = [adapter.private_type for adapter in adapters().values() if adapter.private_type]
    views = _union((game.view_type for game in games), "What you may know of the game.", "OtherGameView")
    args = _union(
        (kind for each in commands.values() for kind in each.values()),
        "The offer's own `schema` says exactly what it takes now.",
        "OtherCommandArgs",
    )
    by_offer = {
        game: {name: struct_ref(kind) for name, kind in each.items()} for game, each in commands.items()
    }
    return {
        "GameView": views | {"x-by-game": {game.name: struct_ref(game.view_type) for game in games}},
        "OtherGameView": ANY_OBJECT | {"description": "The view of a game that this file does not have."},
        "CommandArgs": args | {"x-by-offer-type": by_offer},
        "OtherCommandArgs": ANY_OBJECT | {"description": "Any arguments, filled in from an offer's schema."},
        "SeatPrivateData": _union(private, "What a seat keeps privately, such as stars or standing orders."),
        "SeatRequests": {"type": "array", "items": struct_ref(SeatRequest)},
        "ClientFrame": _union(frames.FROM_CLIENT, "What a client may send on a socket."),
        **_tagged_union("EventData", happenings, "The facts of an event. Its `type` repeats the event's."),
        **_tagged_union("ServerFrame", frames.FROM_SERVER, "What the server sends on a socket."),
    }


def type_open_fields(schemas: dict[str, Any]) -> None:
    """`campaigns` knows no game, so its own Structs leave these fields open."""
    open_fields: dict[tuple[str, str], dict[str, Any]] = {
        ("Snapshot", "view"): {"anyOf": [named("GameView"), {"type": "null"}]},
        ("SessionEvent", "data"): named("EventData"),
        ("CommandBody", "args"): named("CommandArgs"),
        ("CommandFrame", "args"): named("CommandArgs"),
        ("UpdateFrame", "snapshot"): named("Snapshot"),
        ("UpdateFrame", "events"): {"type": "array", "items": named("SessionEvent")},
        ("PatchFrame", "events"): {"type": "array", "items": named("SessionEvent")},
        ("OpenOffer", "schema"): ANY_OBJECT,
    }
    for (name, field), schema in open_fields.items():
        schemas[name]["properties"][field] = dict(schema)
    for name in ("SeatRequest", "TableSeatArgs", "TableBotArgs", "TableOptionsArgs"):
        schemas[name] |= ANY_OBJECT
    asked = schemas["NewSession"]["properties"]
    asked["seats"]["anyOf"][0] |= schemas.pop("SeatRequests")
    asked["game"]["examples"] = list(adapters())
