"""The OpenAPI file, and checks of values against it."""

from fnmatch import fnmatch
from functools import cache

import jsonschema_rs
from django.test import override_settings
from drf_spectacular.drainage import GENERATOR_STATS

from campaigns.api.openapi.closed import closed
from campaigns.api.openapi.document import operations_of
from campaigns.api.openapi.views import write_document
from campaigns.web.openapi import references
from config import settings as real_settings

COPY = real_settings.HERE.parent / "docs/openapi.json"


@cache
def written():
    """The file of a real site, which has none of the tests' games, and the warnings that it drew."""
    GENERATOR_STATS.reset()
    with override_settings(WICKED_GAMES=real_settings.WICKED_GAMES):
        file = write_document()
    return file, [*GENERATOR_STATS._warn_cache, *GENERATOR_STATS._error_cache]


def document():
    return written()[0]


@cache
def closed_document():
    file = document()
    with override_settings(WICKED_GAMES=real_settings.WICKED_GAMES):
        return closed(file)


def operations():
    return {(method.upper(), path): each for method, path, each in operations_of(document())}


def resolved(node, file=None):
    while "$ref" in node:
        _, _, section, name = node["$ref"].split("/")
        node = (file or document())["components"][section][name]
    return node


def _exact(node):
    """Clients must tolerate fields that the file lacks, but the server may not send any."""
    if isinstance(node, list):
        return [_exact(each) for each in node]
    if not isinstance(node, dict):
        return node
    shut = {"additionalProperties": False} if node.get("type") == "object" and node.get("properties") else {}
    return shut | {key: _exact(each) for key, each in node.items()}


_validators = {}


def faults(value, schema, exact=True, file=document):
    if (key := (repr(schema), exact, file)) not in _validators:
        whole = {**schema, "components": {"schemas": _reached(schema, exact, file)}}
        _validators[key] = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
    errors = _validators[key].iter_errors(value)
    return [f"at {'.'.join(map(str, each.instance_path))}: {each.message[:300]}" for each in errors]


def _reached(schema, exact, file):
    """The components that a schema leads to. Handing the validator all of them takes far longer."""
    found, waiting = {}, set(references(schema))
    while waiting:
        name = waiting.pop()
        found[name], further = _component(name, exact, file)
        waiting |= further - found.keys()
    return found


@cache
def _component(name, exact, file):
    schema = file()["components"]["schemas"][name]
    return _exact(schema) if exact else schema, set(references(schema))


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}


def media_type(reply, content):
    """As the file names it, which may be by a range such as `image/*`."""
    kind = reply.get("Content-Type", "").partition(";")[0]
    return next((each for each in content if fnmatch(kind, each)), kind)


def reply_faults(operation, reply):
    """How one of Django's test replies departs from what the file says of its operation."""
    if (described := operation["responses"].get(str(reply.status_code))) is None:
        return [f"{reply.status_code} is not documented"]
    content = resolved(described).get("content", {})
    kind = media_type(reply, content)
    if not content or (not reply.streaming and not reply.content):
        return [] if not content and not reply.content else [f"{reply.status_code}: the body is not as said"]
    if kind not in content:
        return [f"{reply.status_code} as {kind} is not documented"]
    if "json" not in kind or reply.streaming:
        return []
    body = reply.json()
    found = faults(body, content[kind]["schema"])
    if (
        reply.status_code >= 400
        and body.get("code") not in document()["x-error-codes"][str(reply.status_code)]
    ):
        found.append(f"the code {body.get('code')} is not listed under {reply.status_code}")
    return found
