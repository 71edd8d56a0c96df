from collections.abc import Callable
from typing import IO, Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.archive.api import Download, ZipUpload
from campaigns.models import Member, Role
from campaigns.rate_limits import RateLimit
from campaigns.web.serializers import PlainSerializer
from campaigns.web.streaming import download, file_name
from campaigns.world.services.vault import importing
from campaigns.world.services.vault.exporting import export_vault
from campaigns.world.services.vault.importing import VaultProgress, VaultReport

VAULTS = RateLimit("vaults", 60, 3600, "An account may upload 60 vaults an hour. Try again later.")
ZIP = {"application/zip": OpenApiTypes.BINARY}


class VaultQuery(PlainSerializer):
    secret = serializers.BooleanField(default=False, help_text="Make its new pages your secrets.")


class VaultUpload(ZipUpload):
    write_scope = "play"

    def carry_out(self, service: Callable[[Member, IO[bytes], bool], VaultReport]) -> VaultReport:
        member, secret = self.member(Role.PLAYER), self.query(VaultQuery)["secret"]
        with self.uploaded(VAULTS) as file:
            return service(member, file, secret)


class Import(VaultUpload):
    @extend_schema(
        operation_id="import_pages", parameters=[VaultQuery], request=ZIP, responses={201: VaultReport}
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Import a zip of Markdown notes and pictures, such as an Obsidian vault, of up to 100 MB.

        A note that was imported before updates its page, unless that has been changed here since.
        """
        return Response(self.carry_out(importing.import_vault), 201)

    @extend_schema(operation_id="get_page_import_progress", responses=VaultProgress)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """How far your import has got, while its request is still running."""
        return Response(importing.progress_of(self.member(Role.PLAYER)))


class Preview(VaultUpload):
    write_scope = "read"

    @extend_schema(
        operation_id="preview_page_import", parameters=[VaultQuery], request=ZIP, responses=VaultReport
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """What importing this zip would do. Nothing is saved, and only the start of each picture is read."""
        return Response(self.carry_out(importing.preview))


class Export(Download):
    @extend_schema(operation_id="export_pages", responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: UUID) -> Any:
        """The pages and pictures that you can see, your own secrets too, as a zip that Obsidian opens."""
        member = self.member()
        return download(
            request, export_vault(member), "application/zip", file_name(member.campaign, "world.zip")
        )
