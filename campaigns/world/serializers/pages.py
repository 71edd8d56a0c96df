"""What the API for pages takes and gives."""

from datetime import datetime
from typing import Annotated, Any

from drf_spectacular.utils import extend_schema_field
from msgspec import Meta, Struct
from rest_framework import serializers

from campaigns import access
from campaigns.kernel import limits
from campaigns.models import Member
from campaigns.web.openapi import struct_ref
from campaigns.web.resources import CampaignField
from campaigns.web.serializers import BoundedList
from campaigns.world.models import Page, PageRevision
from campaigns.world.models.pages import LONGEST_BODY, LONGEST_TITLE, MOST_ALIASES
from campaigns.world.serializers.images import PictureField
from campaigns.world.services import mentions, pages, rendering, threads
from campaigns.world.services.figures import face_of


class PageMention(Struct):
    """A line of play that names a page, or a page that links to it, in which case `text` is its title."""

    url: str
    text: str
    where: str
    author: str | None
    at: datetime
    page: int | None

    @classmethod
    def of_line(cls, line: mentions.Mention) -> "PageMention":
        return cls(line.url, line.text, line.where, line.author, line.at, None)

    @classmethod
    def of_page(cls, page: Page) -> "PageMention":
        return cls(page.get_absolute_url(), page.title, page.label, None, page.updated_at, page.pk)


class OpenThread(Struct):
    id: int
    title: str
    url: str


class PageSuggestion(Struct):
    """`link` is what to write between `[[` and `]]`."""

    id: int
    title: str
    label: str
    aliases: list[str]
    secret: bool
    picture_url: str | None
    link: str


class PageDraft(Struct, forbid_unknown_fields=True):
    """`page` is the id of the page that the body is meant for, if it exists yet."""

    body: Annotated[str, Meta(max_length=LONGEST_BODY)]
    page: Annotated[int, Meta(ge=0, le=2**62)] | None = None


class PagePreview(Struct):
    html: str


class ThreadSettlement(Struct, forbid_unknown_fields=True):
    line: Annotated[str, Meta(min_length=1, max_length=limits.TEXT)]


def _array_of(kind: type[Struct]) -> Any:
    return extend_schema_field({"type": "array", "items": struct_ref(kind)})


class PageSummarySerializer(serializers.ModelSerializer[Page]):
    """A page without its body."""

    campaign = CampaignField()
    author = serializers.IntegerField(source="author.number", allow_null=True, read_only=True)
    settled_by = serializers.IntegerField(source="settled_by.number", allow_null=True, read_only=True)
    aliases = BoundedList(
        child=serializers.CharField(max_length=LONGEST_TITLE), max_length=MOST_ALIASES, required=False
    )
    picture = PictureField()
    picture_url = serializers.SerializerMethodField(help_text="A square of its picture, or else a portrait.")
    url = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Page
        read_only_fields = ("key", "excerpt", "figure", "path", "settled_at", "settlement")
        fields: tuple[str, ...] = (
            *(
                "id",
                "campaign",
                "author",
                "title",
                "kind",
                "aliases",
                "secret",
                "picture",
                "picture_url",
                "url",
            ),
            *read_only_fields,
            *("settled_by", "created_at", "updated_at"),
        )
        # The services check what the constraints do, without a word about other people's secret pages.
        validators = ()

    def get_picture_url(self, page: Page) -> str | None:
        return face_of(page).picture


class PageSerializer(PageSummarySerializer):
    body = serializers.CharField(
        max_length=LONGEST_BODY,
        required=False,
        allow_blank=True,
        trim_whitespace=False,
        help_text="Markdown, with `[[links]]`.",
    )
    html = serializers.SerializerMethodField(
        help_text="The body as you may see it. It is safe to show as it is."
    )
    mentions = serializers.SerializerMethodField(help_text="The latest lines and pages that name it.")
    threads = serializers.SerializerMethodField(help_text="The open threads that name it.")

    class Meta(PageSummarySerializer.Meta):
        fields = (*PageSummarySerializer.Meta.fields, "body", "html", "mentions", "threads")

    def _member(self, campaign_id: Any) -> Member:
        if "member" not in self.context:
            self.context["member"] = access.membership(access.actor_of(self.context["request"]), campaign_id)
        member: Member = self.context["member"]
        return member

    def get_html(self, page: Page) -> str:
        return rendering.render_page(self._member(page.campaign_id), page).strip()

    @_array_of(PageMention)  # type: ignore[untyped-decorator]
    def get_mentions(self, page: Page) -> list[PageMention]:
        member = self._member(page.campaign_id)
        lines = map(PageMention.of_line, mentions.lines_naming(member, page))
        linking = map(PageMention.of_page, mentions.pages_linking(member, page))
        return sorted([*lines, *linking], key=lambda each: each.at, reverse=True)

    @_array_of(OpenThread)  # type: ignore[untyped-decorator]
    def get_threads(self, page: Page) -> list[OpenThread]:
        about = threads.threads_about(self._member(page.campaign_id), page)
        return [OpenThread(each.pk, each.title, each.get_absolute_url()) for each in about]

    def create(self, validated_data: dict[str, Any]) -> Page:
        return self._write(validated_data["campaign"].pk, None, validated_data)

    def update(self, instance: Page, validated_data: dict[str, Any]) -> Page:
        return self._write(instance.campaign_id, instance, validated_data)

    def _write(self, campaign_id: Any, page: Page | None, given: dict[str, Any]) -> Page:
        fields = {name: value for name, value in given.items() if name != "campaign"}
        return pages.write_page(self._member(campaign_id), page, **fields)


class PageRevisionSummarySerializer(serializers.ModelSerializer[PageRevision]):
    campaign = serializers.UUIDField(source="campaign_id")
    author = serializers.IntegerField(source="author.number", allow_null=True)
    aliases = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = PageRevision
        fields: tuple[str, ...] = (
            "id",
            "campaign",
            "page",
            "author",
            "title",
            "aliases",
            "secret",
            "created_at",
        )


class PageRevisionSerializer(PageRevisionSummarySerializer):
    class Meta(PageRevisionSummarySerializer.Meta):
        fields = (*PageRevisionSummarySerializer.Meta.fields, "body")
