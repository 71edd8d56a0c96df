from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.chronicle.models import PublicLink, Recap


class MadeByMembers(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Recap)
class RecapAdmin(MadeByMembers):
    list_display = ("session", "campaign", "author", "updated_at")
    list_filter = ("campaign",)
    list_select_related = ("session", "campaign", "author")
    readonly_fields = ("campaign", "session", "author")
    search_fields = ("words",)


@admin.register(PublicLink)
class PublicLinkAdmin(MadeByMembers):
    """Deleting one revokes it. Its code is not shown."""

    list_display = readonly_fields = ("campaign", "created_at")
    list_select_related = ("campaign",)
