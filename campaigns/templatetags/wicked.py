"""The design system's tags. They are built in, so no template needs to load them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join
from django.utils.module_loading import import_string

from campaigns import access, slots
from campaigns.kernel.names import first_letter
from campaigns.play.game_cards import game_card
from campaigns.web import navigation

register = template.Library()

SEAT_LOOKS = 8
MARKS = {
    "designer": ("accent", "Designer’s rule"),
    "ruling": ("info", "Ruling"),
    "ours": ("good", "Ours"),
}
TIME_FORMATS = {"date": "j M Y", "time": "H:i T"}


register.filter(game_card)


def _symbol(name: str, classes: str) -> str:
    sprite = static("campaigns/img/icons.svg")
    return format_html('<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', classes, sprite, name)


@register.simple_tag
def icon(name: str) -> str:
    return _symbol(name, "icon")


@register.simple_tag
def seat_mark(seat: int) -> str:
    """A seat's shape, in its colour."""
    look = f"seat-{seat % SEAT_LOOKS}"
    return _symbol(look, f"seat-mark {look}")


@register.simple_tag
def initial(name: object) -> str:
    """A person's emblem away from a table. It has no colour, since theirs depends on where they sit."""
    if getattr(name, "is_bot", False):
        return format_html('<span class="initial" role="img" aria-label="A bot:">{}</span>', icon("bot"))
    letter = first_letter(str(name))
    return format_html('<span class="initial" data-letter="{}" aria-hidden="true"></span>', letter)


@register.simple_tag
def portrait(url: str | None) -> str:
    """A name always stands beside it, so a screen reader is told nothing."""
    image = '<img class="portrait" src="{}" alt="" width="32" height="32" loading="lazy">'
    return format_html(image, url) if url else ""


@register.filter
def entry(mapping: Mapping[Any, Any], key: Any) -> Any:
    """A dictionary's value for a key that is in a variable."""
    return mapping.get(key)


@register.simple_tag
def mark(origin: str) -> str:
    """Whose rule this is: `designer`, `ruling` or `ours`."""
    return format_html('<span class="badge {}">{}</span>', *MARKS[origin])


@register.simple_tag
def when(moment: datetime | None, style: str = "full") -> str:
    """A moment that the browser rewrites in the reader's zone: `full`, `date`, `time` or `relative`."""
    if not moment:
        return ""
    words = dateformat.format(timezone.localtime(moment), TIME_FORMATS.get(style, "j M Y, H:i T"))
    return format_html('<time datetime="{}" data-style="{}">{}</time>', moment.isoformat(), style, words)


@register.inclusion_tag("parts/copy.html")
def copyable(value: str, label: str) -> dict[str, str]:
    return {"value": value, "label": label}


def _place(context: template.Context) -> tuple[str, str | None]:
    return getattr(context.get("request"), "path", ""), context.get("tab")


@register.simple_tag
def anchors(shown: list[navigation.ShownLink]) -> str:
    return format_html_join(
        "\n",
        '<a href="{}"{}>{}{}</a>',
        (
            (
                link.url,
                " aria-current=page" if link.current else "",
                link.icon and icon(link.icon),
                link.title,
            )
            for link in shown
        ),
    )


@register.simple_tag(takes_context=True)
def links(context: template.Context, slot: str) -> str:
    """A slot's links. The open one is named by `tab` in the context, or is the nearest above this page."""
    shown = navigation.shown_links(slots.declared(slot), None)
    navigation.mark_current(shown, *_place(context))
    return anchors(shown)


@register.simple_tag(takes_context=True)
def campaign_navigation(context: template.Context, member: Any) -> navigation.CampaignNavigation:
    return navigation.campaign_navigation(member, *_place(context))


@register.simple_tag(takes_context=True)
def panels(context: template.Context, slot: str, viewer: Any, aside: bool = False) -> str:
    drawn = []
    for panel in slots.declared(slot):
        if panel.aside != aside:
            continue
        own = import_string(panel.context)(viewer) if panel.context else {}
        if own is not None:
            drawn.append((render_to_string(panel.template, {**context.flatten(), **own}),))  # type: ignore[dict-item]
    return format_html_join("\n", "{}", drawn)


register.filter("may_change", access.may_change)
