from typing import Any

from django.contrib import admin
from django.db.models import BooleanField, ExpressionWrapper, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html

from campaigns.play.admin import ViewAndDeleteOnly
from campaigns.world.models.images import Image
from campaigns.world.services import image_access, images


@admin.register(Image)
class ImageAdmin(ViewAndDeleteOnly, admin.ModelAdmin[Image]):
    """Of a picture that is its uploader's alone, it shows only the room that it takes."""

    list_display = ["its_name", "campaign", "author", "size", "created_at"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "author"]
    search_fields = ["campaign__name", "author__name"]
    fields = ["its_name", "picture", "campaign", "author", "size", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Image]:
        shared = ExpressionWrapper(image_access.shared(), BooleanField())
        return super().get_queryset(request).annotate(shared=shared)

    @admin.display(description="Name")
    def its_name(self, image: Any) -> str:
        return str(image.name) if image.shared else "A private picture"

    @admin.display(ordering="bytes")
    def size(self, image: Image) -> str:
        return filesizeformat(image.bytes)

    def picture(self, image: Any) -> str:
        """It is inside the page, since the administrator may be no member of its campaign."""
        if not image.shared:
            return "Only its uploader sees it."
        return format_html('<img alt="" width="480" src="{}">', images.data_url(image, "medium"))
