"""Sessions over REST: snapshots, commands and the log."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from campaigns import access
from campaigns.api.openapi.games import named
from campaigns.api.serializers import SessionSummarySerializer, TextChange
from campaigns.jobs.giving_way import give_way
from campaigns.kernel import Malformed, limits
from campaigns.kernel.reading import read_as
from campaigns.kernel.refusal import Unseen
from campaigns.models import GameSession, Member, Role
from campaigns.play import history, orders, pipeline, removal, sessions, store, text_edits
from campaigns.play.commands import CommandBody, read_submission
from campaigns.play.schemas import EventText, SessionEvent, Snapshot, Turn
from campaigns.play.turns import turns_of
from campaigns.play.viewing import Viewer, Window, read_number, viewer_for
from campaigns.row_lookup import row_where
from campaigns.web.openapi import list_of
from campaigns.web.resources import InCampaign


def count(name: str, description: str, most: int = 999_999_999) -> OpenApiParameter:
    return OpenApiParameter(name, {"type": "integer", "minimum": 0, "maximum": most}, description=description)


SIGHT = [
    count("seat", "See as one of your seats only."),
    OpenApiParameter("as", enum=["public"], description="See as a spectator does, with no offers."),
]
AT = count("at", "A past step. It comes without offers.")
PAGING = [
    count("after", "Only steps after this one."),
    count("before", "The latest page before this step; `next` then goes further back."),
    count("limit", f"About how many events to a page, up to {history.PAGE_EVENTS}."),
]
WAIT = count("wait", "With nothing new, wait this many seconds for it.", limits.LONG_POLL_SECONDS)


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
        self.session.seq = row_where(GameSession, id=self.session.pk).seq
        return Response(Window(self.session).latest(viewer))


def show_snapshot(request: Request, session: GameSession, viewer: Viewer) -> Response:
    at = read_number(request.query_params, "at")
    if at is not None and at > session.seq:
        raise Unseen("The session has no such step.")
    return Response(Window(session).latest(viewer) if at is None else Window(session).past(at, viewer))


def check_wait(request: Request) -> None:
    if (read_number(request.query_params, "wait") or 0) > limits.LONG_POLL_SECONDS:
        raise Malformed(f"`wait` may be {limits.LONG_POLL_SECONDS} seconds at most.")


def show_events(request: Request, session: GameSession, viewer: Viewer) -> Response:
    after, before, limit = (read_number(request.query_params, name) for name in ("after", "before", "limit"))
    check_wait(request)
    until = session.seq if before is None else min(session.seq, before - 1)
    size = min(limit or history.PAGE_EVENTS, history.PAGE_EVENTS)
    page = history.page_of(session.pk, viewer.sees, after or 0, until, before is not None, size)
    following = None
    if page.more:
        name, step = ("after", page.steps[-1]) if before is None else ("before", page.steps[0])
        following = replace_query_param(request.build_absolute_uri(), name, step.seq)
    return Response({"results": Window(session).events(page.steps, viewer), "next": following})


class SnapshotView(SessionView):
    @extend_schema(operation_id="get_session", parameters=[*SIGHT, AT], responses=Snapshot)
    def get(self, request: Request, session_id: UUID) -> Response:
        """The table as you may see it, with all that you may do now."""
        return show_snapshot(request, self.session, self.viewer())

    @extend_schema(
        operation_id="change_session", parameters=SIGHT, request=sessions.SessionChange, responses=Snapshot
    )
    def patch(self, request: Request, session_id: UUID) -> Response:
        """Correct its title, as the host or an owner."""
        viewer = self.viewer()
        sessions.retitle(self.session, self.member, read_as(sessions.SessionChange, request.data).title)
        return self.snapshot_now(viewer)

    @extend_schema(operation_id="delete_session", responses={204: None})
    def delete(self, request: Request, session_id: UUID) -> Response:
        """Remove a session in which nobody has played, with its chat, as the host or an owner."""
        removal.remove_session(self.session, sessions.who_is(self.member))
        return Response(status=204)


class EventsView(SessionView):
    @extend_schema(
        operation_id="list_events", parameters=[*SIGHT, *PAGING, WAIT], responses=list_of(SessionEvent)
    )
    def get(self, request: Request, session_id: UUID) -> Response:
        """The log, oldest first. A step's events never straddle pages."""
        return show_events(request, self.session, self.viewer())


