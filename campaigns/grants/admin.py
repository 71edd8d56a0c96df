from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from campaigns.grants.models import DeviceRequest


@admin.register(DeviceRequest)
class DeviceRequestAdmin(admin.ModelAdmin[DeviceRequest]):
    """The administrator can see and cancel a request, and cannot approve one in a player's name."""

    list_display = ["client_name", "answer", "user", "created_at", "expires"]
    list_filter = ["answer"]
    list_select_related = ["user"]
    search_fields = ["client_name", "client_id"]
    exclude = ["device_digest", "user_digest"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
