"""The landing page's buttons, for an account that already exists."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.first_steps import practice
from campaigns.first_steps.serializers import DemoVisit
from campaigns.first_steps.services import demo_visits
from campaigns.play.schemas import Snapshot
from campaigns.play.sessions import who_is
from campaigns.play.viewing import Viewer, Window
from campaigns.web.views import ServiceView


class PracticeView(ServiceView):
    @extend_schema(operation_id="open_practice_table", request=None, responses=Snapshot)
    def post(self, request: Request, game: str) -> Response:
        """A running table of this game in my practice campaign: the one under way, or else a new one."""
        session, me = access.session_of(self.actor, practice.practice_table(self.actor, game).pk)
        return Response(Window(session).latest(Viewer(who_is(me), acts="play" in self.actor.scopes)))


class DemoView(ServiceView):
    @extend_schema(operation_id="visit_demo", request=None, responses=DemoVisit)
    def post(self, request: Request) -> Response:
        """Step into the demo campaign as a spectator, if this server has one."""
        self.actor.needs_whole_account()
        return Response(DemoVisit(demo_visits.step_in(self.actor).campaign_id))
