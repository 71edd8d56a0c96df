"""The API under a public link: what a spectator sees, with no chat and no usernames."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.api.sessions import AT, PAGING, show_events, show_snapshot
from campaigns.chronicle.services.public_links import link_with, session_under, unlisted
from campaigns.play.schemas import SessionEvent, Snapshot
from campaigns.play.viewing import PUBLIC
from campaigns.web.openapi import list_of
from campaigns.web.views import AnonymousView


class PublicView(AnonymousView):
    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Any:
        return unlisted(super().finalize_response(request, response, *args, **kwargs))


class PublicSnapshotView(PublicView):
    @extend_schema(operation_id="get_public_session", parameters=[AT], responses=Snapshot)
    def get(self, request: Request, code: str, number: int) -> Response:
        """A session under a public link, by its number in the campaign."""
        shown = show_snapshot(request, session_under(link_with(code), number), PUBLIC)
        snapshot = msgspec.json.decode(shown.data)
        # A game's options may name an account, as who runs the monsters does.
        seats = [seat | {"user": None} for seat in snapshot["seats"]]
        options = {name: each for name, each in snapshot["options"].items() if not str(each).startswith("@")}
        return Response(snapshot | {"seats": seats, "options": options})


class PublicEventsView(PublicView):
    @extend_schema(operation_id="list_public_events", parameters=PAGING, responses=list_of(SessionEvent))
    def get(self, request: Request, code: str, number: int) -> Response:
        """Its public log."""
        return show_events(request, session_under(link_with(code), number), PUBLIC)
