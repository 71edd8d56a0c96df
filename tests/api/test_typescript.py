"""What Node's tools make of the file that a real server gives."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support.processes import PATIENCE, program
from tests.support.server import ROOT

pytestmark = pytest.mark.long

SAMPLE = ROOT / "examples/typescript/play.mts"
# Each must be refused, or tsc reports that the comment before it was not needed.
MISTAKES = """
import type { components } from "./api.js";
import type { components as Open } from "./open.js";
type Schemas = components["schemas"];
declare const snapshot: Schemas["Snapshot"], event: Schemas["SessionEvent"], frame: Schemas["ServerFrame"];
// @ts-expect-error
snapshot.game === "story" && snapshot.view?.goals;
// @ts-expect-error
event.type === "table.paused" && event.data.path;
// @ts-expect-error
frame.type === "ack" && frame.snapshot;
// @ts-expect-error
const race: Schemas["NewSession"] = { game: "board", options: { encounter: "none" } };
// @ts-expect-error
const move: Schemas["ArgsByGame"]["board"]["move"] = { step: 1 };
const loose: Open["schemas"]["NewSession"] =
  { game: "combat", pace: "live", title: "", options: { encounter: "none" }, seats: [{ deck: "Rogue" }] };
"""


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    folder, http = tmp_path_factory.mktemp("typescript"), server.account().http
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    for form in ("open", "closed"):
        (folder / f"{form}.json").write_bytes(http.get(f"schema/?unions={form}").content)
    return folder


def run(folder, command, **variables):
    name, *arguments = command.split()
    quiet = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
    done = subprocess.run(
        [program(name, also=[ROOT / "node_modules/.bin"]), *arguments],
        cwd=folder,
        env={"PATH": os.environ["PATH"], **quiet, **variables},
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE,
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


def test_redocly_finds_no_broken_reference_or_example_in_either_form(folder):
    shutil.copy(ROOT / ".ci/redocly.yaml", folder)
    run(folder, "redocly lint --format stylish open.json closed.json")


def test_the_sample_compiles_strictly_with_no_cast_and_plays_a_move(folder, server):
    code = re.sub(r"//.*|\"[^\"\n]*\"|`[^`\n]*`", "", SAMPLE.read_text())
    assert not re.search(r"\b(as|any|unknown)\b|[\w)\]]!(?!=)", code) and "@ts-" not in SAMPLE.read_text()
    shutil.copy(SAMPLE, folder)
    (folder / "mistakes.mts").write_text(MISTAKES)
    run(folder, "openapi-typescript closed.json -o api.d.ts")
    run(folder, "openapi-typescript open.json -o open.d.ts")
    run(folder, "tsc --strict --module nodenext --target es2022 play.mts mistakes.mts")
    said = run(
        folder, f"node --experimental-websocket play.mjs {server.url}", WICKED_TOKEN=server.account().token
    )
    fight, race, moved = said.splitlines()
    assert (fight, race) == ("A fight in The Rat Cellar, as a Rogue.", "A race to 2, with a goal at -6,0.")
    assert re.fullmatch(r"Moved along -?\d,-?\d>-?\d,-?\d\.", moved)
