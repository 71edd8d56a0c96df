import re

import pytest
from django.templatetags.static import static

from campaigns.web import module_packs, static_files
from campaigns.web.joined_sheets import joined
from tests.support.client import web_client
from tests.support.server import ROOT

CACHED = (
    static_files.contents,
    static_files.versioned_prefix,
    static_files.with_imports,
    module_packs.packed_source,
    module_packs.modules_by_pack,
)


@pytest.fixture
def http(server):
    with web_client(server.url) as http:
        yield http


@pytest.fixture
def start_with(settings, tmp_path):
    """Call it with files, to be a process that has just started with only those."""
    settings.STATICFILES_DIRS = [tmp_path]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]

    def start(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        for each in CACHED:
            each.cache_clear()

    yield start
    start({})


@pytest.mark.parametrize(
    ("name", "accepted", "sent", "kind"),
    [
        ("table/page.js", "gzip, br", "gzip", "text/javascript"),
        ("table/page.js", "identity", None, "text/javascript"),
        ("css/tokens.css", "gzip", "gzip", "text/css"),
        ("img/icon-192.png", "gzip", None, "image/png"),
    ],
)
def test_a_file_that_a_page_names_is_kept_for_good_and_text_is_compressed(http, name, accepted, sent, kind):
    reply = http.get(static(f"campaigns/{name}"), headers={"Accept-Encoding": accepted})
    assert reply.content == (ROOT / "campaigns/static/campaigns" / name).read_bytes()
    assert reply.headers["Cache-Control"] == "max-age=31536000, public, immutable"
    assert reply.headers.get("Content-Encoding") == sent
    assert reply.headers["Content-Type"].startswith(kind)


def test_a_page_of_another_release_is_never_given_this_ones_script(http):
    reply = http.get("/static/0123456789ab/campaigns/table/page.js")
    assert reply.status_code == 404
    assert "immutable" not in reply.headers.get("Cache-Control", "")


def test_an_edit_to_one_file_moves_every_address_and_a_plain_restart_moves_none(start_with):
    start_with({"a.js": "1", "b.js": "2"})
    first = static("a.js")
    assert re.fullmatch(r"/static/\w{12}/a.js", first)
    start_with({"b.js": "2"})
    assert static("a.js") == first
    start_with({"b.js": "3"})
    assert static("a.js") != first


def test_while_debugging_pages_name_the_plain_addresses(settings):
    settings.DEBUG = True
    assert static("campaigns/table/page.js") == "/static/campaigns/table/page.js"


def test_a_module_is_preloaded_with_what_it_imports_at_once_and_nothing_else(start_with):
    table = """
import {
  html,
} from "../site/kit.js";
import './plain.js';
import { gone } from "./missing.js";
export const later = () => import("./later.js");
/** @import { Seat } from "./later.js" */
"""
    kit = 'export * from "/static/site/ui.js";'
    ui = 'import{html as h}from"./kit.js";'
    start_with(
        {
            "game/table.js": table,
            "game/plain.js": "",
            "game/later.js": "",
            "site/kit.js": kit,
            "site/ui.js": ui,
        }
    )
    found = static_files.with_imports("game/table.js")
    assert found == ["game/table.js", "site/kit.js", "site/ui.js", "game/plain.js"]


@pytest.mark.parametrize(
    ("source", "packed"),
    [
        ('import { a } from "../site/kit.js";', 'import { a } from "~/site/kit.js";'),
        ("export * from '/static/site/kit.js';", "export * from '~/site/kit.js';"),
        (
            '/**\n * @type {import("./a.js").A}\n */\nlet a = import.meta.url;',
            "\n\n\nlet a = import.meta.url;",
        ),
        ('const later = () => import("../site/kit.js");', None),
        ('import.meta.resolve("./a.js");', None),
        ('import"../site/kit.js";import"../site/kit.js";', None),
        ('import "./missing.js";', None),
    ],
    ids=range(7),
)
def test_a_module_is_packed_only_if_it_would_run_alike(start_with, source, packed):
    start_with({"game/table.js": source, "site/kit.js": ""})
    assert module_packs.packed_source("game/table.js") == packed


def test_a_sheet_comes_with_its_imports_unless_one_has_a_condition(start_with):
    plain, conditional = (
        '@import "../site/a.css";\nb { top: 0 }',
        '@import "../site/a.css";\n@import "c.css" print;',
    )
    inner = """@import url("../game/c.css");\na { mask: url(a.svg), url("#own"), url('data:,x') }"""
    start_with({"game/b.css": plain, "game/d.css": conditional, "game/c.css": "c {}", "site/a.css": inner})
    masks = f"""url("{static("site/a.svg")}"), url("#own"), url('data:,x')"""
    assert joined("game/b.css").decode() == f"c {{}}\na {{ mask: {masks} }}\nb {{ top: 0 }}"
    assert joined("game/d.css").decode() == conditional
