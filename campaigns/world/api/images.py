from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.kernel.refusal import or_404
from campaigns.models import Role
from campaigns.rate_limits import RateLimit
from campaigns.web.parsers import FileBody
from campaigns.web.renderers import AnyAccept
from campaigns.web.resources import InCampaign
from campaigns.web.views import ServiceView
from campaigns.world.models.images import SIZES, Image, Size
from campaigns.world.serializers.images import ImageSerializer, PictureAllowance, UploadQuery
from campaigns.world.services import image_access, image_codec, images

UPLOADS = RateLimit("pictures", 300, 3600, "An account may upload 300 pictures an hour. Try again later.")
CACHE_SECONDS = 24 * 60 * 60


class ImageViewSet(InCampaign, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Image]):
    """Uploaded pictures. One that only secret pages use is hidden with them.

    One that nothing uses is listed only for its uploader, but any member who has its id can fetch it.

    Its uploader or an owner may delete it. Whatever showed it then has no picture."""

    queryset = Image.objects.select_related("author")
    serializer_class = ImageSerializer
    lookup_value_regex = "[0-9a-f-]{36}"
    page_order = "created_at"
    write_scope = "play"

    def get_queryset(self) -> QuerySet[Image]:
        if getattr(self, "swagger_fake_view", False):
            return Image.objects.none()
        seen = image_access.images_of if self.action == "list" else image_access.images_by_id
        return seen(self.actor).select_related("author")

    def perform_destroy(self, instance: Image) -> None:
        images.delete(self.member_in(instance.campaign), instance)


class Upload(ServiceView):
    parser_classes = [FileBody]
    max_body_bytes = image_codec.MOST_BYTES
    write_scope = "play"

    @extend_schema(
        operation_id="upload_image",
        parameters=[UploadQuery],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses={201: ImageSerializer},
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Upload a JPEG, PNG, GIF, WebP, AVIF or BMP of up to 20 MB and 50 megapixels.

        It is stored upright, at no more than 4,096 px a side, and with none of its metadata. To use it,
        give its `id` as the `picture` of a page, character, NPC or card, or write `![[name]]` in a page.
        """
        member, name = self.member(Role.PLAYER), self.query(UploadQuery)["name"]
        UPLOADS.spend(self.actor.user.pk)
        body: Any = request.data
        return self.reply(ImageSerializer, images.upload(member, body.get("file", b""), name), 201)


class Allowance(ServiceView):
    @extend_schema(operation_id="get_picture_allowance", responses=PictureAllowance)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """How much room the campaign has for pictures."""
        used = images.bytes_in(image_access.visible_images(self.member()))
        return Response(PictureAllowance(images.allowance(), used))


class Pixels(ServiceView):
    content_negotiation_class = AnyAccept

    @cached_property
    def public(self) -> Image | None:
        if self.kwargs["size"] != "thumbnail":
            return None
        return image_access.under_public_links().filter(pk=self.kwargs["image_id"]).first()

    def check_permissions(self, request: Request) -> None:
        if not self.public:
            super().check_permissions(request)

    @extend_schema(
        operation_id="get_image_file",
        parameters=[OpenApiParameter("size", location="path", enum=SIZES)],
        responses={(200, "image/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, image_id: UUID, size: Size) -> HttpResponse:
        """The picture itself, which never changes.

        While a campaign has a public link, the thumbnails of its portraits and cards need no login.
        """
        image = self.public or or_404(image_access.images_by_id(self.actor).filter(pk=image_id).first())
        content_type, data = images.file_of(image, size)
        response = HttpResponse(data, content_type)
        patch_cache_control(response, private=True, max_age=CACHE_SECONDS)
        patch_vary_headers(response, ["Authorization", "Cookie"])
        return response
