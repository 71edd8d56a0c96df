"""The YAML at the top of a note. It is kept as text, and read one property at a time.

A template's marks, such as `{{date}}`, therefore spoil only the property that they are in.
"""

import re
from typing import Any, NamedTuple

import yaml

_FENCED = re.compile(r"\A---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_PROPERTY_START = re.compile(r"^(?=[^\s\]}-])", re.MULTILINE)
_NOTHING = ("", "null", "~")


class Property(NamedTuple):
    name: str
    text: str
    """Its lines, just as they were written."""

    def value(self) -> Any:
        """Text, or lists and dicts of text, so that `no` and `1.10` stay as they are. None if invalid."""
        try:
            (value,) = yaml.load(self.text, yaml.BaseLoader).values()
        except (yaml.YAMLError, RecursionError, AttributeError, ValueError, OverflowError):
            return None
        return value

    def words(self) -> list[str] | None:
        """For a plain value, or a list of them."""
        values = value if isinstance(value := self.value(), list) else [value]
        if not all(isinstance(each, str) for each in values):
            return None
        return [each for each in values if each not in _NOTHING]

    def shown(self) -> str:
        words = self.words()
        return self.text.partition(":")[2].strip() if words is None else ", ".join(words)


def split_note(text: str) -> tuple[str, str]:
    """Its front matter and its body."""
    return (found[1], text[found.end() :]) if (found := _FENCED.match(text)) else ("", text)


def join_note(front_matter: str, properties: dict[str, Any], body: str) -> str:
    added = yaml.safe_dump(properties, allow_unicode=True, sort_keys=False, width=10_000)
    return f"---\n{front_matter}{added}---\n{body}"


def properties_of(front_matter: str) -> list[Property]:
    """Joined again, their texts are the whole front matter."""
    texts = filter(None, _PROPERTY_START.split(front_matter))
    return [Property(text.partition(":")[0].strip().strip("\"'"), text) for text in texts]
