"""The pieces that the story's offers are built from."""

from collections.abc import Iterable

from campaigns.kernel import Fields, Offer, Option, Words, limits, who
from characters.rules.view import StoryView, StoryWait

DRAWBACK_LENGTH = 200


def awaited(wait: StoryWait, label: str, fields: Fields, *, help: str, rule: str) -> Offer:
    return Offer(
        seat=wait.seat,
        type=wait.type,
        subject=wait.subject,
        label=label,
        awaited=True,
        fields=fields,
        help=help,
        rule=rule,
    )


def optional(
    seat: int, type: str, label: str, fields: Fields | None = None, *, subject: str = "", help: str, rule: str
) -> Offer:
    return Offer(
        seat=seat,
        type=type,
        subject=subject,
        label=label,
        awaited=False,
        fields=fields or {},
        help=help,
        rule=rule,
    )


def spoken(title: str, *, preview: bool = False) -> Words:
    """Any text may be said aloud instead of typed."""
    return Words(title=title, aloud=True, preview=preview)


def name_field(title: str) -> Words:
    """Prose like any other, so that it can be mended or hidden."""
    return Words(title=title, longest=limits.NAME)


def drawback_field(title: str) -> Words:
    return Words(title=title, longest=DRAWBACK_LENGTH)


def seat_options(view: StoryView, seats: Iterable[int]) -> list[Option]:
    return [Option(seat, f"{who(seat)} ({view.players[seat].name})") for seat in seats]
