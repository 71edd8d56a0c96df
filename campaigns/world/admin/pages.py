"""The administrator may mend and delete pages. Secret ones are not here, even as a number."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from campaigns.kernel import Refusal
from campaigns.play.admin import NoAdding
from campaigns.world.models import Page
from campaigns.world.services import pages
from campaigns.world.services.drafts import Draft
from campaigns.world.services.visibility import shown_to


class PageForm(ModelForm[Page]):
    def clean(self) -> dict[str, Any]:
        try:
            self.cleaned_data |= Draft(self.instance, **self.cleaned_data).fields
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        return self.cleaned_data


@admin.register(Page)
class PageAdmin(NoAdding, admin.ModelAdmin[Page]):
    list_display = ["title", "kind", "campaign", "author", "updated_at"]
    list_filter = ["kind", "campaign"]
    list_select_related = ["campaign", "author"]
    search_fields = ["title", "words", "campaign__name"]
    readonly_fields = ["campaign", "author", "kind", "aliases", "figure", "path", "settlement", "updated_at"]
    fields = ["title", "body", *readonly_fields]
    form = PageForm

    def get_queryset(self, request: HttpRequest) -> QuerySet[Page]:
        return super().get_queryset(request).filter(shown_to([])).defer("words", "search_terms")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.readonly_fields, *(["title"] if obj and obj.figure else [])]

    def save_model(self, request: HttpRequest, obj: Page, form: Any, change: bool) -> None:
        if form.has_changed():
            pages.mend_as_administrator(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.figure)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own list would have the names and revisions from the time when a page was secret.
        of_figures = [f"{each}, who is in the cast" for each in objs if each.figure]
        return [f"{each}, with its revisions" for each in objs], {"pages": len(objs)}, set(), of_figures
