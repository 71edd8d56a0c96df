from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils.html import format_html

from campaigns.play.admin import ViewAndDeleteOnly
from campaigns.world.models.images import Image
from campaigns.world.services import image_access, images


@admin.register(Image)
class ImageAdmin(ViewAndDeleteOnly, admin.ModelAdmin[Image]):
    """Like secret pages, pictures that are their uploader's alone are not here."""

    list_display = ["name", "campaign", "author", "size", "created_at"]
    list_filter = ["campaign"]
    list_select_related = ["campaign", "author"]
    search_fields = ["name", "campaign__name", "author__name"]
    fields = ["picture", "name", "campaign", "author", "size", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Image]:
        return super().get_queryset(request).filter(image_access.shared())

    @admin.display(ordering="bytes")
    def size(self, image: Image) -> str:
        return filesizeformat(image.bytes)

    def picture(self, image: Image) -> str:
        """It is inside the page, since the administrator may be no member of its campaign."""
        return format_html('<img alt="" width="480" src="{}">', images.data_url(image, "medium"))
