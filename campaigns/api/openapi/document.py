"""Finishes the file once drf-spectacular has described the routes."""

from collections.abc import Iterator
from typing import Any

import msgspec
from drf_spectacular.drainage import warn

from campaigns.api.openapi.games import game_unions, named, type_open_fields
from campaigns.api.openapi.reference import error_codes, reference
from campaigns.kernel import Refusal
from campaigns.web.openapi import struct_ref, write_out_structs
from campaigns.web.problems import PROBLEM_JSON, Problem, problem_of

ERRORS = {
    400: ("Malformed", "The request has the wrong shape."),
    401: ("NotAuthenticated", "There is no token, or it is wrong, expired or revoked."),
    403: ("Forbidden", "You can see this, and your role or token does not allow it."),
    404: ("NotFound", "It does not exist, or you may not see it."),
    409: ("Conflict", "Something else came first, as with `offer_closed` and `key_reused`."),
    412: ("Changed", "It no longer has the ETag in `If-Match`. Read it again."),
    413: ("TooLarge", "The request is past a limit, which `detail` names."),
    415: ("NotJson", "Send `Content-Type: application/json`."),
    422: ("AgainstTheRules", "It is well formed, and the rules forbid it. `detail` says why."),
    429: ("TooFast", "Wait for the seconds in `Retry-After`."),
    503: ("Unavailable", "The database failed. A command can safely be sent again with the same key."),
}
READ_ERRORS = (400, 401, 403, 404, 429, 503)
POST_ERRORS = tuple(status for status in ERRORS if status != 412)
ANY_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FIELD_TYPES = ("application/json", "application/x-www-form-urlencoded")
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}


def operations_of(document: dict[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield method, path, operation


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    components, prose = result["components"], reference("operations.toml")
    components["responses"] = {name: error_response(status, why) for status, (name, why) in ERRORS.items()}
    components["responses"]["Unchanged"] = {"description": "It still has the ETag in `If-None-Match`."}
    for method, _path, operation in operations_of(result):
        if (taken := operation.get("requestBody", {}).get("content")) and "application/json" not in taken:
            # The type of an uploaded file is ignored, and this is the one that generators know.
            operation["requestBody"] |= {"content": ANY_FILE, "required": True}
        _add_examples(operation)
        operation.setdefault("security", [])
        statuses = {"get": READ_ERRORS, "post": POST_ERRORS}.get(method, ERRORS)
        shared = {status: ERRORS[status][0] for status in statuses}
        for status, name in (shared | ({304: "Unchanged"} if method == "get" else {})).items():
            operation["responses"].setdefault(str(status), {"$ref": f"#/components/responses/{name}"})
    used = {tag for _, _, operation in operations_of(result) for tag in operation["tags"]}
    result["info"] |= {"description": reference("introduction.md"), "license": {"name": "MIT"}}
    result["tags"] = [
        {"name": tag["name"], "description": tag["description"]}
        for tag in prose["tags"]
        if tag["name"] in used
    ]
    result["x-error-codes"] = {str(status): codes for status, codes in error_codes().items()}
    result["x-sockets"] = {
        path: socket | {side: [named(name) for name in socket[side]] for side in ("sends", "takes")}
        for path, socket in prose["sockets"].items()
    }
    components["schemas"] |= game_unions()
    write_out_structs(result)
    type_open_fields(components["schemas"])
    _describe_fields(components["schemas"])
    _hide_cast_fields(components["schemas"])
    components["schemas"] = dict(sorted(components["schemas"].items()))
    return result


def error_response(status: int, why: str) -> dict[str, Any]:
    code, meaning = next(iter(error_codes()[status].items()))
    problem = problem_of(Refusal(code, meaning, status=status))
    content = {PROBLEM_JSON: {"schema": struct_ref(Problem), "example": msgspec.to_builtins(problem)}}
    return {"description": why, "content": content} | (
        {"headers": RETRY_AFTER} if status in (429, 503) else {}
    )


def _add_examples(operation: dict[str, Any]) -> None:
    """Each is named `request` or by a status. The media type follows, unless it is JSON."""
    examples = reference("examples.json").get(operation["operationId"], {})
    for name, example in examples.items():
        part, _, kind = name.partition(" ")
        described = operation.get("requestBody") if part == "request" else operation["responses"].get(part)
        content = (described or {}).get("content", {})
        for each in content.keys() & ([kind] if kind else FIELD_TYPES):
            content[each]["example"] = example


def _describe_fields(schemas: dict[str, Any]) -> None:
    """msgspec leaves a field's docstring out of its schema."""
    for name, fields in reference("fields.toml").items():
        for field, description in fields.items():
            if field in schemas.get(name, {}).get("properties", {}):
                schemas[name]["properties"][field]["description"] = description
            else:
                warn(f"fields.toml describes {name}.{field}, which does not exist.")


def _hide_cast_fields(schemas: dict[str, Any]) -> None:
    """A field called `cast` hides `typing.cast` in openapi-python-client's code. A pattern says the same."""
    for schema in schemas.values():
        if "cast" in schema.get("properties", ()):
            schema["patternProperties"] = {"^cast$": schema["properties"].pop("cast")}
            schema["required"] = [name for name in schema["required"] if name != "cast"]
