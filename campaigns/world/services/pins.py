"""Pins on maps. One is seen by whoever sees both its map and where it leads, and any such player moves it."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns.kernel.refusal import Conflict, Malformed, Refusal
from campaigns.models import Member
from campaigns.world.models import Page, Pin
from campaigns.world.models.pins import MOST_PINS
from campaigns.world.services.pages import locked
from campaigns.world.services.visibility import LONG_COLUMNS, shown_to, visible_pages


def pins_shown_to(readers: list[Member] | QuerySet[Member]) -> QuerySet[Pin]:
    pins = Pin.objects.filter(shown_to(readers, "page__"), shown_to(readers, "target__"))
    long_columns = (f"{end}__{column}" for end in ("page", "target") for column in LONG_COLUMNS)
    return pins.select_related("page", "target").defer(*long_columns)


def visible_pins(member: Member) -> QuerySet[Pin]:
    return pins_shown_to([member]).filter(page__campaign=member.campaign_id)


@transaction.atomic
def place_pin(member: Member, page: Page, target_id: int, x: float, y: float) -> Pin:
    page = locked(member, page)
    if page.picture_id is None:
        raise Refusal("no_picture", "Give this page a picture first, for the pins to go on.")
    if (target := visible_pages(member).filter(pk=target_id).first()) is None:
        raise Malformed("This campaign has no such page for the pin to lead to.")
    if visible_pins(member).filter(page=page).count() >= MOST_PINS:
        raise Conflict("too_many_pins", f"A map may have {MOST_PINS} pins at most.")
    return Pin.objects.create(page=page, target=target, x=x, y=y)
