"""Types each installed game's views, events and command arguments, and the socket's frames."""

from typing import Any

from campaigns.api.openapi.structs import COMPONENTS, struct_ref
from campaigns.kernel.table.happenings import HAPPENINGS
from campaigns.play.adapter import adapters
from campaigns.sockets import frames


def _union(kinds: Any, description: str, unknown: str | None = None) -> dict[str, Any]:
    known: list[dict[str, Any]] = [struct_ref(kind) for kind in dict.fromkeys(kinds)]
    others = [{"type": "object", "title": unknown, "additionalProperties": True}] if unknown else []
    return {"description": description, "anyOf": known + others}


def game_unions() -> dict[str, Any]:
    games = [adapter.game for adapter in adapters().values()]
    happenings = [*HAPPENINGS, *(kind for game in games for kind in game.happenings)]
    commands = [kind for game in games for kind in game.commands.values()]
    private = [adapter.private_type for adapter in adapters().values() if adapter.private_type]
    return {
        "GameView": _union([game.view_type for game in games], "What you may know of the game.")
        | {"x-by-game": {game.name: struct_ref(game.view_type) for game in games}},
        "EventData": _union(happenings, "The facts of an event. Its `type` repeats the event's."),
        "CommandArgs": _union(
            commands, "The offer's own `schema` says exactly what it takes now.", "TableArgs"
        )
        | {
            "x-by-offer-type": {
                game.name: {name: struct_ref(kind) for name, kind in game.commands.items()} for game in games
            }
        },
        "SeatPrivateData": _union(private, "What a seat keeps privately, such as stars or standing orders."),
        "ServerFrame": _union(frames.FROM_SERVER, "What the server sends on a socket."),
        "ClientFrame": _union(frames.FROM_CLIENT, "What a client may send on a socket."),
    }


def named(name: str) -> dict[str, str]:
    return {"$ref": COMPONENTS + name}


def type_open_fields(schemas: dict[str, Any]) -> None:
    """`campaigns` knows no game, so its own Structs leave these fields open."""
    open_fields = {
        ("Snapshot", "view"): {"anyOf": [named("GameView"), {"type": "null"}]},
        ("SessionEvent", "data"): named("EventData"),
        ("CommandBody", "args"): named("CommandArgs"),
        ("CommandFrame", "args"): named("CommandArgs"),
        ("UpdateFrame", "snapshot"): named("Snapshot"),
        ("UpdateFrame", "events"): {"type": "array", "items": named("SessionEvent")},
        ("OpenOffer", "schema"): {"type": "object", "description": "Self-contained JSON Schema for `args`."},
    }
    for (name, field), schema in open_fields.items():
        schemas[name]["properties"][field] = schema
