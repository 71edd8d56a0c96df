"""What friends share: evenings, who is away, and nudges."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.sessions import SessionView
from campaigns.kernel.reading import read_as
from campaigns.models import Role
from campaigns.post.serializers import (
    AttendanceSerializer,
    EveningSerializer,
    EveningsQuerySerializer,
    FriendAbsenceSerializer,
    NewNudge,
)
from campaigns.post.services import evenings, nudges, time_off
from campaigns.post.services.calendars import calendar_download
from campaigns.web.openapi import list_of
from campaigns.web.renderers import AnyAccept
from campaigns.web.views import ServiceView


class CampaignAbsences(ServiceView):
    page_order = "first_day"
    feed_key = "id"

    @extend_schema(operation_id="list_absences", responses=FriendAbsenceSerializer(many=True))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Which members are away or will be, the soonest first."""
        return self.listing(FriendAbsenceSerializer, time_off.absences_in(self.member().campaign))


class Evenings(ServiceView):
    page_order = "starts_at"
    feed_key = "id"
    write_scope = "play"

    @extend_schema(
        operation_id="list_evenings",
        parameters=[EveningsQuerySerializer],
        responses=EveningSerializer(many=True),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The earliest first."""
        rows = evenings.with_attendance().filter(campaign=self.member().campaign)
        if after := self.query(EveningsQuerySerializer).get("starts_after"):
            rows = rows.filter(starts_at__gt=after)
        return self.listing(
            EveningSerializer, rows, "updated_at", "series__updated_at", "attendance__member__renamed_at"
        )

    @extend_schema(operation_id="plan_evening", request=EveningSerializer, responses={201: EveningSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """The other members get a notice."""
        evening = evenings.plan(self.member(Role.PLAYER), **self.body(EveningSerializer))
        return self.reply(EveningSerializer, evening, 201)


class OneEvening(ServiceView):
    write_scope = "play"

    @extend_schema(operation_id="get_evening", responses=EveningSerializer)
    def get(self, request: Request, campaign_id: UUID, evening_id: UUID) -> Response:
        """With who is coming."""
        return self.reply(EveningSerializer, evenings.evening_of(self.member(), evening_id))

    @extend_schema(operation_id="change_evening", request=EveningSerializer, responses=EveningSerializer)
    def patch(self, request: Request, campaign_id: UUID, evening_id: UUID) -> Response:
        """Change it or call it off, as its planner or an owner. A new time clears the others' answers."""
        member, changes = self.member(Role.PLAYER), self.body(EveningSerializer, partial=True)
        return self.reply(EveningSerializer, evenings.change(member, evening_id, **changes))


class MyAttendance(ServiceView):
    write_scope = "play"

    @extend_schema(operation_id="get_evening_answers", responses=EveningSerializer)
    def get(self, request: Request, campaign_id: UUID, evening_id: UUID) -> Response:
        """The evening that I would be answering, with its ETag: a new time is a new question."""
        return self.reply(EveningSerializer, evenings.evening_of(self.member(), evening_id))

    @extend_schema(operation_id="answer_evening", request=AttendanceSerializer, responses=EveningSerializer)
    def put(self, request: Request, campaign_id: UUID, evening_id: UUID) -> Response:
        """Say whether I am coming."""
        evening = evenings.answer(self.member(), evening_id, **self.body(AttendanceSerializer))
        return self.reply(EveningSerializer, evening)


class EveningCalendar(ServiceView):
    content_negotiation_class = AnyAccept

    @extend_schema(operation_id="get_evening_calendar", responses={(200, "text/calendar"): OpenApiTypes.STR})
    def get(self, request: Request, campaign_id: UUID, evening_id: UUID) -> HttpResponse:
        """An iCalendar file. That of a weekly evening has all its weeks."""
        return calendar_download(evenings.evening_of(self.member(), evening_id))


class Nudges(SessionView):
    @extend_schema(operation_id="list_awaited_friends", responses=list_of(nudges.AwaitedFriend))
    def get(self, request: Request, session_id: UUID) -> Response:
        """The others whom play waits for: whether they are away, and when they can be nudged."""
        return Response({"results": nudges.awaited_friends(self.session, self.member), "next": None})

    @extend_schema(operation_id="nudge", request=NewNudge, responses=list_of(nudges.NudgeSent))
    def post(self, request: Request, session_id: UUID) -> Response:
        """Nudge the holder of `seat`, or else everyone awaited who can be nudged. Too soon is a 429."""
        seat = read_as(NewNudge, request.data).seat
        return Response({"results": nudges.nudge(self.session, self.member, seat), "next": None})
