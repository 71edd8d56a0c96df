"""The released commit and the checkout, as two real servers."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import ROOT, Server

RELEASED = "b72abc2"


@contextmanager
def server_of(commit: str | None, log_level: str = "warning") -> Iterator[Server]:
    """With no commit, of the checkout."""
    with tempfile.TemporaryDirectory(prefix="wicked-benchmark-") as name:
        folder, source = Path(name), ROOT
        if commit:
            archive = subprocess.check_output(["git", "archive", "--prefix=released/", commit], cwd=ROOT)
            subprocess.run(["tar", "--extract", "--directory", folder], input=archive, check=True)
            source = folder / "released"
        variables = {"WICKED_SETTINGS": "config.settings", "WICKED_LOG_LEVEL": log_level}
        with Server(folder / "data", PYTHONPATH=source, **variables) as server:
            yield server
