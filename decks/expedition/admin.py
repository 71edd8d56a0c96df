from django.contrib import admin

from campaigns.play.admin import PlayRecordAdmin
from decks.expedition.models import Homecoming, Reward, Stop


@admin.register(Stop)
class StopAdmin(PlayRecordAdmin):
    list_display = ("name", "number", "kind", "outcome", "session", "withdrawn")
    list_filter = ("kind", "outcome", *PlayRecordAdmin.list_filter)


@admin.register(Reward)
class RewardAdmin(PlayRecordAdmin):
    list_display = ("gained", "given_up", "kind", "member", "session", "withdrawn")
    list_filter = ("kind", *PlayRecordAdmin.list_filter)
    list_select_related = ("session", "member")
    search_fields = (*PlayRecordAdmin.search_fields, "gained", "given_up")


@admin.register(Homecoming)
class HomecomingAdmin(PlayRecordAdmin):
    list_display = ("shown_name", "character", "outcome", "stops", "place", "scar", "deck", "session")
    list_filter = ("outcome", *PlayRecordAdmin.list_filter)
    list_select_related = ("session", "character", "member", "deck")
