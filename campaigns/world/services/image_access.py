"""Who may see a picture. That follows from what uses it, so revealing a page reveals its pictures."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Exists, ManyToOneRel, OuterRef, Q, QuerySet

from campaigns import access
from campaigns.chronicle.models import PublicLink
from campaigns.models import Member
from campaigns.world.models.images import Image
from campaigns.world.models.pages import Page, PageEmbed
from campaigns.world.models.showings import Showing
from campaigns.world.services.visibility import shown_to


def _open_uses() -> Iterator[Q]:
    """Another app's row that points at a picture, such as a character or a card, is never secret."""
    for link in Image._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and (model := link.field.model)._meta.app_label != "world":
            yield Q(Exists(model._base_manager.filter(**{link.field.name: OuterRef("pk")})))


def shared() -> Q:
    """The pictures that the whole campaign sees."""
    return _in_play() | _on_pages([])


def unused() -> Q:
    on_a_page = Q(Exists(Page.objects.filter(picture=OuterRef("pk"))))
    return ~(_in_play() | on_a_page | Q(Exists(PageEmbed.objects.filter(image=OuterRef("pk")))))


def _in_play() -> Q:
    return reduce(or_, _open_uses(), Q(Exists(Showing.objects.filter(image=OuterRef("pk")))))


def _on_pages(readers: Any) -> Q:
    pictured = Page.objects.filter(shown_to(readers), picture=OuterRef("pk"))
    embedded = PageEmbed.objects.filter(shown_to(readers, "page__"), image=OuterRef("pk"))
    return Q(Exists(pictured)) | Q(Exists(embedded))


def _visible_to(members: Any) -> Q:
    """A picture that nothing shared uses is its uploader's alone."""
    return Q(author__in=members) | _in_play() | _on_pages(members)


def visible_images(member: Member) -> QuerySet[Image]:
    return Image.objects.filter(_visible_to([member]), campaign=member.campaign_id)


def images_of(actor: access.Actor) -> QuerySet[Image]:
    """The same, in all of the actor's campaigns."""
    return access.visible(actor, Image.objects.filter(_visible_to(access.memberships(actor))))


def images_by_id(actor: access.Actor) -> QuerySet[Image]:
    """A member who was given the id of a picture that nothing uses may see it, though no list has it."""
    return access.visible(actor, Image.objects.filter(_visible_to(access.memberships(actor)) | unused()))


def under_public_links() -> QuerySet[Image]:
    """A public link shows faces and cards, and nothing of the world's pages."""
    return Image.objects.filter(reduce(or_, _open_uses()), campaign__in=PublicLink.objects.values("campaign"))
