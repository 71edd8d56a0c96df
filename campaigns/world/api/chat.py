"""The campaign's own chat over REST. Its lines, limits and hiding are those of a session's."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.chat import PAGING, say, show_lines
from campaigns.api.serializers import ChatChange, NewChatMessage
from campaigns.api.sessions import WAIT, check_wait, count
from campaigns.broadcast import ChatMessage
from campaigns.kernel.reading import read_as
from campaigns.models import ChatLine
from campaigns.play import chat
from campaigns.play.viewing import read_number
from campaigns.web.openapi import list_of
from campaigns.web.views import ServiceView


class CampaignChatView(ServiceView):
    queryset = ChatLine.objects.all()
    page_order = "-pk"
    feed_key = "id"
    write_scope = "play"

    @extend_schema(
        operation_id="list_campaign_chat",
        parameters=[
            *PAGING,
            count("before", "Only lines with a lower id."),
            count("after", "Only lines with a higher id."),
            WAIT,
        ],
        responses=list_of(ChatMessage),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The campaign's lasting chat, newest first.

        With `wait`, the reply is held while it would be empty, or would match your `If-None-Match`.
        """
        lines = self.member().campaign.chat.all()
        check_wait(request)
        for name, lookup in (("before", "pk__lt"), ("after", "pk__gt")):
            if (line_id := read_number(request.query_params, name)) is not None:
                lines = lines.filter(**{lookup: line_id})
        return show_lines(self, lines)

    @extend_schema(operation_id="say_in_campaign", request=NewChatMessage, responses={201: ChatMessage})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Say something. With a `key`, saying it again does nothing more."""
        member = self.member()
        return say(request, member.campaign, member)


class CampaignChatLineView(ServiceView):
    @extend_schema(operation_id="get_campaign_chat_line", responses=ChatMessage)
    def get(self, request: Request, campaign_id: UUID, line_id: int) -> Response:
        """One line of the campaign's chat."""
        return Response(chat.message_of(chat.line_in(self.member().campaign, line_id)))

    @extend_schema(operation_id="hide_campaign_chat_line", request=ChatChange, responses=ChatMessage)
    def patch(self, request: Request, campaign_id: UUID, line_id: int) -> Response:
        """Hide a line or show it again, as an owner."""
        member, hidden = self.member(), read_as(ChatChange, request.data).hidden
        return Response(chat.hide_line(member.campaign, member, line_id, hidden))
