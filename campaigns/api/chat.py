from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.serializers import ChatChange, NewChatMessage
from campaigns.api.sessions import SessionView, count
from campaigns.broadcast import ChatMessage
from campaigns.kernel.reading import read_as
from campaigns.play import chat
from campaigns.play.commands import check_key, check_rate
from campaigns.web.openapi import list_of
from campaigns.web.pagination import ListPagination


class ChatView(SessionView):
    page_order = "-pk"

    @extend_schema(
        operation_id="list_chat",
        parameters=[OpenApiParameter("cursor"), count("limit", "Lines to a page.")],
        responses=list_of(ChatMessage),
    )
    def get(self, request: Request, session_id: UUID) -> Response:
        """Side chat, newest first."""
        pages = ListPagination()
        lines = pages.paginate_queryset(self.session.chat.select_related("member"), request, self) or []
        return pages.get_paginated_response([chat.message_of(line) for line in lines])

    @extend_schema(operation_id="say", request=NewChatMessage, responses={201: ChatMessage})
    def post(self, request: Request, session_id: UUID) -> Response:
        """Say something. With a `key`, saying it again does nothing more."""
        check_rate(self.actor.user.pk)
        said = read_as(NewChatMessage, request.data)
        return Response(chat.say(self.session, self.member, said.words, check_key(said.key)), 201)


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
