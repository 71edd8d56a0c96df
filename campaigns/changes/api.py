from typing import Any
from uuid import UUID

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.changes.serializers import ChangeFeed, ChangesQuerySerializer
from campaigns.changes.services import following
from campaigns.web.views import ServiceView


class Changes(ServiceView):
    own_errors = {410: "The cursor is too old. Start again without one."}

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        # DRF is about to replace `request` with its own wrapper, which no other view would take.
        self.plain_request = request

    @extend_schema(operation_id="list_changes", parameters=[ChangesQuerySerializer], responses=ChangeFeed)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """The rows of the campaign's lists that you would now read differently than at the cursor `after`.

        Without `after`, only the present cursor: take it first, and then read the lists. A cursor that is
        too old gets 410.
        """
        member, after = self.member(), self.query(ChangesQuerySerializer).get("after")
        follower = following.follower_for(self.actor, member)
        batch = following.batch_at(follower, after) if after else None
        following.catch_up(self.plain_request, follower)
        if batch is None:
            # Reading some lists for the first time adds their built-in rows, and with them rows of others.
            following.catch_up(self.plain_request, follower)
            return Response(ChangeFeed([], following.present_cursor(follower), following.readable(follower)))
        return Response(ChangeFeed(*following.changes_after(batch)))
