"""Uploaded pictures. They are in the database, so that backups and a second web process need nothing new."""

import uuid
from typing import Any, Literal, get_args

from django.db import models
from django.urls.converters import UUIDConverter

from campaigns.models import Authored

Size = Literal["full", "medium", "thumbnail"]
SIZES = get_args(Size)
PATH = rf"images/(?P<image_id>{UUIDConverter.regex})/(?P<size>{'|'.join(SIZES)})/"
NAME_LENGTH = 500
MOST_IDS = 20


def image_url(image_id: uuid.UUID | str, size: Size) -> str:
    return f"/api/v1/images/{uuid.UUID(str(image_id))}/{size}/"


class Image(Authored):
    """Its pixels never change. Its id is random, so that it tells nothing of other people's pictures."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(
        max_length=NAME_LENGTH, help_text="Its file's name, or its path in a vault. Pages embed it by this."
    )
    basename = models.CharField(max_length=64, editable=False, help_text="A digest of the name's last part.")
    content_type = models.CharField(max_length=20, editable=False, help_text="Of its full size.")
    width = models.PositiveSmallIntegerField(default=0, editable=False)
    height = models.PositiveSmallIntegerField(default=0, editable=False)
    bytes = models.PositiveIntegerField(default=0, editable=False, help_text="Of all its sizes together.")
    upload_digest = models.CharField(max_length=64, editable=False, help_text="Of the file that was sent.")
    digest = models.CharField(max_length=64, editable=False, help_text="Of its full size.")
    ids = models.CharField(
        max_length=37 * MOST_IDS,
        blank=True,
        editable=False,
        help_text="Its id, and any that it had before imports. A page may show it by each of them.",
    )

    class Meta(Authored.Meta):
        verbose_name = "picture"
        indexes = [models.Index(fields=["campaign", "basename"])]

    def __str__(self) -> str:
        # The admin's pages and its log show this, and a private picture's name may tell its secret.
        return f"Picture {str(self.pk)[:8]}"

    @property
    def url(self) -> str:
        """At most 4,096 px a side."""
        return image_url(self.pk, "full")

    @property
    def medium_url(self) -> str:
        """At most 1,280 px a side, for the body of a page."""
        return image_url(self.pk, "medium")

    @property
    def thumbnail_url(self) -> str:
        """A square of at most 320 px, for lists and faces."""
        return image_url(self.pk, "thumbnail")


class ImageFile(models.Model):
    """The bytes, kept apart so that no join to a picture reads them."""

    image = models.OneToOneField(Image, models.CASCADE, related_name="file")
    # SQLite reads a row from its start, so the smallest comes first.
    thumbnail = models.BinaryField()
    medium = models.BinaryField()
    full = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.image_id}"


def picture_field(help_text: str) -> Any:
    """For a row of any app that everyone in the campaign sees. They then see its picture too."""
    return models.ForeignKey(
        Image, models.SET_NULL, null=True, blank=True, related_name="+", help_text=help_text
    )
