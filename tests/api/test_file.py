"""The OpenAPI file against the routes, the source and real replies."""

import ast
import re
from collections import Counter

import jsonschema
import pytest
from django.conf import settings
from django.urls import URLResolver, get_resolver
from openapi_spec_validator import OpenAPIV31SpecValidator
from openapi_spec_validator.schemas import schema_v31

from campaigns.api.openapi import views
from campaigns.api.openapi.document import operations_of
from campaigns.api.openapi.reference import error_codes, reference
from campaigns.api.openapi.table_args import TABLE_ARGS
from campaigns.kernel.table.menu import ACTIONS
from campaigns.models import Token
from campaigns.sockets import frames
from campaigns.web.openapi import objects_in, references
from config import settings as real_settings
from tests.permissions.trials import served_methods
from tests.support.cast import Api
from tests.support.contract import (
    closed_document,
    document,
    faults,
    named,
    operations,
    reply_faults,
    resolved,
    written,
)
from tests.support.server import SOURCE

ROOT = settings.HERE.parent
# What makes a refusal, its status, and which of its arguments is the code.
REFUSERS = {
    "BadAddress": (422, 1),
    "BadArchive": (400, 1),
    "Barred": (422, 0),
    "Conflict": (409, 0),
    "Forbidden": (403, 1),
    "Malformed": (400, 1),
    "OAuthError": (400, 0),
    "Refusal": (422, 0),
    "require": (422, 1),
}
NOT_PYTHON = {"PushSubscription"}
RAISED_BY_DRF = {
    "authentication_failed",
    "method_not_allowed",
    "not_acceptable",
    "permission_denied",
    "unsupported_media_type",
}


def served(patterns, prefix=""):
    for each in patterns:
        path = prefix + re.sub(r"\(\?P<\w+>[^/]*?(/\][+*])?\)|<[\w:]+>", "{}", str(each.pattern)).strip("^$")
        if isinstance(each, URLResolver):
            yield from served(each.url_patterns, path)
        elif path.startswith("api/") and each.name not in ("schema", "docs"):
            yield from ((method, f"/{path}") for method in served_methods(each.callback) or ["?"])


BOTH_FORMS = pytest.mark.parametrize("file", [document, closed_document])


@BOTH_FORMS
def test_it_is_written_without_a_warning_and_every_reference_leads_somewhere(file):
    assert written()[1] == []
    schemas = file()["components"]["schemas"]
    assert set(references(file())) <= set(schemas)
    for each in objects_in(schemas):
        if "discriminator" in each:
            members = {member["$ref"] for member in each.get("oneOf") or each["anyOf"]}
            assert set(each["discriminator"]["mapping"].values()) == members


@BOTH_FORMS
def test_every_required_field_is_a_property_and_every_object_says_what_it_holds(file):
    for name, schema in file()["components"]["schemas"].items():
        assert set(schema.get("required", ())) <= set(schema.get("properties", ())), name
        for each in objects_in(schema):
            assert each.get("type") != "object" or each.keys() & {"properties", "additionalProperties"}, name


def test_no_description_speaks_of_the_servers_python():
    known = {*closed_document()["components"]["schemas"], *document()["components"]["schemas"], *NOT_PYTHON}
    said = {
        each["description"] for each in objects_in(document()) if isinstance(each.get("description"), str)
    }
    python = re.compile(
        r"`([A-Z][a-z]+[A-Z]\w+|[A-Z]\w+(?=\.)|[A-Z]+_[A-Z_]+)|\b([Ss]erializer|[Ss]ubclass|Django|Struct)\b"
    )
    found = [(match, text) for text in said for match in python.findall(text)]
    assert [text for (name, _), text in found if name not in known and not name.startswith("WICKED_")] == []


def test_the_closed_form_has_no_open_member_and_tells_its_unions_apart():
    schemas = closed_document()["components"]["schemas"]
    assert [name for name in schemas if name.startswith("Other")] == []
    for name in ("Snapshot", "NewSession", "GameSummary"):
        assert list(schemas[name]["discriminator"]["mapping"]) == ["story", "board", "combat", "expedition"]
    for name in ("SessionEvent", "ServerFrame", "ClientFrame"):
        assert schemas[name]["discriminator"]["propertyName"] == "type"
    wrong = (
        {"game": "board", "options": {"encounter": "none"}},
        {"game": "story", "seats": [{"deck": "Rogue"}]},
    )
    assert all(faults(each, named("NewSession"), False, closed_document) for each in wrong)


@pytest.mark.long
def test_it_is_valid_openapi_3_1():
    assert document()["openapi"] == "3.1.0"
    jsonschema.validate(document(), dict(schema_v31))
    assert [each.message[:300] for each in OpenAPIV31SpecValidator(document()).iter_errors()] == []


def test_it_has_every_route_and_no_other():
    described = {(method, re.sub(r"{\w+}", "{}", path)) for method, path in operations()}
    assert described == set(served(get_resolver().url_patterns))


def test_every_operation_is_named_explained_and_filed():
    tags = {tag["name"] for tag in document()["tags"]}
    ids = Counter(each["operationId"] for each in operations().values())
    assert [name for name, count in ids.items() if count > 1] == []
    unnamed = [name for name in ids if re.search("_(list|retrieve|create|update|destroy)$", name)]
    assert [name for name in unnamed if name != "parse_deck_list"] == [], "Name these in operations.toml."
    assert [key for key, each in operations().items() if not set(each["tags"]) <= tags] == []
    assert [key for key, each in operations().items() if not each.get("description")] == []
    prose = reference("operations.toml")
    assert {*prose["ids"].values(), *prose["summaries"]} <= set(ids)


