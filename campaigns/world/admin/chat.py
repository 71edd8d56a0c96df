from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.models import ChatLine
from campaigns.play import chat
from campaigns.play.admin import NoAdding


@admin.register(ChatLine)
class ChatLineAdmin(NoAdding, admin.ModelAdmin[ChatLine]):
    """A line can be hidden or deleted. Nobody can put words in another's mouth."""

    list_display = ("__str__", "member", "member__campaign", "session", "hidden", "created_at")
    list_filter = ("hidden", ("session", admin.EmptyFieldListFilter), "member__campaign")
    list_select_related = ("member__campaign", "session")
    readonly_fields = ("campaign", "session", "member", "words", "created_at")
    fields = (*readonly_fields, "hidden")
    search_fields = ("words", "member__name")

    def save_model(self, request: HttpRequest, obj: ChatLine, form: Any, change: bool) -> None:
        chat.save_hidden(obj)
