from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.pages import CursorPages
from campaigns.api.sessions import SessionView
from campaigns.kernel import limits
from campaigns.kernel.reading import read_as
from campaigns.play import chat
from campaigns.play.commands import check_key, check_rate


class NewChatMessage(Struct):
    words: str
    key: Annotated[str, Meta(max_length=limits.KEY)] = ""


class ChatChange(Struct):
    hidden: bool


class ChatView(SessionView):
    page_order = "-pk"

    def get(self, request: Request, session_id: UUID) -> Response:
        pages = CursorPages()
        lines = pages.paginate_queryset(self.session.chat.select_related("member"), request, self) or []
        return pages.get_paginated_response([chat.message_of(line) for line in lines])

    def post(self, request: Request, session_id: UUID) -> Response:
        check_rate(self.actor.user.pk)
        said = read_as(NewChatMessage, request.data)
        return Response(chat.say(self.session, self.member, said.words, check_key(said.key)), 201)


class ChatLineView(SessionView):
    write_scope = "manage"

    def patch(self, request: Request, session_id: UUID, line_id: int) -> Response:
        hidden = read_as(ChatChange, request.data).hidden
        return Response(chat.hide_line(self.session, self.member, line_id, hidden))
