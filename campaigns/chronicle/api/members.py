"""The chronicle over REST."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns import access
from campaigns.api.sessions import count
from campaigns.chronicle.models import PublicLink, Recap
from campaigns.chronicle.serializers import NewRecap, PublicLinkState, RecapSerializer
from campaigns.chronicle.services import public_links, recaps, search, standings, timeline
from campaigns.kernel.reading import read_as
from campaigns.models import Member
from campaigns.people.services import links
from campaigns.play.viewing import read_number
from campaigns.web.openapi import list_of
from campaigns.web.resources import InCampaign

CHAPTERS = 50


class ChronicleView(APIView):
    member: Member

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = access.membership(access.actor_of(request), kwargs["campaign_id"])

    def listing(self, results: list[Any], name: str = "", following: Any = None) -> Response:
        url = following and replace_query_param(self.request.build_absolute_uri(), name, following)
        return Response({"results": results, "next": url})


class TimelineView(ChronicleView):
    @extend_schema(
        operation_id="list_chapters",
        parameters=[count("before", "Only sessions with a lower number.")],
        responses=list_of(timeline.Chapter),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The sessions that were played, newest first, with their recaps."""
        sessions = timeline.sessions_played().filter(campaign=campaign_id)
        if (before := read_number(request.query_params, "before")) is not None:
            sessions = sessions.filter(number__lt=before)
        rows = list(timeline.with_chapters(sessions)[: CHAPTERS + 1])
        following = rows[CHAPTERS - 1].number if len(rows) > CHAPTERS else None
        return self.listing(timeline.chapters(rows[:CHAPTERS]), "before", following)


class StandingsView(ChronicleView):
    @extend_schema(
        operation_id="list_standings_over_time",
        parameters=[
            OpenApiParameter(
                "season",
                {"type": "string", "pattern": "^(current|[0-9]{1,18})$"},
                description="A closed season's id, or `current`. Without it, the totals are for all time.",
            )
        ],
        responses=list_of(standings.StandingsOverTime),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """For each game, every player's running totals."""
        return self.listing(standings.over_time(campaign_id, request.query_params.get("season", "")))


class SearchView(ChronicleView):
    @extend_schema(
        operation_id="search_campaign",
        parameters=[
            OpenApiParameter(
                "q",
                {"type": "string", "maxLength": search.LONGEST_QUERY},
                description="Words that must all be there. Quotes make a phrase.",
            ),
            OpenApiParameter("cursor", {"type": "string", "pattern": "^[0-2]-[0-9]{1,19}$"}),
        ],
        responses=list_of(search.SearchHit),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """House rules, recaps and public lines of play. A snippet is plain text, in parts."""
        asked = request.query_params
        hits, cursor = search.search(campaign_id, asked.get("q", ""), asked.get("cursor", ""))
        return self.listing(hits, "cursor", cursor)


class PublicLinkView(ChronicleView):
    def show(self, link: PublicLink | None) -> Response:
        url = links.absolute(link.get_absolute_url(), self.request) if link else None
        return Response(PublicLinkState(url, link.created_at if link else None))

    @extend_schema(operation_id="get_public_link", responses=PublicLinkState)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """For owners. `url` is null while there is no link."""
        access.actor_of(request).needs("manage")
        return self.show(public_links.link_of(self.member))

    @extend_schema(operation_id="make_public_link", request=None, responses=PublicLinkState)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Make the link, unless there is one."""
        return self.show(public_links.publish(self.member))

    @extend_schema(operation_id="revoke_public_link", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        """It stops working at once. The next one will be different."""
        public_links.revoke(self.member)
        return Response(status=204)


class RecapViewSet(InCampaign, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Recap]):
    """Members' own accounts of sessions. Its author or an owner may delete one."""

    queryset = Recap.objects.select_related("author")
    serializer_class = RecapSerializer
    filterset_fields = ("session",)
    write_scope = "play"

    @extend_schema(request=NewRecap, responses={201: RecapSerializer})
    def create(self, request: Request) -> Response:
        """Write your recap of a session, in place of any that you had."""
        asked = read_as(NewRecap, request.data)
        session, member = access.session_of(self.actor, asked.session)
        return Response(RecapSerializer(recaps.write_recap(member, session, asked.words)).data, 201)

    def perform_destroy(self, instance: Recap) -> None:
        recaps.delete_recap(self.member_in(instance.campaign), instance)
