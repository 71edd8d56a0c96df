"""The plug-ins for `[[links]]`, `![[embeds]]`, callouts, `==highlights==` and `%%comments%%`.

Each way of naming a page or a picture ends as a `link_open` or an `embed` token with a `Target`.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line

_WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n|]{1,600})(?:\|([^\[\]\n]{0,600}))?\]\]")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]{1,600})(?<=\S)==")
_CALLOUT = re.compile(r"\[!([\w-]{1,40})(?:\|[^\]\n]*)?\]([+-]?)[ \t]*(.*)\n?")
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_NO_PAGE = re.compile(f"{_ELSEWHERE.pattern}|/")
_FILE = re.compile(r"\.(a?png|jpe?g|gif|webp|avif|bmp|tiff?|svg|pdf|mp[34]|wav|ogg|webm|canvas)$", re.I)


class Target(NamedTuple):
    name: str
    """As written, with any folders. It is empty in a link to a heading of the same page."""
    heading: str = ""

    @classmethod
    def read(cls, written: str) -> "Target":
        name, *headings = one_line(written).removesuffix("\\").split("#")
        return cls(name.strip().removesuffix(".md"), headings[-1].strip() if headings else "")

    @property
    def is_file(self) -> bool:
        return self.name.startswith("/") or bool(_FILE.search(self.name))

    def __str__(self) -> str:
        heading = "" if self.heading.startswith("^") else self.heading
        return " › ".join(filter(None, [self.name, heading]))


def text(words: str) -> Token:
    return Token("text", "", 0, content=words)


def picture(address: str, caption: str) -> Token:
    """One from elsewhere is never loaded, since that would tell its host who reads the page."""
    if address.startswith("data:"):
        return text(caption)
    if _ELSEWHERE.match(address):
        return Token("remote_picture", "", 0, attrs={"href": address}, content=caption or address)
    return Token("embed", "", 0, content=caption, meta={"target": Target.read(unquote(address))})


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not found or not any(target := Target.read(found[2])):
        return False
    shown = (found[3] or "").strip()
    if not silent and found[1]:
        token = state.push("embed", "", 0)
        token.content, token.meta = shown, {"target": target}
    elif not silent:
        state.push("link_open", "a", 1).meta = {"target": target}
        state.push("text", "", 0).content = shown or str(target)
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    end = state.posMax
    state.pos, state.posMax = found.span(1)
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), end
    return True


def _footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It stays as text. Taken for the definition of a link, `[^1]: Ibid.` would vanish."""
    is_footnote = state.src.startswith("[^", state.bMarks[start] + state.tShift[start])
    return is_footnote and paragraph(state, start, end, silent)


def _comment_mark(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("%%", state.pos, state.posMax):
        return False
    if not silent:
        state.push("comment_mark", "", 0)
    state.pos += 2
    return True


def _drop_comments(state: StateCore) -> None:
    """A comment may begin in one block and end in another. A last mark with no partner is text."""
    marks = [each for token in state.tokens for each in token.children or () if each.type == "comment_mark"]
    if len(marks) % 2:
        marks[-1].type, marks[-1].content = "text", "%%"
    if len(marks) < 2:
        return
    kept: list[Token] = []
    inside = False
    for token in state.tokens:
        if token.type == "inline":
            children, token.children = token.children or [], []
            for child in children:
                if child.type == "comment_mark":
                    inside = not inside
                elif not inside:
                    token.children.append(child)
            if token.children:
                kept.append(token)
        elif token.nesting < 0 and kept[-1].nesting > 0 and (inside or token.tag not in ("td", "th")):
            kept.pop()
        elif token.nesting or not inside:
            kept.append(token)
    state.tokens = kept


def _callouts(state: StateCore) -> None:
    """A quotation that begins `[!kind] Title`. With `-` or `+` after the bracket, it folds."""
    done: list[Token] = []
    quotes: list[Token] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif (
            token.type == "inline"
            and quotes
            and done[-2] is quotes[-1]
            and done[-1].type == "paragraph_open"
            and (found := _CALLOUT.match(token.content))
        ):
            kind, fold, title = found.groups()
            box, tag = quotes[-1], "summary" if fold else "p"
            box.tag = "details" if fold else "div"
            box.attrs = {"class": "callout", "data-callout": name_key(kind)}
            if fold == "+":
                box.attrSet("open", "")
            done[-1:-1] = [
                Token("callout_title_open", tag, 1, attrs={"class": "callout-title"}),
                Token("inline", "", 0, content=title or kind.capitalize(), children=[]),
                Token("callout_title_close", tag, -1),
            ]
            token.content = token.content[found.end() :]
        done.append(token)
    state.tokens = done


def _local_addresses(state: StateCore) -> None:
    """`[shown](Note.md)` and `![caption](map.png)` mean what their forms in double brackets do."""
    for children in (token.children for token in state.tokens if token.children):
        for place, child in enumerate(children):
            if child.type == "image":
                children[place] = picture(str(child.attrs["src"]), child.content)
            elif (address := str(child.attrs.get("href", "/"))) and not _NO_PAGE.match(address):
                child.meta = {"target": Target.read(unquote(address))}


def obsidian_plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("reference", "footnote", _footnote)
    md.inline.ruler.before("link", "wikilink", _wikilink)
    md.inline.ruler.push("highlight", _highlight)
    md.inline.ruler.push("comment_mark", _comment_mark)
    md.core.ruler.after("block", "callouts", _callouts)
    md.core.ruler.push("comments", _drop_comments)
    md.core.ruler.push("local_addresses", _local_addresses)
