"""What a body says and names, without its markup."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from campaigns.kernel.prose import clean
from campaigns.kernel.search_terms import search_terms
from campaigns.world.services.markdown.parsing import parse
from campaigns.world.services.markdown.raw_html import FORMATTING
from campaigns.world.services.markdown.syntax import Target

MOST_TARGETS = 3_000
"""Different ones in a body. Any more are drawn as text."""
VERBATIM = ("fence", "code_block", "plain")


class Outline(NamedTuple):
    words: str
    prose: str
    """Its plain paragraphs alone, since a heading often repeats the title and a callout may be folded."""
    terms: str
    """For search. They include the names of the pages that it links to, whatever the links show."""
    pages: list[str]
    files: list[str]


def targets_in(tokens: Iterable[Token]) -> list[Target]:
    """Each page and file once, without headings."""
    found = (each.meta.get("target") for token in tokens for each in token.children or ())
    return list(dict.fromkeys(Target(each.name) for each in found if each and each.name))[:MOST_TARGETS]


def words_of(token: Token) -> str:
    if token.type in VERBATIM:
        return token.content.strip()
    return "".join(_pieces(token.children or ())).strip()


def _pieces(children: Iterable[Token]) -> Iterator[str]:
    for each in children:
        if each.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif each.type == "embed":
            yield "" if each.meta["target"].is_file else str(each.meta["target"])
        elif each.type == "html_inline":
            yield "" if each.tag in FORMATTING else " "
        else:
            yield each.content


def outline_of(body: str) -> Outline:
    tokens = parse(body) if body else []
    # An address is shown decoded, so `%00` in one would bring back what no database can hold.
    words, targets = clean("\n".join(filter(None, map(words_of, tokens)))), targets_in(tokens)
    pages = [each.name for each in targets if not each.is_file]
    files = [each.name for each in targets if each.is_file]
    paragraphs = (each for tag, each in pairwise(tokens) if tag.type == "paragraph_open" and tag.level == 0)
    prose = clean("\n".join(map(words_of, paragraphs))).strip()
    return Outline(words, prose, search_terms("\n".join([*pages, words])), pages, files)
