"""The one way from a body to HTML, for one member."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import urlencode

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from campaigns.kernel.names import name_key
from campaigns.models import Member
from campaigns.world.models import Image, Page
from campaigns.world.models.pages import LONGEST_BODY, LONGEST_TITLE
from campaigns.world.services.drafts import checked_text
from campaigns.world.services.images import find_images, match
from campaigns.world.services.links import Directory, written_at
from campaigns.world.services.markdown.outline import targets_in, words_of
from campaigns.world.services.markdown.parsing import MARKDOWN, Budget, parse
from campaigns.world.services.markdown.raw_html import ANCHOR, sanitised
from campaigns.world.services.markdown.syntax import Target, text

MOST_EMBEDS = 10
"""Of other pages, in one page. Any more are links, as are those within an embedded page."""
TOO_TANGLED = (
    '<div class="callout" data-callout="warning"><p>This has too much markup to lay out, so it is shown as '
    'it was written. Splitting it into pages will help.</p></div><pre class="plain" dir="auto">{}</pre>'
)
_WIDTH = re.compile(r"([0-9]{1,4})(?:x[0-9]{1,4})?")
_OWN_DIRECTION = {
    "paragraph_open",
    "heading_open",
    "bullet_list_open",
    "ordered_list_open",
    "td_open",
    "th_open",
}


def render_page(member: Member, page: Page) -> SafeString:
    return _render(member, page.body, page, saved=True)


def preview(member: Member, body: str, page: Page | None = None) -> SafeString:
    """As it would read if the member saved it, on this page or a new one."""
    return _render(member, checked_text(body), page, saved=False)


def _render(member: Member, body: str, page: Page | None, saved: bool) -> SafeString:
    reading = Reading(member)
    html = Body(reading, parse(body, reading.budget), page, saved).html()
    # An embedded page splits its paragraph, and either half may be empty.
    return mark_safe(re.sub(r'<p(?: dir="auto")?></p>', "", sanitised(html, reading.pictures)))


def anchor(heading: str) -> str:
    return ANCHOR + "-".join(re.split(r"[\s!-/:-@\[-`{-~]+", name_key(heading[:LONGEST_TITLE]))).strip("-")


def _markup(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def _section(tokens: Sequence[Token], heading: str) -> Sequence[Token]:
    """From that heading to the next that is no deeper. Without such a heading, it is everything."""
    headings = [at for at, each in enumerate(tokens) if each.type == "heading_open" and each.level == 0]
    start = next((at for at in headings if anchor(words_of(tokens[at + 1])) == anchor(heading)), None)
    if start is None:
        return tokens
    return tokens[
        start : next((at for at in headings if at > start and tokens[at].tag <= tokens[start].tag), None)
    ]


def _without_title(tokens: Sequence[Token], title: str) -> Sequence[Token]:
    """Many notes open with their own name as a heading, and it is already shown above them."""
    repeats = tokens and tokens[0].tag == "h1" and name_key(tokens[1].content) == name_key(title)
    return tokens[3:] if repeats else tokens


class Reading:
    """What a page shares with those that it embeds, so that together they stay within bounds."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self.budget = Budget()
        self.pictures: set[str] = set()
        self.embeds_left, self.characters_left = MOST_EMBEDS, LONGEST_BODY


