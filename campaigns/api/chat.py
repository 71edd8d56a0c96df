from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import access
from campaigns.api.serializers import ChatChange, NewChatMessage
from campaigns.api.sessions import SessionView, count
from campaigns.broadcast import ChatMessage
from campaigns.kernel.reading import read_as
from campaigns.models import ChatLine, Member
from campaigns.play import chat
from campaigns.play.commands import check_key, check_rate
from campaigns.web.openapi import list_of
from campaigns.web.pagination import ListPagination

PAGING = [OpenApiParameter("cursor"), count("limit", "Lines to a page.")]


def show_lines(view: APIView, lines: QuerySet[ChatLine]) -> Response:
    pages = ListPagination()
    page = pages.paginate_queryset(lines.select_related("member"), view.request, view) or []
    return pages.get_paginated_response([chat.message_of(line) for line in page])


def say(request: Request, place: chat.Place, member: Member) -> Response:
    check_rate(access.actor_of(request).user.pk)
    said = read_as(NewChatMessage, request.data)
    return Response(chat.say(place, member, said.words, check_key(said.key)), 201)


class ChatView(SessionView):
    queryset = ChatLine.objects.all()
    page_order = "-pk"
    feed_key = "id"

    @extend_schema(operation_id="list_chat", parameters=PAGING, responses=list_of(ChatMessage))
    def get(self, request: Request, session_id: UUID) -> Response:
        """Side chat, newest first."""
        return show_lines(self, self.session.chat.all())

    @extend_schema(operation_id="say", request=NewChatMessage, responses={201: ChatMessage})
    def post(self, request: Request, session_id: UUID) -> Response:
        """Say something. With a `key`, saying it again does nothing more."""
        return say(request, self.session, self.member)


class ChatLineView(SessionView):
    write_scope = "manage"

    @extend_schema(operation_id="get_chat_line", responses=ChatMessage)
    def get(self, request: Request, session_id: UUID, line_id: int) -> Response:
        """One line of the chat."""
        return Response(chat.message_of(chat.line_in(self.session, line_id)))

    @extend_schema(operation_id="hide_chat_line", request=ChatChange, responses=ChatMessage)
    def patch(self, request: Request, session_id: UUID, line_id: int) -> Response:
        """Hide a line or show it again, as an owner."""
        hidden = read_as(ChatChange, request.data).hidden
        return Response(chat.hide_line(self.session, self.member, line_id, hidden))
