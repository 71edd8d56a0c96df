"""Sessions over REST: snapshots, commands and the log."""

from typing import Any
from uuid import UUID

from msgspec import Struct
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns import access
from campaigns.api.resources import InCampaign
from campaigns.kernel import Malformed
from campaigns.kernel.reading import read_as
from campaigns.kernel.refusal import Unseen
from campaigns.models import GameSession, Member, Role
from campaigns.play import history, mending, orders, pipeline, sessions, store
from campaigns.play.commands import read_submission
from campaigns.play.turns import turns_of
from campaigns.play.viewing import Viewer, Window, read_number, viewer_for


class SessionView(APIView):
    write_scope = "play"
    session: GameSession
    member: Member

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.actor = access.actor_of(request)
        self.session, self.member = access.session_of(self.actor, kwargs["session_id"])

    def viewer(self) -> Viewer:
        return viewer_for(self.session, self.member, self.request.query_params, "play" in self.actor.scopes)

    def snapshot_now(self, viewer: Viewer) -> Response:
        self.session.refresh_from_db(fields=["seq"])
        return Response(Window(self.session).latest(viewer))


def show_snapshot(request: Request, session: GameSession, viewer: Viewer) -> Response:
    at = read_number(request.query_params, "at")
    if at is not None and at > session.seq:
        raise Unseen("The session has no such step.")
    return Response(Window(session).latest(viewer) if at is None else Window(session).past(at, viewer))


def show_events(request: Request, session: GameSession, viewer: Viewer) -> Response:
    after, before, limit = (read_number(request.query_params, name) for name in ("after", "before", "limit"))
    until = session.seq if before is None else min(session.seq, before - 1)
    size = min(limit or history.PAGE_EVENTS, history.PAGE_EVENTS)
    page = history.page_of(session.pk, viewer, after or 0, until, before is not None, size)
    following = None
    if page.more:
        name, step = ("after", page.steps[-1]) if before is None else ("before", page.steps[0])
        following = replace_query_param(request.build_absolute_uri(), name, step.seq)
    return Response({"results": Window(session).events(page.steps, viewer), "next": following})


class SnapshotView(SessionView):
    def get(self, request: Request, session_id: UUID) -> Response:
        return show_snapshot(request, self.session, self.viewer())


class EventsView(SessionView):
    def get(self, request: Request, session_id: UUID) -> Response:
        return show_events(request, self.session, self.viewer())


class CommandsView(SessionView):
    def post(self, request: Request, session_id: UUID) -> Response:
        viewer = self.viewer()
        pipeline.submit(read_submission(self.session.pk, self.actor, request.data))
        return self.snapshot_now(viewer)


class EndView(SessionView):
    def post(self, request: Request, session_id: UUID) -> Response:
        viewer = self.viewer()
        sessions.end_session(self.session, self.member)
        return self.snapshot_now(viewer)


class TextChange(Struct, forbid_unknown_fields=True):
    words: str | None = None
    hidden: bool | None = None


class TextView(SessionView):
    def patch(self, request: Request, session_id: UUID, number: int) -> Response:
        viewer, change = self.viewer(), read_as(TextChange, request.data)
        if (change.words is None) == (change.hidden is None):
            raise Malformed("Give either `words` or `hidden`.")
        if change.hidden is None:
            mending.mend(self.session, self.member, number, change.words)
        else:
            self.actor.needs("manage")
            mending.hide(self.session, self.member, number, change.hidden)
        return self.snapshot_now(viewer)


class PrivateDataView(SessionView):
    def get(self, request: Request, session_id: UUID, seat: int) -> Response:
        sessions.require_seat(store.position_at(self.session, self.session.seq).table, self.member, seat)
        return Response(orders.private_data(self.session, seat, self.member.number))

    def put(self, request: Request, session_id: UUID, seat: int) -> Response:
        return Response(sessions.set_private_data(self.session, self.member, seat, request.data))


class SessionSummarySerializer(serializers.ModelSerializer[GameSession]):
    title = serializers.CharField(source="__str__")
    host = serializers.IntegerField(source="host.number")

    class Meta:
        model = GameSession
        fields = (
            *("id", "game", "status", "campaign", "number", "title", "pace", "seq", "host"),
            *("created_at", "started_at", "finished_at", "updated_at"),
        )
        read_only_fields = fields


class CampaignSessionsView(InCampaign, generics.ListAPIView[GameSession]):
    queryset = GameSession.objects.select_related("host")
    serializer_class = SessionSummarySerializer
    filterset_fields = ("game", "status", "pace")
    page_order = "number"
    write_scope = "play"

    def filter_queryset(self, queryset: Any) -> Any:
        member = access.membership(access.actor_of(self.request), self.kwargs["campaign_id"])
        return super().filter_queryset(queryset.filter(campaign=member.campaign))

    def post(self, request: Request, campaign_id: UUID) -> Response:
        host = access.membership(access.actor_of(request), campaign_id, Role.PLAYER)
        session = sessions.open_session(host, read_as(sessions.NewSession, request.data))
        return Response(Window(session).latest(Viewer(sessions.who_is(host))), 201)


class TurnsView(APIView):
    def get(self, request: Request) -> Response:
        site = request.build_absolute_uri("/").rstrip("/")
        return Response({"results": turns_of(access.actor_of(request), site), "next": None})