class Body:
    def __init__(
        self,
        reading: Reading,
        tokens: Sequence[Token],
        page: Page | None,
        saved: bool,
        embedded: bool = False,
    ) -> None:
        tokens = _without_title(tokens, page.title) if page else tokens
        self.reading, self.tokens, self.page, self.embedded = reading, tokens, page, embedded
        targets = targets_in(tokens)
        names, files = ([each.name for each in targets if each.is_file is wanted] for wanted in (False, True))
        directory, written = Directory(reading.member, names), written_at(page) if page and names else {}
        self.pages = {name: directory.find(name, page, written.get(name)) for name in names}
        had = list(page.embeds.order_by("-created_at")) if page and files else []
        found = (
            {name: match(name, had) for name in files} if saved else find_images(reading.member, files, had)
        )
        self.images = {name: image for name, image in found.items() if image}
        self.anchors = Counter[str]()

    def html(self) -> str:
        return str(MARKDOWN.renderer.render(list(self._blocks()), MARKDOWN.options, {}))

    def _blocks(self) -> Iterator[Token]:
        for at, token in enumerate(self.tokens):
            if token.type in _OWN_DIRECTION:
                token.attrSet("dir", "auto")
            if style := token.attrs.pop("style", None):
                token.attrSet("align", str(style).removeprefix("text-align:"))
            match token.type:
                case "inline":
                    token.children = list(self._inline(token.children or ()))
                case "plain":
                    token = _markup(format_html(TOO_TANGLED, token.content))
                case "heading_open" | "heading_close":
                    # The page's title is the only heading of the first level.
                    token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
                    if token.nesting > 0 and not self.embedded:
                        self.anchors[name := anchor(words_of(self.tokens[at + 1]))] += 1
                        token.attrSet(
                            "id", name if self.anchors[name] == 1 else f"{name}--{self.anchors[name]}"
                        )
                case "list_item_open" if "checked" in token.meta:
                    token.attrSet("class", "task done" if token.meta.pop("checked") else "task")
                case "table_open":
                    yield _markup('<div class="table-scroll">')
            yield token
            if token.type == "table_close":
                yield _markup("</div>")

    def _inline(self, children: Iterable[Token]) -> Iterator[Token]:
        linked = False
        for token in children:
            if token.type in ("link_open", "link_close"):
                linked = token.nesting > 0
            if token.type == "link_open" and token.meta:
                token.attrs = dict(self._link(token.meta["target"]))
            elif token.type == "embed":
                token = self._embed(token.meta["target"], token.content, linked)
            elif token.type == "remote_picture":
                link = format_html(
                    '<a class="remote-picture" href="{}">{}</a>', token.attrs["href"], token.content
                )
                token = text(token.content) if linked else _markup(link)
            yield token

    def _link(self, target: Target) -> dict[str, str]:
        """Its attributes. A link with none is drawn as text."""
        fragment = f"#{anchor(target.heading)}" if target.heading and target.heading[0] != "^" else ""
        if target.is_file:
            return {"href": image.url} if (image := self.images.get(target.name)) else {}
        if not target.name:
            return {"href": (self.page.get_absolute_url() if self.page and self.embedded else "") + fragment}
        if page := self.pages.get(target.name):
            return {
                "class": "page-link",
                "data-page": str(page.pk),
                "href": page.get_absolute_url() + fragment,
            }
        if target.name not in self.pages:
            return {}
        query = urlencode({"title": target.name.rpartition("/")[2][:LONGEST_TITLE]})
        href = f"/campaigns/{self.reading.member.campaign_id}/world/new/?{query}"
        return {"class": "page-link missing", "href": href, "title": "There is no such page yet"}

    def _embed(self, target: Target, shown: str, linked: bool) -> Token:
        if image := self.images.get(target.name):
            return _markup(self._picture(image, shown))
        if target.is_file or linked:
            return text(str(target))
        link = Token("link_open", "a", 1, attrs=dict(self._link(target)))
        label = [link, text(shown or str(target)), Token("link_close", "a", -1)]
        title = MARKDOWN.renderer.render([Token("inline", "", 0, children=label)], MARKDOWN.options, {})
        reading, page = self.reading, self.pages.get(target.name)
        if page is None or page == self.page or self.embedded or reading.embeds_left == 0:
            return _markup(title)
        reading.embeds_left -= 1
        reading.characters_left -= len(page.body)
        if reading.characters_left < 0:
            return _markup(title)
        tokens = parse(page.body, reading.budget)
        inner = Body(
            reading, _section(tokens, target.heading) if target.heading else tokens, page, True, True
        )
        return _markup(f'<div class="embed"><p class="embed-title">{title}</p>{inner.html()}</div>')

    def _picture(self, image: Image, shown: str) -> str:
        """After the name come any of a caption, a width in pixels and the word “banner”, between bars."""
        parts = [each.strip() for each in shown.split("|")]
        widths = [int(found[1]) for each in parts if (found := _WIDTH.fullmatch(each))]
        captions = [each for each in parts if each and each != "banner" and not _WIDTH.fullmatch(each)]
        width = widths[0] if widths else image.width
        self.reading.pictures.add(image.medium_url)
        return format_html(
            '<img class="page-picture{}" src="{}" alt="{}" width="{}" height="{}" loading="lazy">',
            " banner" if "banner" in parts else "",
            image.medium_url,
            captions[0] if captions else image.name.rpartition("/")[2],
            width,
            round(width * image.height / max(image.width, 1)),
        )
