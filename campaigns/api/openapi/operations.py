"""Gives each operation an id that reads well as a function's name, a summary, a tag and its scope."""

import re
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework.serializers import ModelSerializer

from campaigns.api.openapi.document import error_response
from campaigns.api.openapi.reference import reference, tag_for
from campaigns.kernel import limits
from campaigns.web.authentication import HasScope

VERBS = {
    "list": "list",
    "retrieve": "get",
    "create": "make",
    "update": "replace",
    "partial_update": "change",
    "destroy": "delete",
}
WORDED_BY_DRF = ("cursor", "search")


def singular(plural: str) -> str:
    return re.sub("s$", "", re.sub("ies$", "y", plural))


class Operations(AutoSchema):
    def get_operation_id(self) -> str:
        """Used unless the view gives an id."""
        path = self.path.removeprefix("/api/v1/")
        if given := reference("operations.toml")["ids"].get(f"{self.method} {path}"):
            return str(given)
        action = getattr(self.view, "action", None)
        if action not in VERBS:
            return super().get_operation_id()
        things = "_".join(part for part in path.split("/") if part and "{" not in part).replace("-", "_")
        things = reference("operations.toml")["nouns"].get(things, things)
        return f"{VERBS[action]}_{things if action == 'list' else singular(things)}"

    def resolve_serializer(self, serializer: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        component = super().resolve_serializer(serializer, direction, bypass_extensions)
        kind = serializer if isinstance(serializer, type) else type(serializer)
        if not kind.__doc__ and component.schema:
            # An inherited docstring is for whoever writes a subclass.
            component.schema.pop("description", None)
        # A column that a request may leave out is still in every reply.
        if direction == "response" and issubclass(kind, ModelSerializer) and component.schema:
            component.schema["required"] = sorted(component.schema["properties"])
        return component

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation is None:
            return None
        name = operation["operationId"]
        spelled = re.sub(r"\bnpc", "NPC", name.replace("_", " ").capitalize())
        operation.setdefault("summary", reference("operations.toml")["summaries"].get(name, spelled))
        if tag := tag_for(type(self.view).__module__):
            operation["tags"] = [tag]
        if any(isinstance(each, HasScope) for each in self.view.get_permissions()):
            usual = "read" if self.method == "GET" else getattr(self.view, "write_scope", "manage")
            more = name in reference("operations.toml")["with_manage"]
            operation["x-scope"] = "manage" if more else usual
            if more and usual != "manage":
                operation["x-also-scope"] = usual
        for status, why in getattr(self.view, "own_errors", {}).items():
            operation["responses"][str(status)] = error_response(status, why)
        if header := self._safe_write_header():
            operation.setdefault("parameters", []).append({"in": "header", **header})
        for parameter in operation.get("parameters", ()):
            said = reference("operations.toml")["parameters"].get(parameter["name"])
            if said and (parameter["name"] in WORDED_BY_DRF or "description" not in parameter):
                parameter["description"] = said
        return operation

    def _safe_write_header(self) -> dict[str, Any] | None:
        if self.method == "POST" and getattr(self.view, "write_scope", "") != "read":
            return {
                "name": "Idempotency-Key",
                "schema": {"type": "string", "minLength": 1, "maxLength": limits.IDEMPOTENCY_KEY},
            }
        if self.method in ("PUT", "PATCH", "DELETE") and "GET" in self.view.allowed_methods:
            return {"name": "If-Match", "schema": {"type": "string"}}
        return None


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "campaigns.web.authentication.BearerAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        said = (
            "From `POST /api/v1/tokens/` or the device flow. An operation's `x-scope` is the scope it needs,"
            " along with its `x-also-scope`, if it has one."
        )
        return {"type": "http", "scheme": "bearer", "description": said}
