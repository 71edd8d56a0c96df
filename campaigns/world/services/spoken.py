"""Lines of play and chat, with the names in them made into links for one reader."""

from collections.abc import Iterable, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from msgspec import Struct

from campaigns.models import Member
from campaigns.world.services.names import find_names

LINK = '<a class="page-link" href="/pages/{}/">{}</a>'


class TextPart(Struct):
    text: str
    page: int | None


class NamedText(Struct):
    """Joined, its parts are the text. Those with a `page` are names of it."""

    parts: list[TextPart]


def split_at_names(member: Member, texts: Sequence[str]) -> list[NamedText]:
    named = []
    for text, found in zip(texts, find_names(member, texts), strict=True):
        parts: list[TextPart] = []
        done = 0
        for name in found:
            parts += (
                TextPart(text[done : name.start], None),
                TextPart(text[name.start : name.end], name.page.pk),
            )
            done = name.end
        named.append(NamedText([each for each in (*parts, TextPart(text[done:], None)) if each.text]))
    return named


def linked(member: Member, texts: Iterable[str]) -> dict[str, SafeString]:
    """Each text as HTML."""
    different = list(set(texts))
    return {
        text: format_html_join("", "{}", ((_drawn(part),) for part in named.parts))
        for text, named in zip(different, split_at_names(member, different), strict=True)
    }


def _drawn(part: TextPart) -> str:
    return format_html(LINK, part.page, part.text) if part.page else part.text
