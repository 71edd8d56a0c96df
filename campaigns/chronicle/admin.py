from django.contrib import admin

from campaigns.chronicle.models import Cliffhanger, PublicLink, Recap, Season
from campaigns.play.admin import NoAdding


@admin.register(Recap, Cliffhanger)
class SessionWordsAdmin(NoAdding, admin.ModelAdmin[Recap | Cliffhanger]):
    list_display = ("session", "campaign", "author", "updated_at")
    list_filter = ("campaign",)
    list_select_related = ("session", "campaign", "author")
    readonly_fields = ("campaign", "session", "author")
    search_fields = ("words",)


@admin.register(PublicLink)
class PublicLinkAdmin(NoAdding, admin.ModelAdmin[PublicLink]):
    """Deleting one revokes it. Its code is not shown."""

    list_display = readonly_fields = ("campaign", "created_at")
    list_select_related = ("campaign",)


@admin.register(Season)
class SeasonAdmin(NoAdding, admin.ModelAdmin[Season]):
    """Deleting one gives its results to the season after it."""

    list_display = ("name", "campaign", "author", "created_at")
    list_filter = ("campaign",)
    list_select_related = ("campaign", "author")
    readonly_fields = ("campaign", "author", "last_result", "created_at")
    search_fields = ("name", "campaign__name")
