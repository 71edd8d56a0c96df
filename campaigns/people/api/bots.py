from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.models import Role
from campaigns.people.serializers import BotSerializer, NewBotSerializer
from campaigns.people.services import bots
from campaigns.web.views import ServiceView


class Bots(ServiceView):
    @extend_schema(operation_id="make_bot", request=NewBotSerializer, responses={201: BotSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """As an owner, add a player for a program to play. Remove it as you would any member."""
        bot, secret = bots.make_bot(self.member(Role.OWNER), **self.body(NewBotSerializer))
        return self.reply(BotSerializer, bot, 201, secret=secret)


class BotToken(ServiceView):
    @extend_schema(operation_id="replace_bot_token", request=None, responses={201: BotSerializer})
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        """As an owner, give the bot with this member's number a new token, which ends its old one.

        A bot that was removed or imported gets a new account as well."""
        bot, secret = bots.replace_token(self.member(Role.OWNER), number)
        return self.reply(BotSerializer, bot, 201, secret=secret)
