from typing import Any

from django.core.paginator import Page, Paginator
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def page_of(request: HttpRequest, rows: Any, size: int = 30) -> Page[Any]:
    """The page that `?page=` asks for, or the nearest there is. `parts/pagination.html` draws its links."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
