import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.archive import responses
from campaigns.archive.serializers import ImportedCampaign
from campaigns.archive.services import claims
from campaigns.archive.services.importing import import_campaign
from campaigns.archive.services.zip_reader import MB, UPLOAD_BYTES
from campaigns.declarations.archive import BadArchive
from campaigns.kernel.refusal import Malformed, TooFast, TooLarge
from campaigns.models import Role
from campaigns.people.serializers import MemberSerializer, NewClaimSerializer
from campaigns.people.services import membership
from campaigns.rate_limits import RateLimit
from campaigns.web.renderers import AnyAccept
from campaigns.web.views import ServiceView

IMPORTS = RateLimit("imports", 10, 3600, "An account may upload 10 archives an hour. Try again later.")
"""Refused ones count too, since the last row of an archive may be the one that is wrong."""
_importing = threading.BoundedSemaphore(2)


class Download(ServiceView):
    content_negotiation_class = AnyAccept


class Export(Download):
    @extend_schema(operation_id="export_campaign", responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: UUID) -> Any:
        """The campaign as a zip that another server can import. It holds what every member may see."""
        return responses.archive(request, self.member())


class MarkdownBook(Download):
    @extend_schema(operation_id="get_book_as_markdown", responses={(200, "text/markdown"): OpenApiTypes.STR})
    def get(self, request: Request, campaign_id: UUID) -> Any:
        """The campaign as a book, in Markdown."""
        return responses.markdown_book(request, self.member())


class HtmlBook(Download):
    @extend_schema(operation_id="get_book_as_html", responses={(200, "text/html"): OpenApiTypes.STR})
    def get(self, request: Request, campaign_id: UUID) -> Any:
        """The campaign as a book, in one HTML file that needs no server."""
        return responses.html_book(request, self.member(), on_site=False)


class ZipBody(BaseParser):
    """Browsers and curl label a zip in many ways, so its type is ignored."""

    media_type = "*/*"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None
    ) -> dict[str, IO[bytes]]:
        if str(media_type).startswith("multipart/"):
            raise Malformed("Send the zip itself as the body, and not a form that holds it.")
        spool: IO[bytes] = SpooledTemporaryFile(MB)  # noqa: SIM115
        while piece := stream.read(MB):
            if spool.tell() + len(piece) > UPLOAD_BYTES:
                spool.close()
                raise TooLarge(parser_context["view"].too_large)
            spool.write(piece)
        return {"file": spool}


class ZipUpload(ServiceView):
    parser_classes = [ZipBody]
    max_body_bytes = UPLOAD_BYTES
    too_large = f"An upload may be {UPLOAD_BYTES // MB} MB at most."

    @contextmanager
    def uploaded(self, limit: RateLimit) -> Iterator[IO[bytes]]:
        body: Any = self.request.data
        if "file" not in body:
            raise BadArchive("The request has no body. Send the zip, with its length.", "not_an_archive")
        with body["file"] as file:
            if not _importing.acquire(blocking=False):
                raise TooFast("The server is busy with other imports. Try again in a minute.", 60)
            try:
                limit.spend(self.actor.user.pk)
                yield file
            finally:
                _importing.release()


class Import(ZipUpload):
    too_large = (
        f"{ZipUpload.too_large} The server's operator can bring in a larger one with `wicked-table import`."
    )

    @extend_schema(
        operation_id="import_campaign",
        request={"application/zip": OpenApiTypes.BINARY},
        responses={201: ImportedCampaign},
    )
    def post(self, request: Request) -> Response:
        """Make a new campaign, which you own, from an archive of up to 100 MB, and 1 GB unpacked.

        Its members arrive with no accounts, and take their places by claim links.
        An account may upload 10 an hour, and each has 5 minutes to be imported.
        """
        self.actor.needs_whole_account()
        with self.uploaded(IMPORTS) as file:
            campaign, _, closed = import_campaign(file, self.actor.user, upload=True)
        return Response(ImportedCampaign(campaign.pk, campaign.name, closed), 201)


class OwnPlace(ServiceView):
    @extend_schema(operation_id="claim_own_place", request=NewClaimSerializer, responses=MemberSerializer)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """After importing a campaign, become the member that you were in it. You stay an owner."""
        me = self.member(Role.OWNER)
        was = membership.member_numbered(me.campaign, self.body(NewClaimSerializer)["member"])
        claims.claim_own(self.actor, me, was)
        return self.reply(MemberSerializer, self.member())
