"""The file's prose and examples. They name particular games, so they are kept in `config`."""

import json
import tomllib
from functools import cache
from typing import Any

from django.conf import settings


@cache
def reference(name: str) -> Any:
    text = (settings.WICKED_API_REFERENCE / name).read_text(encoding="utf-8")
    if name.endswith(".toml"):
        return tomllib.loads(text)
    return json.loads(text) if name.endswith(".json") else text


def error_codes() -> dict[int, dict[str, str]]:
    """For each status, what its codes mean."""
    return {int(status): codes for status, codes in reference("codes.toml").items()}


def tag_for(module: str) -> str | None:
    """The tag that names the module, or the nearest package round it."""
    claims = [
        (len(prefix), tag["name"])
        for tag in reference("operations.toml")["tags"]
        for prefix in tag["modules"]
        if f"{module}.".startswith(f"{prefix}.")
    ]
    return max(claims)[1] if claims else None
