"""The book as a page to read and print."""

from collections.abc import Generator
from datetime import UTC, tzinfo
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from campaigns.chronicle.services.book import contents
from campaigns.declarations.archive import declared
from campaigns.declarations.book import (
    Block,
    Break,
    Direction,
    Heading,
    Item,
    Items,
    Paragraph,
    Picture,
    Portrait,
    Portraits,
    Quotation,
    Roll,
    Scores,
    Speech,
)
from campaigns.kernel.direction import isolated
from campaigns.models import Campaign
from campaigns.pictures.portraits import Look, draw_portrait

BODY = "<!-- the book -->"


def _item(item: Item) -> str:
    if item.anchor:
        link = format_html('<a href="#{}"><bdi>{}</bdi></a>', item.anchor, item.term)
        if item.words:
            return format_html('<li class="dated">{} <span>{}</span></li>', link, item.words)
        return format_html('<li class="undated">{}</li>', link)
    term = format_html("<b><bdi>{}</bdi></b> ", item.term) if item.term else ""
    return format_html("<li>{}{}</li>", term, isolated(item.words) if term else item.words)


def _uploaded(url: str) -> str:
    return next(filter(None, (carry(url) for carry in declared("BOOK_PICTURES"))), "")


def _face(url: str) -> str:
    if look := Look.at(url):
        return mark_safe(draw_portrait(look))
    inside = _uploaded(url)
    return inside and format_html('<image href="{}" width="100" height="100"/>', inside)


def _caption(words: str) -> str:
    return format_html("<figcaption><bdi>{}</bdi></figcaption>", words) if words else ""


def _figure(portrait: Portrait, drawn: dict[str, str]) -> str:
    """A face is drawn where it first appears, and reused after that, so a saved book needs no site."""
    if (url := portrait.url) in drawn:
        picture = format_html('<use href="#{}"/>', drawn[url])
    elif face := _face(url):
        drawn[url] = f"portrait-{len(drawn)}"
        picture = format_html('<g id="{}">{}</g>', drawn[url], face)
    else:
        return ""
    figure = '<figure><svg viewBox="0 0 100 100" aria-hidden="true">{}</svg>{}</figure>'
    return format_html(figure, picture, _caption(portrait.name))


def written(block: Block, drawn: dict[str, str] | None = None) -> str:
    """`drawn` has the ids of the faces that are in the page already, and gains those of this block."""
    drawn = {} if drawn is None else drawn
    match block:
        case Portraits(portraits):
            figures = format_html_join("", "{}", ([_figure(each, drawn)] for each in portraits))
            return format_html('<div class="portraits">{}</div>', figures) if figures else ""
        case Picture(url, caption):
            plate = '<figure class="plate"><img src="{}" alt="">{}</figure>'
            return (inside := _uploaded(url)) and format_html(plate, inside, _caption(caption))
        case Heading(2, words, anchor, over):
            above = format_html("<small>{}</small> ", over) if over else ""
            return format_html('</section>\n<section id="{}"><h2>{}<bdi>{}</bdi></h2>', anchor, above, words)
        case Heading(level, words):
            return format_html("<h{0}><bdi>{1}</bdi></h{0}>", level, words)
        case Paragraph(words):
            return format_html('<p dir="auto">{}</p>', words)
        case Direction(words):
            return format_html('<p class="direction">{}</p>', words)
        case Speech(speaker, words, cue, struck):
            aside = format_html("<i>({})</i> ", cue) if cue else ""
            said = format_html("<s>{}</s>" if struck else "<bdi>{}</bdi>", words)
            return format_html('<p class="speech"><b><bdi>{}</bdi></b> {}{}</p>', speaker, aside, said)
        case Roll(waves):
            throws = (format_html_join(" ", "<b>{}</b>", ([face] for face in wave)) for wave in waves)
            faces = mark_safe(" then ".join(throws))
            return format_html('<p class="direction roll">The dice show {}</p>', faces)
        case Break():
            return "<hr>"
        case Quotation(words, source):
            foot = format_html("<footer><bdi>{}</bdi></footer>", source) if source else ""
            return format_html('<blockquote><p dir="auto">{}</p>{}</blockquote>', words, foot)
        case Items(items):
            return format_html("<ul>{}</ul>", format_html_join("", "{}", ([_item(each)] for each in items)))
        case Scores(heads, rows):
            head = format_html_join("", '<th scope="col">{}</th>', ([each] for each in heads))
            body = format_html_join("", f"<tr>{'<td>{}</td>' * len(heads)}</tr>", rows)
            return format_html("<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>", head, body)


def _carried(path: str) -> str:
    return mark_safe(Path(str(finders.find(path))).read_text(encoding="utf-8"))


def edition(campaign: Campaign, on_site: bool, zone: tzinfo = UTC) -> Generator[bytes, None, None]:
    """A downloaded copy has its style sheet and script inside it."""
    carried = (
        {} if on_site else {"sheet": _carried("archive/book.css"), "script": _carried("archive/book.js")}
    )
    page = render_to_string("archive/book.html", {"campaign": campaign, "on_site": on_site, **carried})
    opening, _, closing = page.partition(BODY)
    yield opening.encode()
    drawn: dict[str, str] = {}
    for block in contents.blocks(campaign, zone):
        yield f"{written(block, drawn)}\n".encode()
    yield closing.encode()
