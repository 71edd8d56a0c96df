"""The list of scripts that ESLint and the type checker leave alone."""

import hashlib

from tests.support.server import ROOT

EXEMPT = (ROOT / ".ci/exempt-scripts.txt").read_text().splitlines()

# The SHA-256 of the names of the first release's own scripts. It never changes.
RELEASED = "30f258c0051346e32adaf40fa4b4303ff1d990aa4011927a4b66f4f961b19bfe"
# A script that is deleted, or brought up to the checks, moves from the list to here.
NO_LONGER_EXEMPT = ["characters/static/characters/table/ring.js"]


def test_every_exempt_script_exists():
    assert [name for name in EXEMPT if not (ROOT / name).is_file()] == []


def test_no_script_of_ours_joins_the_list():
    ours = [name for name in EXEMPT if not name.startswith("campaigns/static/campaigns/vendor/")]
    names = "\n".join(sorted(ours + NO_LONGER_EXEMPT))
    assert hashlib.sha256(names.encode()).hexdigest() == RELEASED, "A new script must pass the checks."
