from uuid import UUID

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.sessions import SessionView
from campaigns.chronicle.serializers import EndingChange, SessionEnding
from campaigns.chronicle.services import endings
from campaigns.chronicle.services.timeline import cliffhanger_of
from campaigns.kernel.reading import read_as


class EndingView(SessionView):
    @extend_schema(operation_id="get_session_ending", responses=SessionEnding)
    def get(self, request: Request, session_id: UUID) -> Response:
        """The title and the cliffhanger that the players gave it. Either may be empty."""
        return Response(SessionEnding(self.session.title, cliffhanger_of(self.session)))

    @extend_schema(operation_id="change_session_ending", request=EndingChange, responses=SessionEnding)
    def patch(self, request: Request, session_id: UUID) -> Response:
        """Any player may write the cliffhanger, and the host or an owner the title. Empty removes one."""
        asked = read_as(EndingChange, request.data)
        endings.change_ending(self.member, self.session, **msgspec.to_builtins(asked))
        return self.get(request, session_id)