def test_every_list_has_results_and_next():
    for (method, _), each in operations().items():
        content = each["responses"].get("200", {}).get("content", {}) if method == "GET" else {}
        shape = resolved(content.get("application/json", {}).get("schema", {}))
        assert shape.get("type") != "array", each["operationId"]
        if each["operationId"].startswith("list_"):
            onward = "cursor" if each["operationId"] == "list_changes" else "next"
            assert {"results", onward} <= set(shape["required"]), each["operationId"]


def test_every_operation_has_an_example_of_what_it_takes_and_gives():
    def lacks_one(parts):
        media = [each for part in parts for each in part.get("content", {}).values()]
        return media and not any("example" in each for each in media)

    assert [
        each["operationId"]
        for each in operations().values()
        if lacks_one([each.get("requestBody", {})])
        or lacks_one(part for status, part in each["responses"].items() if status < "300")
    ] == [], "Run `python -m tests.api.refresh`."


@BOTH_FORMS
def test_each_example_fits_its_schema(file):
    checked = 0
    for _, _, each in operations_of(file()):
        for status, part in [("request", each.get("requestBody", {})), *each["responses"].items()]:
            for media in resolved(part).get("content", {}).values():
                if "example" in media:
                    checked += "$ref" not in part
                    found = faults(media["example"], media["schema"], file=file)
                    assert not found, f"{each['summary']}, {status}: run `python -m tests.api.refresh`."
    assert checked > 150


def test_the_reply_to_a_proper_request_is_as_described_for_every_operation(calls):
    found = [f"{call.id}: {fault}" for call in calls for fault in reply_faults(call.operation, call.send())]
    assert not found, "\n".join(found)
    assert len(calls) == len(operations())


@pytest.mark.long
def test_a_token_with_the_scope_that_an_operation_names_is_not_told_that_it_lacks_one(calls, world):
    def client(operation):
        scopes = [operation[name] for name in ("x-scope", "x-also-scope") if name in operation]
        _, secret = Token.objects.create(user=world.ann.user, scopes=["read", *scopes])
        return Api(HTTP_AUTHORIZATION=f"Bearer {secret}")

    scoped = [call for call in calls if "x-scope" in call.operation]
    replies = {call.id: call._replace(client=client(call.operation)).send() for call in scoped}
    refused = {name: reply.json()["code"] for name, reply in replies.items() if reply.status_code == 403}
    assert [name for name, code in refused.items() if code == "missing_scope"] == []


def test_every_table_offer_and_frame_is_described():
    assert set(TABLE_ARGS) == {action.type for action in ACTIONS}
    listed = set(references(document()["x-sockets"]))
    assert listed == {kind.__name__ for kind in (*frames.FROM_SERVER, *frames.FROM_CLIENT)}


def sources():
    return [ast.parse(path.read_text()) for name in SOURCE for path in (ROOT / name).rglob("*.py")]


def raised_codes(tree):
    """Each code that is written out where a refusal is made, with its status."""
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if (kind := getattr(call.func, "id", getattr(call.func, "attr", None))) in REFUSERS:
            status, place = REFUSERS[kind]
            keywords = {each.arg: each.value for each in call.keywords}
            code = keywords.get("code") or next(iter(call.args[place:]), None)
            if isinstance(code, ast.Constant) and " " not in code.value:
                yield getattr(keywords.get("status"), "value", status), code.value


def test_the_listed_error_codes_are_those_that_the_source_can_raise():
    trees = sources()
    listed = {(status, code) for status, codes in error_codes().items() for code in codes}
    raised = {each for tree in trees for each in raised_codes(tree)}
    assert sorted(raised - listed) == [], "Add these to config/reference/codes.toml."
    # The rest reach a refusal through a subclass or an argument.
    words = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    composed = {"unknown_deck", "unknown_encounter"}
    assert {code for _, code in listed - raised} - words - composed - RAISED_BY_DRF == set()


@pytest.mark.parametrize("accept", ["*/*", "application/json", "application/vnd.oai.openapi+json"])
def test_anyone_gets_it_as_json(accept, monkeypatch):
    monkeypatch.setattr("campaigns.api.openapi.views.write_document", document)
    reply = Api().get("schema/", HTTP_ACCEPT=accept)
    assert reply.json()["paths"].keys() == document()["paths"].keys()
    assert Api().get("schema/", HTTP_ACCEPT=accept, HTTP_IF_NONE_MATCH=reply["ETag"]).status_code == 304


def test_anyone_gets_the_closed_form_by_asking_for_it(monkeypatch, settings):
    monkeypatch.setattr("campaigns.api.openapi.views.write_document", document)
    monkeypatch.setattr(views, "_file", views._file.__wrapped__)
    settings.WICKED_GAMES = real_settings.WICKED_GAMES
    assert Api().get("schema/?unions=closed").json() == closed_document()
    assert Api().get("schema/?unions=ajar").status_code == 400


@pytest.mark.parametrize("path", ["nothing/", "sessions/7/", "cards/x/", "/api/v2/me/", "/api/v1/"])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_unknown_path_is_a_problem_too(method, path):
    reply = Api(enforce_csrf_checks=True).generic(method, path, HTTP_ACCEPT="text/html, */*")
    assert (reply.status_code, reply["Content-Type"]) == (404, "application/problem+json")
    assert reply.json()["code"] == "not_found"


def test_a_post_without_the_last_slash_is_sent_on_as_a_post():
    reply = Api().post("campaigns", {"name": "Mine"})
    assert (reply.status_code, reply["Location"]) == (308, "/api/v1/campaigns/")
