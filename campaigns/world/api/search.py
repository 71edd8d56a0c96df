from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns.chronicle.services import search
from campaigns.web.openapi import list_of
from campaigns.web.views import ServiceView


class FindView(ServiceView):
    @extend_schema(
        operation_id="find_in_campaign",
        parameters=[
            OpenApiParameter(
                "q",
                {"type": "string", "maxLength": search.LONGEST_QUERY},
                description="Words that must all be there. Quotes make a phrase.",
            ),
            OpenApiParameter("kind", str, description="Only this kind, such as `page`, `thread` or `line`."),
            OpenApiParameter("cursor", {"type": "string", "pattern": "^[0-9]{1,2}-[0-9]{1,19}$"}),
        ],
        responses=list_of(search.Finding),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """All that you may see: pages, the cast, threads, canon, cards and rules, then play and chat."""
        asked = (request.query_params.get(name, "") for name in ("q", "kind", "cursor"))
        hits, cursor = search.find(self.member(), *asked)
        following = cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        return Response({"results": hits, "next": following})
