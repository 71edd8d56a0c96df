from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaigns.web.admin import SHORT_TEXTS, AuthoredAdmin
from characters.models import Character, Drawback, LevelDown, Npc, Setting
from characters.services import settings


@admin.register(Setting)
class SettingAdmin(AuthoredAdmin):
    list_display = ["name", "campaign", "current", "its_inabilities", "author", "updated_at"]
    list_filter = ["current", "campaign"]
    list_select_related = ["campaign", "author"]
    search_fields = ["name", "about", "campaign__name"]
    raw_id_fields = ["campaign", "author"]
    readonly_fields = ["current"]

    @admin.display(description="Inabilities")
    def its_inabilities(self, setting: Setting) -> str:
        return ", ".join(each.name for each in setting.book.inabilities)

    def save_model(self, request: HttpRequest, obj: Setting, form: Any, change: bool) -> None:
        book, author = obj.book, obj.author
        if change:
            settings.change_setting(obj, book)
        obj.author = author
        obj.save()


class DrawbackInline(admin.TabularInline[Drawback, Any]):
    model = Drawback
    fields = ["text", "source", "session"]
    readonly_fields = ["session"]
    formfield_overrides = SHORT_TEXTS
    extra = 0


class LevelDownInline(admin.TabularInline[LevelDown, Character]):
    model = LevelDown
    fields = ["inability_name", "word", "drawback", "session"]
    readonly_fields = ["inability_name", "drawback", "session"]
    can_delete = False
    max_num = 0


class FigureAdmin(AuthoredAdmin):
    search_fields = ["name", "race", "character_class", "drawbacks__text", "campaign__name"]
    actions = ["retire", "bring_back"]

    @admin.action(description="Retire the selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        self.message_user(request, f"{queryset.update(retired=True, updated_at=timezone.now())} retired.")

    @admin.action(description="Bring back the selected %(verbose_name_plural)s", permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        self.message_user(
            request, f"{queryset.update(retired=False, updated_at=timezone.now())} brought back."
        )

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for inline in formset.forms:
            inline.instance.campaign = form.instance.campaign
        super().save_formset(request, form, formset, change)


@admin.register(Character)
class CharacterAdmin(FigureAdmin):
    list_display = ["name", "player", "campaign", "race", "character_class", "thingies", "credit", "retired"]
    list_filter = ["retired", "campaign", "race", "character_class"]
    list_select_related = ["campaign", "player"]
    raw_id_fields = ["campaign", "player", "author", "setting", "picture"]
    readonly_fields = ["thingies", "credit", "sessions_played"]
    inlines = [DrawbackInline, LevelDownInline]


@admin.register(Npc)
class NpcAdmin(FigureAdmin):
    list_display = ["name", "campaign", "home", "session", "retired"]
    list_filter = ["retired", "campaign"]
    list_select_related = ["campaign", "session"]
    raw_id_fields = ["campaign", "author", "setting", "picture"]
    readonly_fields = ["session"]
    inlines = [DrawbackInline]


@admin.register(Drawback)
class DrawbackAdmin(AuthoredAdmin):
    list_display = ["__str__", "holder", "source", "campaign", "session"]
    list_filter = ["source", "campaign"]
    list_select_related = ["campaign", "character", "npc", "session"]
    search_fields = ["text", "character__name", "npc__name"]
    raw_id_fields = ["campaign", "author", "character", "npc"]
    readonly_fields = ["session"]
