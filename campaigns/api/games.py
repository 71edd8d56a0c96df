"""The games on this server, and a campaign's switches for each."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.serializers import GameSummary
from campaigns.kernel.fields import schema_of
from campaigns.kernel.refusal import or_404
from campaigns.models import Member
from campaigns.play.adapter import Adapter, adapters
from campaigns.play.opening import campaign_options, first_seat_fields, listed_characters, suggested_options
from campaigns.play.sessions import set_campaign_options
from campaigns.web.openapi import list_of
from campaigns.web.views import ServiceView


def summary_of(adapter: Adapter, member: Member, query: Mapping[str, Any]) -> GameSummary:
    game, campaign = adapter.game, member.campaign
    options = campaign_options(adapter, campaign)
    meant = options | {name: query[name] for name in adapter.leading_options if name in query}
    fields, seat_fields = adapter.option_fields(campaign), first_seat_fields(adapter, member, meant)
    return GameSummary(
        name=game.name,
        title=game.title,
        blurb=adapter.blurb,
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        bots=list(game.bots),
        bot_blurbs=dict(game.bot_blurbs),
        rulebook=adapter.rulebook,
        options_schema=schema_of(fields),
        options=options,
        seat_schema=schema_of(seat_fields),
        characters=listed_characters(adapter, campaign, seat_fields),
        suggested_options=suggested_options(adapter, campaign, fields),
        presets=list(adapter.presets(campaign)),
    )


class GamesView(ServiceView):
    @extend_schema(operation_id="list_games", responses=list_of(GameSummary))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The games on this server, with this campaign's switches for each.

        Give an option that decides what sort of game it is, as in `?encounter=The Rat Cellar`, for a
        `seat_schema` that suits it.
        """
        member = self.member()
        games = [summary_of(each, member, request.query_params) for each in adapters().values()]
        return Response({"results": games, "next": None})


class GameOptionsView(ServiceView):
    @extend_schema(operation_id="get_game_options", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, campaign_id: UUID, game: str) -> Response:
        """This campaign's switches for one game."""
        campaign = self.member().campaign
        return Response(campaign_options(_adapter(game), campaign))

    @extend_schema(
        operation_id="set_game_options", request=OpenApiTypes.OBJECT, responses=OpenApiTypes.OBJECT
    )
    def put(self, request: Request, campaign_id: UUID, game: str) -> Response:
        """Set switches, as an owner. Those left out stay as they are."""
        return Response(set_campaign_options(self.member(), _adapter(game).game.name, request.data))


def _adapter(game: str) -> Adapter:
    return or_404(adapters().get(game), "This server has no such game.")
