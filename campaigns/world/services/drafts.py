"""A change to a page, checked and parsed before any lock is taken."""

from collections.abc import Container, Sequence
from typing import Any, TypedDict, Unpack

from campaigns.kernel.fields import check_text
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import clean, one_line
from campaigns.kernel.refusal import Malformed
from campaigns.world.models import Image, Page, PageKind
from campaigns.world.models.pages import (
    LONGEST_BODY,
    LONGEST_FRONT_MATTER,
    LONGEST_PATH,
    LONGEST_TITLE,
    MOST_ALIASES,
)
from campaigns.world.services.markdown.outline import outline_of


class Fields(TypedDict, total=False):
    title: str
    kind: str
    aliases: Sequence[str]
    body: str
    secret: bool
    picture: Image | None
    path: str
    front_matter: str
    imported: str


def checked_name(name: str, what: str = "Title") -> str:
    if not name_key(name := one_line(check_text("title", name, LONGEST_TITLE, what))):
        raise Malformed(f"“{what}” is blank. Write something first.", "blank")
    return name


def checked_aliases(aliases: Sequence[str]) -> list[str]:
    if len(aliases) > MOST_ALIASES:
        raise Malformed(f"A page may have {MOST_ALIASES} aliases at most.", "too_long")
    distinct: dict[str, str] = {}
    for alias in filter(name_key, aliases):
        distinct.setdefault(name_key(alias), checked_name(alias, "Alias"))
    return list(distinct.values())


def checked_text(text: str, longest: int = LONGEST_BODY, what: str = "The page") -> str:
    # Markdown gives a meaning to the spaces that `clean` would take off the ends.
    if len(text := clean(f".{text}.")[1:-1]) > longest:
        raise Malformed(f"{what} has {len(text):,} characters; the limit is {longest:,}.", "too_long")
    return text


class Draft:
    """Only the fields that are given change. Without a page, it makes one."""

    def __init__(self, page: Page | None, **fields: Unpack[Fields]) -> None:
        if page is None or "title" in fields:
            fields["title"] = checked_name(fields.get("title", ""))
        if fields.get("kind", PageKind.NOTE) not in PageKind.values:
            raise Malformed(f"The kinds of page are {', '.join(PageKind.values)}.")
        if "aliases" in fields:
            fields["aliases"] = checked_aliases(fields["aliases"])
        if "path" in fields:
            fields["path"] = checked_text(fields["path"], LONGEST_PATH, "The path")
        if "front_matter" in fields:
            fields["front_matter"] = checked_text(
                fields["front_matter"], LONGEST_FRONT_MATTER, "The front matter"
            )
        if "body" in fields:
            fields["body"] = checked_text(fields["body"])
        self.page = page
        self.fields: dict[str, Any] = dict(fields)
        self.body = fields.get("body", page.body if page else "")
        self.outline = outline_of(self.body)
        self.came_with: Container[Image] | None = None
        """For a note of a vault, the pictures in the same zip."""
