"""Settings for tests that run inside pytest's own process. The operator's variables never reach them."""

import os
import tempfile

for name in [*os.environ]:
    if name in ("DATABASE_URL", "REDIS_URL") or (name.startswith("WICKED_") and "_TEST_" not in name):
        del os.environ[name]
os.environ["WICKED_DATA_DIR"] = (_data := tempfile.TemporaryDirectory(prefix="wicked-tests-")).name

from tests.support.server_settings import *  # noqa: E402, F403
