from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.sessions import SessionView
from campaigns.web.views import ServiceView
from campaigns.world.services.previously import Previously, StorySoFar, previously, story_so_far


class PreviouslyView(SessionView):
    @extend_schema(operation_id="get_previously", responses=Previously)
    def get(self, request: Request, session_id: UUID) -> Response:
        """What this session opens with: where the last one left off, and the open threads."""
        return Response(previously(self.member, self.session))


class StorySoFarView(ServiceView):
    @extend_schema(operation_id="get_story_so_far", responses=StorySoFar)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What a newcomer needs to know: who is who, what has happened, and what is still open."""
        return Response(story_so_far(self.member()))
