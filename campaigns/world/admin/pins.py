from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.play.admin import ViewAndDeleteOnly
from campaigns.world.models import Pin, Showing
from campaigns.world.services.pins import pins_shown_to


@admin.register(Pin)
class PinAdmin(ViewAndDeleteOnly, admin.ModelAdmin[Pin]):
    list_display = ["page", "target", "x", "y"]
    list_filter = ["page__campaign"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pin]:
        return pins_shown_to([])


@admin.register(Showing)
class ShowingAdmin(ViewAndDeleteOnly, admin.ModelAdmin[Showing]):
    list_display = ["session", "member", "image", "page", "created_at"]
    list_select_related = ["session", "member", "image", "page"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Showing]:
        return super().get_queryset(request).exclude(page__secret=True)
