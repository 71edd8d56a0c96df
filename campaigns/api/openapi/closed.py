"""The file for languages that narrow: each union has only its known members, told apart by a field."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from campaigns.api.openapi.document import operations_of
from campaigns.api.openapi.exact_fields import make_fields_exact
from campaigns.api.openapi.games import named
from campaigns.api.openapi.reference import reference
from campaigns.kernel import Choice, Fields
from campaigns.kernel.fields import Schema
from campaigns.play.adapter import Adapter, adapters

NULL = {"type": "null"}
TIMING = {
    "clock": {"type": "integer", "minimum": 0, "description": "Seconds for each move; 0 for no clock."},
    "bot_delay": {"type": "number", "minimum": 0, "description": "Seconds that a bot waits to move."},
}


def closed(document: dict[str, Any]) -> dict[str, Any]:
    document = deepcopy(document)
    schemas = document["components"]["schemas"]
    for union in ("GameView", "CommandArgs", "EventData", "ServerFrame"):
        schemas[union]["anyOf"].remove(named(f"Other{union}"))
        del schemas[f"Other{union}"]
    make_fields_exact(document)
    schemas |= deepcopy(reference("offer_schema.toml"))
    _discriminate_games(schemas)
    _discriminate_events(schemas)
    for union in ("ServerFrame", "ClientFrame"):
        frames = [each["$ref"].rpartition("/")[2] for each in schemas[union]["anyOf"]]
        by_type = {schemas[name]["properties"]["type"]["enum"][0]: named(name) for name in frames}
        schemas[union] = {"description": schemas[union]["description"], **_one_of("type", by_type)}
    for _, _, operation in operations_of(document):
        if operation["operationId"] in ("get_game_options", "set_game_options"):
            for part in filter(None, (operation.get("requestBody"), operation["responses"]["200"])):
                part["content"]["application/json"]["schema"] = named("GameOptions")
    document["components"]["schemas"] = dict(sorted(schemas.items()))
    return document


def _pascal(name: str) -> str:
    return "".join(word.title() for word in re.split(r"[\W_]", name))


def _one_of(field: str, members: Mapping[str, dict[str, str]]) -> Schema:
    mapping = {value: member["$ref"] for value, member in members.items()}
    return {"oneOf": list(members.values()), "discriminator": {"propertyName": field, "mapping": mapping}}


def _enum(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _add(schemas: dict[str, Schema], name: str, schema: Schema) -> dict[str, str]:
    assert name not in schemas, f"The closed file needs the name {name}, so give the other {name} another."
    schemas[name] = schema
    return named(name)


def _variant(base: Schema, /, **fields: Schema) -> Schema:
    """A copy in which these fields have narrower types, and the same descriptions."""
    properties = dict(base["properties"])
    for name, field in fields.items():
        said = properties.get(name, {}).get("description")
        properties[name] = field | ({"description": said} if said else {})
    return {key: base[key] for key in ("type", "description", "required") if key in base} | {
        "properties": properties
    }


def _properties(fields: Fields) -> dict[str, Schema]:
    properties = {}
    for name, field in fields.items():
        shape = {key: value for key, value in field.shape().items() if key != "x-rich"}
        if isinstance(field, Choice):
            values = [option.value for option in field.options]
            shape = {"type": "string" if isinstance(values[0], str) else "integer"}
            shape |= {} if field.others else {"enum": values}
        properties[name] = shape | {"description": f"{field.title}. {field.help or ''}".strip()}
    return properties


def _with_fields(base: Schema, fields: Fields | None, **more: Schema) -> Schema:
    """A game that does not document its fields may take any."""
    return _variant(base, **_properties(fields or {}), **more) | {"additionalProperties": fields is None}


def _discriminate_games(schemas: dict[str, Schema]) -> None:
    games = {name: _add_game(schemas, adapter) for name, adapter in adapters().items()}
    for union, field in (("Snapshot", "game"), ("NewSession", "game"), ("GameSummary", "name")):
        schemas[union] = _one_of(field, {name: parts[union] for name, parts in games.items()})
    for union in ("GameOptions", "OpenOffer", "SeatSummary", "SeatRequest", "TableSeatArgs", "TableBotArgs"):
        schemas[union] = {"anyOf": [parts[union] for parts in games.values()]}
    del schemas["TableOptionsArgs"]
    by_game = {name: parts["ArgsByOffer"] for name, parts in games.items()}
    every = (schemas[f"{_pascal(name)}ArgsByOffer"]["properties"].values() for name in games)
    schemas["CommandArgs"] = {
        "description": "`ArgsByGame` says which of these an offer takes.",
        "anyOf": list({each["$ref"]: each for args in every for each in args}.values()),
    }
    _add(schemas, "ArgsByGame", _lookup("By a snapshot's `game`, and then an offer's `type`.", by_game))


def _lookup(description: str, types: Mapping[str, Schema]) -> Schema:
    said = f"A table of types, which is never sent. {description}"
    return {"type": "object", "description": said, "properties": dict(types), "required": list(types)}


def _add_game(schemas: dict[str, Schema], adapter: Adapter) -> dict[str, dict[str, str]]:
    """Adds the game's own form of each schema that all games share, and returns them by the shared names."""
    game, parts = adapter.game, {}
    options, choices = adapter.documented_options, adapter.documented_choices
    nothing: Schema = {"type": "object", "properties": {}}
    tag, bot = _enum([game.name]), {"bot": _enum(game.bots)} if game.bots else {}

    def add(name: str, schema: Schema) -> dict[str, str]:
        parts[name] = _add(schemas, _pascal(game.name) + name, schema)
        return parts[name]

    def narrow(name: str, /, **fields: Schema) -> dict[str, str]:
        return add(name, _variant(schemas[name], **fields))

    own = add("GameOptions", _with_fields(nothing, options))
    timed = add("SessionOptions", _with_fields(nothing, options, **TIMING))
    sitting = add("TableSeatArgs", _with_fields(schemas["TableSeatArgs"], choices))
    by_offer = schemas["CommandArgs"]["x-by-offer-type"]
    args = by_offer[game.name] | by_offer["table"] | {"table.options": own}
    args |= dict.fromkeys(("table.sit", "table.join", "table.choose"), sitting)
    args["table.add_bot"] = add("TableBotArgs", _with_fields(schemas["TableBotArgs"], choices, **bot))
    add("ArgsByOffer", _lookup("By an offer's `type`.", args))

    view = schemas["GameView"]["x-by-game"][game.name]
    seat = narrow("SeatSummary", choices=add("SeatChoices", _with_fields(nothing, choices)))
    offer = narrow("OpenOffer", type=_enum(args), schema=named("OfferSchema"))
    narrow(
        "Snapshot",
        game=tag,
        view={"anyOf": [view, NULL]},
        options=timed,
        seats=_list(seat),
        offers=_list(offer),
    )
    asked = add("SeatRequest", _with_fields(schemas["SeatRequest"], choices, **bot))
    narrow("NewSession", game=tag, options={"anyOf": [timed, NULL]}, seats={"anyOf": [_list(asked), NULL]})
    form = named("OfferSchema")
    narrow("GameSummary", name=tag, options=own, suggested_options=own, options_schema=form, seat_schema=form)
    return parts


def _discriminate_events(schemas: dict[str, Schema]) -> None:
    base = schemas["SessionEvent"]
    events = {
        tag: _add(schemas, f"{_pascal(tag)}Event", _variant(base, type=_enum([tag]), data=data))
        for tag, data in schemas["EventData"]["x-by-type"].items()
    }
    schemas["SessionEvent"] = _one_of("type", events)
