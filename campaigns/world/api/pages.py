"""Pages and their revisions over REST."""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaigns import access
from campaigns.api.sessions import count
from campaigns.kernel import limits
from campaigns.kernel.reading import read_as
from campaigns.kernel.refusal import or_404
from campaigns.models import Role
from campaigns.play.viewing import read_number
from campaigns.web.openapi import list_of
from campaigns.web.resources import InCampaign
from campaigns.web.views import ServiceView
from campaigns.world.models import Page, PageKind, PageRevision
from campaigns.world.models.pages import LONGEST_TITLE
from campaigns.world.serializers import pages as shapes
from campaigns.world.services import mentions, names, page_states, pages, rendering, threads
from campaigns.world.services.figures import face_of
from campaigns.world.services.visibility import LONG_COLUMNS, shown_to, visible_pages, visible_revisions

PAGE_BYTES = 3 * limits.REQUEST_BYTES
"""JSON may spend twelve bytes on one character."""


class PageFilters(filters.FilterSet):  # type: ignore[misc]
    open = filters.BooleanFilter(method="is_open", help_text="Threads that are open, or that are settled.")

    def is_open(self, rows: QuerySet[Page], name: str, value: bool) -> QuerySet[Page]:
        return rows.filter(kind=PageKind.THREAD, settled_at__isnull=value)


class PageViewSet(InCampaign, viewsets.ModelViewSet[Page]):
    """The pages of the campaign's world. Any player may change one, and its author or an owner may delete it.

    A secret page exists only for its author. Each character and NPC has a page, which `figure` marks."""

    queryset = Page.objects.select_related("author", "settled_by")
    filterset_class = PageFilters
    filterset_fields = ("kind", "secret", "title", "figure", "author")
    write_scope = "play"
    max_body_bytes = PAGE_BYTES
    feed_states = staticmethod(page_states.page_states)
    feed_session_states = staticmethod(page_states.spoken_states)

    def get_serializer_class(self) -> Any:
        return shapes.PageSummarySerializer if self.action == "list" else shapes.PageSerializer

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return rows
        unread = LONG_COLUMNS if self.action == "list" else ("words", "search_terms")
        return rows.filter(shown_to(access.memberships(self.actor))).defer(*unread)

    def check_object_permissions(self, request: Request, obj: Page) -> None:
        role = Role.SPECTATOR if request.method in SAFE_METHODS else Role.PLAYER
        self.me = access.membership(self.actor, obj.campaign_id, role)

    def perform_destroy(self, instance: Page) -> None:
        pages.delete_page(self.me, instance)

    @extend_schema(operation_id="reveal_page", request=None)
    @action(["post"], detail=True)
    def reveal(self, request: Request, pk: str) -> Response:
        """Show a secret page to everyone. Its earlier revisions stay yours alone."""
        page = self.get_object()
        return self.reply(shapes.PageSerializer, pages.reveal(self.me, page))

    @extend_schema(operation_id="settle_thread", request=shapes.ThreadSettlement)
    @action(["post"], detail=True)
    def settle(self, request: Request, pk: str) -> Response:
        """Close a thread with a line that says how it ended."""
        page, asked = self.get_object(), read_as(shapes.ThreadSettlement, request.data)
        return self.reply(shapes.PageSerializer, threads.settle(self.me, page, asked.line))

    @extend_schema(operation_id="reopen_thread", request=None)
    @action(["post"], detail=True)
    def reopen(self, request: Request, pk: str) -> Response:
        """Open a settled thread again."""
        page = self.get_object()
        return self.reply(shapes.PageSerializer, threads.reopen(self.me, page))

    @extend_schema(
        operation_id="list_page_mentions",
        parameters=[count("before", "As the last page's `next` gave it.")],
        responses=list_of(shapes.PageMention),
    )
    @action(detail=True, filter_backends=[], pagination_class=None)
    def mentions(self, request: Request, pk: str) -> Response:
        """Every public line of play that says its title or an alias, the newest first."""
        page, most = self.get_object(), mentions.MOST
        lines = mentions.lines_naming(self.me, page, read_number(request.query_params, "before"), most + 1)
        here = request.build_absolute_uri()
        following = replace_query_param(here, "before", lines[most - 1].id) if len(lines) > most else None
        return Response(
            {"results": [shapes.PageMention.of_line(each) for each in lines[:most]], "next": following}
        )


class PageRevisionViewSet(InCampaign, viewsets.ReadOnlyModelViewSet[PageRevision]):
    """What each save left of a page's title, aliases and body."""

    queryset = PageRevision.objects.select_related("author").annotate(campaign_id=F("page__campaign"))
    campaign_path = "page__campaign"
    updated_path = "created_at"
    filterset_fields = ("page",)
    feed_states = staticmethod(page_states.revision_states)
    write_scope = "play"

    def get_serializer_class(self) -> Any:
        return (
            shapes.PageRevisionSummarySerializer if self.action == "list" else shapes.PageRevisionSerializer
        )

    def get_queryset(self) -> QuerySet[Any]:
        rows = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return rows
        rows &= visible_revisions(access.memberships(self.actor))
        return rows.defer("body") if self.action == "list" else rows

    @extend_schema(operation_id="restore_page_revision", request=None, responses=shapes.PageSerializer)
    @action(["post"], detail=True)
    def restore(self, request: Request, pk: str) -> Response:
        """Put the page back as this revision has it. That makes a new revision."""
        revision = self.get_object()
        return self.reply(
            shapes.PageSerializer, pages.restore(self.member_in(revision.page.campaign), revision)
        )


class CompletionView(ServiceView):
    @extend_schema(
        operation_id="complete_page_name",
        parameters=[OpenApiParameter("q", {"type": "string", "maxLength": LONGEST_TITLE})],
        responses=list_of(shapes.PageSuggestion),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The ten pages whose title or alias best fits what has been typed after `[[`."""
        found = names.complete(self.member(), request.query_params.get("q", "")[:LONGEST_TITLE])
        results = [
            shapes.PageSuggestion(
                page.pk, page.title, page.label, page.aliases, page.secret, face_of(page).picture, link
            )
            for page, link in zip(found, names.links_to(found), strict=True)
        ]
        return Response({"results": results, "next": None})


class PreviewView(ServiceView):
    write_scope = "read"
    max_body_bytes = PAGE_BYTES

    @extend_schema(operation_id="preview_page", request=shapes.PageDraft, responses=shapes.PagePreview)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """A body as it would read. Nothing is saved."""
        me = self.member()
        asked = read_as(shapes.PageDraft, request.data)
        page = None if asked.page is None else or_404(visible_pages(me).filter(pk=asked.page).first())
        return Response(shapes.PagePreview(rendering.preview(me, asked.body, page).strip()))
