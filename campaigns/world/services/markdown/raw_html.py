"""HTML in a body. The plug-in shows as text the tags that will not be drawn, and nh3 has the last word."""

import re
from collections.abc import Collection
from html import unescape

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaigns.kernel.names import name_key
from campaigns.world.services.markdown.syntax import picture, text

FORMATTING = {"a", "b", "code", "em", "i", "s", "small", "strong", "u"}
"""Left open, one of these is opened again in every later block."""
HEADINGS = {"h2", "h3", "h4", "h5", "h6"}
TAGS = {
    *FORMATTING,
    *HEADINGS,
    *("abbr", "blockquote", "br", "caption", "cite", "dd", "del", "details", "div", "dl", "dt", "figcaption"),
    *("figure", "hr", "img", "ins", "kbd", "li", "mark", "ol", "p", "pre", "q", "rp", "rt", "ruby", "span"),
    *("sub", "summary", "sup", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"),
}
UNWRAPPED = {"big", "center", "col", "colgroup", "font", "h1", "section", "strike", "tt"}
"""These only style what they hold, so nothing is lost with them."""
ATTRIBUTES = {
    "*": {"dir"},
    "a": {"href", "title", "data-page"},
    "abbr": {"title"},
    "details": {"open", "data-callout"},
    "div": {"data-callout"},
    "img": {"src", "alt", "width", "height", "loading"},
    "ol": {"start"},
    **{cell: {"colspan", "rowspan", "align"} for cell in ("td", "th")},
    **{heading: {"id"} for heading in HEADINGS},
}
CLASSES = {
    "a": {"page-link", "missing", "remote-picture"},
    "details": {"callout"},
    "div": {"callout", "embed", "table-scroll"},
    "img": {"page-picture", "banner"},
    "li": {"task", "done"},
    "p": {"callout-title", "embed-title"},
    "pre": {"plain"},
    "summary": {"callout-title"},
}
ANCHOR = "h-"
"""The prefix of a heading's id, which keeps it apart from the ids of the page round it."""
MOST_NESTING_WORK = 10_000_000

_NAME = re.compile(r"</?([A-Za-z0-9-]+)")
_SOURCE, _CAPTION = (re.compile(rf"""\s{name}\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""") for name in ("src", "alt"))


def _blocks_as_inline(state: StateCore) -> None:
    """So that each tag is a token of its own, and links and comments work between the tags."""
    for token in state.tokens:
        if token.type == "html_block":
            token.type, token.children, token.meta = "inline", [], {"html": True}


def _sort_tags(state: StateCore) -> None:
    opened: list[Token] = []
    work = count = 0
    for token in state.tokens:
        count += 1 + len(children := token.children or [])
        for place, child in enumerate(children):
            if child.type == "softbreak" and token.meta.get("html"):
                children[place] = text("\n")
            elif child.type == "html_inline":
                children[place] = child = _sorted(child)
                if child.type == "html_inline" and child.content[1] != "/" and child.tag not in ("br", "hr"):
                    opened.append(child)
                    work += 10 * len(child.content) if child.tag in FORMATTING else 1
    # An HTML parser's work, and its output, can grow with the open tags times all that follows them.
    if work * count > MOST_NESTING_WORK:
        for child in opened:
            child.content = " " if child.tag not in FORMATTING else ""


def _sorted(tag: Token) -> Token:
    named = _NAME.match(tag.content)
    tag.tag = name_key(named[1]) if named else ""
    if tag.tag == "img":
        source, caption = (each.search(tag.content) for each in (_SOURCE, _CAPTION))
        return picture(_value(source), _value(caption)) if _value(source) else text("")
    if tag.tag in UNWRAPPED or tag.content.startswith("<!--"):
        return text("")
    return tag if tag.tag in TAGS else text(tag.content)


def _value(attribute: re.Match[str] | None) -> str:
    return unescape(attribute[1].strip("\"'")) if attribute else ""


def raw_html_plugin(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "html_blocks", _blocks_as_inline)
    md.core.ruler.push("html_tags", _sort_tags)


def sanitised(html: str, pictures: Collection[str]) -> str:
    """`pictures` are the only addresses that it may load."""

    def vetted(tag: str, attribute: str, value: str) -> str | None:
        if (attribute == "src" and value not in pictures) or (attribute == "id" and value[:2] != ANCHOR):
            return None
        return value

    return nh3.clean(
        html,
        tags=TAGS,
        attributes=ATTRIBUTES,
        allowed_classes=CLASSES,
        attribute_filter=vetted,
        url_schemes={"http", "https", "mailto"},
    )