class CommandsView(SessionView):
    @extend_schema(operation_id="send_command", parameters=SIGHT, request=CommandBody, responses=Snapshot)
    def post(self, request: Request, session_id: UUID) -> Response:
        """Answer an offer. Sending it again with the same key does nothing more."""
        viewer = self.viewer()
        pipeline.submit(read_submission(self.session.pk, self.actor, request.data))
        return self.snapshot_now(viewer)


class EndView(SessionView):
    @extend_schema(operation_id="end_session", parameters=SIGHT, request=None, responses=Snapshot)
    def post(self, request: Request, session_id: UUID) -> Response:
        """Begin the game's own ending, as the host or an owner."""
        viewer = self.viewer()
        sessions.end_session(self.session, self.member)
        return self.snapshot_now(viewer)


class TextView(SessionView):
    @extend_schema(operation_id="get_text", responses=EventText)
    def get(self, request: Request, session_id: UUID, number: int) -> Response:
        """One text, as the log now shows it."""
        return Response(text_edits.text_as_shown(self.session, self.member, number))

    @extend_schema(operation_id="change_text", parameters=SIGHT, request=TextChange, responses=Snapshot)
    def patch(self, request: Request, session_id: UUID, number: int) -> Response:
        """Mend your own text or sum up a spoken one, with `words`; as an owner, set `hidden`."""
        viewer, change = self.viewer(), read_as(TextChange, request.data)
        if (change.words is None) == (change.hidden is None):
            raise Malformed("Give either `words` or `hidden`.")
        if change.hidden is None:
            text_edits.mend(self.session, self.member, number, change.words)
        else:
            self.actor.needs("manage")
            text_edits.hide(self.session, self.member, number, change.hidden)
        return self.snapshot_now(viewer)


class PrivateDataView(SessionView):
    @extend_schema(operation_id="get_private_data", responses={200: named("SeatPrivateData")})
    def get(self, request: Request, session_id: UUID, seat: int) -> Response:
        """What you keep for one of your seats."""
        sessions.require_seat(store.position_at(self.session, self.session.seq).table, self.member, seat)
        return Response(orders.private_data(self.session, seat, self.member.number))

    @extend_schema(
        operation_id="set_private_data",
        request={"application/json": named("SeatPrivateData")},
        responses={200: named("SeatPrivateData")},
    )
    def put(self, request: Request, session_id: UUID, seat: int) -> Response:
        """Replace it. A standing order that answers an open question does so at once."""
        return Response(sessions.set_private_data(self.session, self.member, seat, request.data))


@extend_schema_view(get=extend_schema(operation_id="list_sessions"))
class CampaignSessionsView(InCampaign, generics.ListAPIView[GameSession]):
    """A campaign's sessions, oldest first."""

    queryset = GameSession.objects.select_related("host")
    serializer_class = SessionSummarySerializer
    filterset_fields = ("game", "status", "pace")
    page_order = "number"
    feed_key = "id"
    write_scope = "play"

    def filter_queryset(self, queryset: Any) -> Any:
        return super().filter_queryset(queryset.filter(campaign=self.member().campaign))

    @extend_schema(operation_id="open_session", request=sessions.NewSession, responses={201: Snapshot})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Open a lobby, or with `seats` start at once."""
        host = self.member(Role.PLAYER)
        give_way()
        session = sessions.open_session(host, read_as(sessions.NewSession, request.data))
        return Response(Window(session).latest(Viewer(sessions.who_is(host))), 201)


class TurnsView(APIView):
    @extend_schema(operation_id="list_turns", responses=list_of(Turn))
    def get(self, request: Request) -> Response:
        """The sessions that wait for me, in all my campaigns."""
        site = request.build_absolute_uri("/").rstrip("/")
        return Response({"results": turns_of(access.actor_of(request), site), "next": None})
