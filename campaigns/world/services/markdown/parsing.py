"""Turns a body into tokens, within a bound on the work."""

import re
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from campaigns.world.services.markdown.raw_html import raw_html_plugin
from campaigns.world.services.markdown.syntax import obsidian_plugin

_COMMENT = re.compile("%%.*?%%", re.DOTALL)


class TooTangled(Exception):
    pass


@dataclass
class Budget:
    """Steps of the parser. It counts no seconds, so that a page reads the same on a busy server."""

    left: int = 100_000

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooTangled


def _count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # A short row of a wide table makes hundreds of tokens.
    made, state.env["made"] = len(state.tokens) - state.env.get("made", 0), len(state.tokens)
    state.env["budget"].spend(1 + made // 2)
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    # Looking ahead for the end of a link's label is the dearest step.
    state.env["budget"].spend(2 if silent else 1)
    return False


def _counting_plugin(md: MarkdownIt) -> None:
    within: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    md.block.ruler.before("table", "count", _count_block, within)
    md.inline.ruler.before("text", "count", _count_inline)


MARKDOWN = (
    MarkdownIt("commonmark", {"breaks": True, "tasklists": True})
    .enable(["table", "strikethrough"])
    .use(gfm_autolink_plugin)
    .use(obsidian_plugin)
    .use(raw_html_plugin)
    .use(_counting_plugin)
)


def parse(body: str, budget: Budget | None = None) -> list[Token]:
    """A body that would overspend is one `plain` token, so that its words can still be read."""
    budget = budget or Budget()
    try:
        tokens = MARKDOWN.parse(body, {"budget": budget})
        # An address is defined once, and may be written out at each of thousands of links.
        attributes = (each.attrs.values() for token in tokens for each in token.children or ())
        budget.spend(sum(len(str(value)) for values in attributes for value in values) // 20)
    except TooTangled:
        return [Token("plain", "pre", 0, content=_COMMENT.sub("", body))]
    return tokens
