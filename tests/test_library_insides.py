"""The source keeps out of other libraries' insides, but for the few parts that are listed here."""

import ast
from pkgutil import resolve_name

import pytest

from tests.support.server import ROOT, SOURCE

DOCUMENTED = {"_meta", "_default_manager", "_base_manager", "_state", "_replace", "_asdict"}
"""Django and namedtuple begin these with an underscore only to keep clear of fields' names."""

UVICORN_SOCKET = "uvicorn.protocols.websockets.websockets_sansio_impl:WebSocketsSansIOProtocol"
SQLITE_POOL = "services/test_sqlite_connections.py"
UNDOCUMENTED = {
    f"{UVICORN_SOCKET}.handle_parser_exception": "services/test_close_codes.py",
    f"{UVICORN_SOCKET}.keepalive_timeout": "services/test_close_codes.py",
    "uvicorn.protocols.http.httptools_impl:HttpToolsProtocol.shutdown": "campaigns/sockets",
    "uvicorn.supervisors:Multiprocess": "services/test_scaled_out.py",
    "allauth.account.adapter:DefaultAccountAdapter.pre_authenticate": "campaigns/people/test_accounts.py",
    "allauth.core.ratelimit:consume": "first_steps/test_practice.py",
    "authlib.oauth2.rfc6749.requests:BasicOAuth2Payload": "campaigns/grants",
    "authlib.oauth2.rfc6749.util:extract_basic_authorization": "campaigns/grants/test_device_flow.py",
    "drf_spectacular.openapi:AutoSchema.resolve_serializer": "api/test_file.py",
    "drf_spectacular.drainage:warn": "api/test_file.py",
    "django.db.backends.base.operations:BaseDatabaseOperations.integer_field_ranges": "archive",
    "django.db.backends.postgresql.base:DatabaseWrapper.pool": "services/test_faults.py",
    "django.db.backends.sqlite3.base:DatabaseWrapper.close_if_unusable_or_obsolete": SQLITE_POOL,
    "django.db.backends.sqlite3.base:DatabaseWrapper.create_cursor": SQLITE_POOL,
    "django.db.backends.sqlite3.base:DatabaseWrapper.get_new_connection": SQLITE_POOL,
    "django.db.models.query_utils:DeferredAttribute": "campaigns/chronicle",
}
"""What we call or override for want of a documented way, and the tests of what we do with it."""


@pytest.mark.parametrize("name", UNDOCUMENTED)
def test_an_undocumented_part_that_we_rely_on_is_still_there(name):
    """An override of a method that has been renamed would otherwise just stop being called."""
    assert resolve_name(name)
    assert (ROOT / "tests" / UNDOCUMENTED[name]).exists()


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in {"_", *DOCUMENTED}


def is_self(node):
    return isinstance(node, ast.Name) and node.id in ("self", "cls")


def private_names(source, module):
    """Those that a module imports, passes, reads from another object, or shares with a library's class."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(value, name) if not is_self(value):
                yield from filter(is_private, [name])
            case ast.keyword(str(name)) | ast.Call(
                ast.Name("getattr" | "setattr" | "hasattr"), [_, ast.Constant(str(name)), *_]
            ):
                yield from filter(is_private, [name])
            case ast.alias(path) | ast.ImportFrom(str(path)):
                parts = path.split(".")
                yield from (each for each in parts if is_private(each) or each in ("internal", "unittest"))
            case ast.ClassDef(name, [_, *_]) if node.col_offset == 0:
                yield from inherited_privately(node, f"{module}:{name}")


def inherited_privately(definition, name):
    used, own = set(), set()
    for node in ast.walk(definition):
        match node:
            case ast.FunctionDef(each) | ast.AsyncFunctionDef(each) | ast.Name(each, ast.Store()):
                own.add(each)
            case ast.Attribute(value, each, context) if is_self(value):
                (own if isinstance(context, ast.Store) else used).add(each)
    if private := set(filter(is_private, used | own)):
        bases = [each for each in resolve_name(name).__mro__ if each.__module__.split(".")[0] not in SOURCE]
        yield from (each for each in private if each not in own or any(each in vars(base) for base in bases))


def test_the_source_uses_no_private_name_of_a_library_and_no_mock():
    paths = [path.relative_to(ROOT) for package in SOURCE for path in (ROOT / package).rglob("*.py")]
    found = {
        f"{path}: {name}"
        for path in paths
        if "migrations" not in path.parts
        for name in private_names((ROOT / path).read_bytes(), ".".join(path.with_suffix("").parts))
    }
    assert found == set()
    assert len(paths) > 500


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("request._request", "_request"),
        ("getattr(field, '_validators')", "_validators"),
        ("Q(one, other, _connector='OR')", "_connector"),
        ("from uvicorn._types import Scope", "_types"),
        ("from allauth.core.internal import ratelimit", "internal"),
        ("from unittest.mock import patch", "unittest"),
        ("class PieceForm(ModelForm):\n def _post_clean(self): ...", "_post_clean"),
        ("class PieceForm(ModelForm):\n def clean(self): return self._errors", "_errors"),
    ],
)
def test_each_way_into_a_library_is_noticed(source, name):
    assert list(private_names(source, "decks.admin")) == [name]


def test_only_the_listed_files_import_uvicorns_protocols():
    paths = [path for package in SOURCE for path in (ROOT / package).rglob("*.py")]
    found = {path.name for path in paths if b"uvicorn.protocols" in path.read_bytes()}
    assert found == {"websocket.py", "stopping.py"}
