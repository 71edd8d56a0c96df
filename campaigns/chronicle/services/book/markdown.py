"""The book in CommonMark, with GitHub's tables and strikethrough."""

import re
from collections.abc import Generator
from datetime import UTC, tzinfo

from campaigns.chronicle.services.book import contents
from campaigns.declarations.book import (
    Block,
    Break,
    Direction,
    Heading,
    Item,
    Items,
    Paragraph,
    Picture,
    Portraits,
    Quotation,
    Roll,
    Scores,
    Speech,
)
from campaigns.models import Campaign

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|:(?=//)|(?<=www)\.|(?<=\w)@", re.IGNORECASE)
_OPENS_A_BLOCK = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=:]))")


def _inline(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


def _lines(words: str, margin: str = "") -> str:
    """A player's line breaks stay, and no line can begin a list, a rule or a block of code."""
    lines = (_OPENS_A_BLOCK.sub(r"\1\\", _inline(line)) for line in words.splitlines() if line.strip())
    return f"  \n{margin}".join(lines)


def _marked(mark: str, words: str) -> str:
    return f"{mark}{escaped}{mark}" if (escaped := _inline(words)) else ""


def _item(item: Item) -> str:
    term = f"[{_inline(item.term)}](#{item.anchor})" if item.anchor else _marked("**", item.term)
    return "- " + " · ".join(filter(None, [term, _lines(item.words, "  ")]))


def written(block: Block) -> str:
    match block:
        case Portraits() | Picture():
            # Most readers of Markdown refuse a picture inside the file, and a link would need the site.
            return ""
        case Heading(level, words, anchor, over):
            target = f'<a id="{anchor}"></a>\n\n' if anchor else ""
            return f"{target}{'#' * level} {_inline(f'{over}: {words}' if over else words)}"
        case Paragraph(words):
            return _lines(words)
        case Direction(words):
            return _marked("*", words)
        case Speech(speaker, words, cue, struck):
            said = _marked("~~", words) if struck else _lines(words)
            return (
                " ".join(filter(None, [_marked("**", speaker), cue and _marked("*", f"({cue})")]))
                + f": {said}"
            )
        case Roll():
            return _marked("*", block.words)
        case Break():
            return "* * *"
        case Quotation(words, source):
            return f"> {_lines(words, '> ')}" + (f"\n>\n> — {_inline(source)}" if source else "")
        case Items(items):
            return "\n".join(map(_item, items))
        case Scores(heads, rows):
            head, *body = (f"| {' | '.join(map(_inline, row))} |" for row in (heads, *rows))
            return "\n".join([head, "| --- " * (len(heads) - 1) + "| ---: |", *body])


def edition(campaign: Campaign, zone: tzinfo = UTC) -> Generator[bytes, None, None]:
    for block in contents.blocks(campaign, zone):
        if text := written(block):
            yield f"{text}\n\n".encode()
