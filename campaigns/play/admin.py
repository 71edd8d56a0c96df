"""Bases for the admin of rows that only play may change."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.play.wording import prose_matches, read_records


class NoAdding:
    """Rows that only the site can make."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SiteMadeAdmin(NoAdding, admin.ModelAdmin[Any]):
    """Its rows are deleted one by one, so that `delete_model` sees each."""

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)


class ViewAndDeleteOnly(NoAdding):
    """Rows that the administrator may see and delete, but neither add nor change."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(ViewAndDeleteOnly):
    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with the campaign, whose own page asks this of each kind of row."""
        page = request.resolver_match.url_name if request.resolver_match else ""
        return page in ("campaigns_campaign_delete", "campaigns_campaign_changelist")


class PlayRecordAdmin(ReadOnly, admin.ModelAdmin[Any]):
    """Shows and searches `ProseColumn`s as they now read."""

    list_filter: ClassVar[Any] = ("withdrawn", "session__campaign")
    list_select_related: ClassVar[Any] = ("session",)
    search_fields: ClassVar[Any] = ("session__title",)
    date_hierarchy = "created_at"

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        read_records(listing.result_list)
        return listing

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        record = super().get_object(request, object_id, from_field)
        return record and read_records([record])[0]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        found, repeats = super().get_search_results(request, queryset, search_term)
        if words := search_term.replace("\x00", "").strip():
            found |= queryset.filter(prose_matches(self.model, words))
        return found, repeats


class PlayRecordInline(ReadOnly, admin.TabularInline[Any, Any]):
    extra = 0
    show_change_link = True

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        class Worded(super().get_formset(request, obj, **kwargs)):  # type: ignore[misc]
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*args, **kwargs)
                read_records(self.get_queryset())

        return Worded
