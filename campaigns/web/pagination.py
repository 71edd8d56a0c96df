from typing import Any

from django.core.exceptions import ValidationError
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.response import Response

from campaigns.kernel import Malformed


class ListPagination(CursorPagination):
    """Oldest first, unless the view sets `page_order`."""

    page_size = 100
    page_size_query_param = "limit"
    max_page_size = 500

    def get_ordering(self, request: Any, queryset: Any, view: Any) -> tuple[str, ...]:
        """A cursor holds an offset among rows that sort equal, so their order must be stable."""
        first = getattr(view, "page_order", "pk")
        return (first,) if first.lstrip("-") == "pk" else (first, "pk")

    def paginate_queryset(self, queryset: Any, request: Any, view: Any = None) -> Any:
        """DRF would hand a damaged cursor's position to the database as it is."""
        try:
            cursor = self.decode_cursor(request)
            if cursor and cursor.position is not None:
                column = self.get_ordering(request, queryset, view)[0].lstrip("-")
                queryset.filter(**{f"{column}__gt": cursor.position})
        except (NotFound, ValidationError, ValueError):
            raise Malformed("That `cursor` is damaged. Use a list's `next` just as it came.") from None
        return super().paginate_queryset(queryset, request, view)

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": {"type": ["string", "null"], "format": "uri"}},
        }
