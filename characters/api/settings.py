from typing import Any

import msgspec
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.kernel import Malformed, limits
from campaigns.kernel.refusal import TooLarge, or_404
from campaigns.models import Role
from campaigns.play.world import real_dice
from campaigns.web.member_numbers import NUMBER_HELP, MemberNumber, row_id_help
from campaigns.web.parsers import FileBody
from campaigns.web.renderers import AnyAccept
from campaigns.web.resources import AuthoredViewSet, CampaignField
from characters.lore.book import SettingBook
from characters.lore.checking import BadSetting, Path, checked, checked_name
from characters.lore.files import BUILT_IN, built_in, read_setting, write_setting
from characters.lore.rolling import roll_draft, roll_idea, roll_name
from characters.models import Setting
from characters.serializers import setting_parts as parts
from characters.serializers.settings import SettingCopySerializer
from characters.services import settings
from characters.services.downloads import setting_download


class SettingSerializer(parts.SettingBookSerializer):
    id = serializers.IntegerField(read_only=True)
    campaign = CampaignField()
    author = serializers.IntegerField(
        source="author_id", read_only=True, allow_null=True, help_text=row_id_help("author_number")
    )
    author_number = MemberNumber(source="author_id", read_only=True, allow_null=True, help_text=NUMBER_HELP)
    current = serializers.BooleanField(read_only=True, help_text="New characters and sessions use it.")
    created_at = serializers.DateTimeField(read_only=True)
    updated_at = serializers.DateTimeField(read_only=True)
    based_on = serializers.DateTimeField(
        write_only=True,
        required=False,
        help_text="The `updated_at` that you last saw. If it has changed since, the answer is 409.",
    )

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        """The contents pass the same checks as a file does. The nested fields only describe them."""
        if not isinstance(data, dict):
            raise serializers.ValidationError({"non_field_errors": ["Send a JSON object."]})
        found = {}
        for name in ("campaign", "based_on"):
            if name in data or (name == "campaign" and self.instance is None):
                try:
                    found[name] = self.fields[name].run_validation(data.get(name, serializers.empty))
                except serializers.ValidationError as error:
                    raise serializers.ValidationError({name: error.detail}) from None
        beside = set(self.fields) - set(SettingBook.__struct_fields__)
        given = {name: value for name, value in data.items() if name not in beside}
        try:
            found["book"] = checked(
                (self.instance.contents if self.instance and self.partial else {}) | given
            )
        except BadSetting as bad:
            errors: dict[str, list[str]] = {}
            for mistake in bad.mistakes:
                errors.setdefault(_dotted(mistake.path), []).append(mistake.message)
            raise serializers.ValidationError(errors) from None
        # Changed a list at a time, a setting could outgrow what an import takes.
        if len(write_setting(found["book"]).encode()) > limits.REQUEST_BYTES:
            raise TooLarge("A setting may fill a file of 1 MB at most. Shorten some of its entries.")
        return found


def _dotted(path: Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")


class SettingViewSet(AuthoredViewSet):
    """The worlds that a campaign's stories can be set in. Exactly one of them is `current`."""

    queryset = Setting.objects.all()
    serializer_class = SettingSerializer
    filterset_fields = ("current", "name")

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        settings.furnish(access.memberships(self.actor))
        return super().list(request, *args, **kwargs)

    def perform_create(self, serializer: Any) -> None:
        given = serializer.validated_data
        serializer.instance = settings.add_setting(self.member_in(given["campaign"]), given["book"])

    def perform_update(self, serializer: Any) -> None:
        given = serializer.validated_data
        settings.change_setting(serializer.instance, given["book"], given.get("based_on"))

    def perform_destroy(self, instance: Setting) -> None:
        settings.delete_setting(instance)

    @extend_schema(request=SettingCopySerializer, responses={201: SettingSerializer})
    @action(["post"], detail=False)
    def copy(self, request: Request) -> Response:
        """Copy a built-in setting, or one that you can see, into a campaign."""
        given = self.body(SettingCopySerializer)
        if "built_in" in given:
            book = built_in(given["built_in"])
        else:
            book = or_404(self.get_queryset().filter(pk=given["setting"]).first()).book
        name = checked_name(given.get("name", ""))
        copy = settings.copy_setting(self.member_in(given["campaign"]), book, name)
        return Response(self.get_serializer(copy).data, 201)

    @extend_schema(
        parameters=[OpenApiParameter("campaign", OpenApiTypes.UUID, required=True)],
        request={"application/toml": OpenApiTypes.STR},
        responses={201: SettingSerializer},
    )
    @action(["post"], detail=False, url_path="import", url_name="import", parser_classes=[FileBody])
    def import_file(self, request: Request) -> Response:
        """Add a setting from its file, sent as the raw body. A file with a mistake imports nothing."""
        if "campaign" not in request.query_params:
            raise Malformed("Say where it goes: add `?campaign=` and the campaign's id.")
        member = access.membership(self.actor, request.query_params["campaign"], Role.PLAYER)
        data = request.data.get("file", b"")
        return Response(self.get_serializer(settings.copy_setting(member, read_setting(data))).data, 201)

    @extend_schema(responses={(200, "application/toml"): OpenApiTypes.STR})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def download(self, request: Request, pk: str) -> HttpResponse:
        """The setting as a file to edit or share."""
        return setting_download(self.get_object().book)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def use(self, request: Request, pk: str) -> Response:
        """Make this the campaign's current setting. Owners only. Sessions under way are not affected."""
        setting = self.get_object()
        self.actor.needs("manage")
        settings.play_in(self.member_in(setting.campaign), setting)
        return Response(self.get_serializer(setting).data)

    @extend_schema(responses=parts.RolledNameSerializer)
    @action(detail=True, url_path="roll-name")
    def roll_name(self, request: Request, pk: str) -> Response:
        """Two rolls on the setting's list of names, joined."""
        return Response({"name": roll_name(self.get_object().book, real_dice())})

    @extend_schema(responses=parts.RolledCharacterSerializer)
    @action(detail=True, url_path="roll-character")
    def roll_character(self, request: Request, pk: str) -> Response:
        """A character that is not saved. Add `campaign` and post it to `characters/` to keep it."""
        return Response(roll_draft(self.get_object().book, real_dice()))

    @extend_schema(parameters=[parts.IdeaDiceSerializer], responses=parts.RolledIdeaSerializer)
    @action(detail=False, url_path="roll-idea")
    def roll_idea(self, request: Request) -> Response:
        """An idea for a setting: one d10, or two combined."""
        return Response(roll_idea(real_dice(), self.query(parts.IdeaDiceSerializer)["dice"]))

    @extend_schema(operation_id="list_built_in_settings", responses=parts.BuiltInSettingsSerializer)
    @action(detail=False, url_path="built-in")
    def built_in(self, request: Request) -> Response:
        """The settings that come with the site."""
        results = [{"built_in": slug, **msgspec.to_builtins(built_in(slug))} for slug in BUILT_IN]
        return Response({"results": results, "next": None})
