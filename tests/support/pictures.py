"""Screenshots of a page at the size that it has."""

import os
from pathlib import Path


def picture(page, name):
    """Saves NAME.png in the folder WICKED_TEST_SHOTS, if that is set."""
    if folder := os.environ.get("WICKED_TEST_SHOTS"):
        # Hiding the caret would inject a style, which the site's policy forbids.
        page.screenshot(path=Path(folder) / f"{name}.png", caret="initial")
