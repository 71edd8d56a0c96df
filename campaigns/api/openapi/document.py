"""Finishes the file once drf-spectacular has described the routes."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension

from campaigns.api.openapi.games import game_unions, type_open_fields
from campaigns.api.openapi.structs import struct_ref, write_out_structs
from campaigns.api.problems import Problem

ERRORS = {
    "400": ("Malformed", "The request has the wrong shape."),
    "401": ("NotAuthenticated", "There is no token, or it is wrong, expired or revoked."),
    "403": ("Forbidden", "You can see this, and your role or token does not allow it."),
    "404": ("NotFound", "It does not exist, or you may not see it."),
    "409": ("Conflict", "Something else came first, as with `offer_closed` and `key_reused`."),
    "413": ("TooLarge", "The request is past a limit, which `detail` names."),
    "415": ("NotJson", "Send `Content-Type: application/json`."),
    "422": ("AgainstTheRules", "It is well formed, and the rules forbid it. `detail` says why."),
    "429": ("TooFast", "Wait for the seconds in `Retry-After`."),
    "503": ("Unavailable", "The database failed. A command can safely be sent again with the same key."),
}
READ_ERRORS = ("400", "401", "403", "404", "429", "503")


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "campaigns.api.authentication.BearerAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `POST /api/v1/tokens/`."}


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    components = result["components"]
    problem = {"application/problem+json": {"schema": struct_ref(Problem)}}
    components["responses"] = {
        name: {"description": why, "content": problem} for name, why in ERRORS.values()
    }
    for path in result["paths"].values():
        for method, operation in path.items():
            for status in READ_ERRORS if method == "get" else ERRORS:
                operation["responses"].setdefault(
                    status, {"$ref": f"#/components/responses/{ERRORS[status][0]}"}
                )
            if method == "get":
                operation["responses"]["304"] = {"description": "It still has the ETag in `If-None-Match`."}
    components["schemas"] |= game_unions()
    write_out_structs(result)
    type_open_fields(components["schemas"])
    components["schemas"] = dict(sorted(components["schemas"].items()))
    return result
