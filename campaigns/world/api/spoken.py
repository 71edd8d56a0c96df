from typing import Annotated
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.kernel import limits
from campaigns.kernel.reading import read_as
from campaigns.web.openapi import list_of
from campaigns.web.views import ServiceView
from campaigns.world.services.spoken import NamedText, split_at_names


class SpokenTexts(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[Annotated[str, Meta(max_length=2 * limits.TEXT)]], Meta(max_length=50)]


class NamesView(ServiceView):
    write_scope = "read"

    @extend_schema(operation_id="find_page_names", request=SpokenTexts, responses=list_of(NamedText))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Find the titles and aliases of pages in lines of play or chat, to link them. Nothing is saved."""
        member, texts = self.member(), read_as(SpokenTexts, request.data).texts
        return Response({"results": split_at_names(member, texts), "next": None})
