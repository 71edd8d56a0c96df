"""What the page after an import does that claim links alone do not."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.archive import claims
from campaigns.models import Role
from campaigns.people import membership
from campaigns.people.api.base import PeopleView
from campaigns.people.api.shapes import MemberSerializer, NewClaimSerializer


class OwnPlace(PeopleView):
    @extend_schema(operation_id="claim_own_place", request=NewClaimSerializer, responses=MemberSerializer)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """After importing a campaign, become the member that you were in it. You stay an owner."""
        me = self.member(Role.OWNER)
        was = membership.member_numbered(me.campaign, self.body(NewClaimSerializer)["member"])
        claims.claim_own(self.actor, me, was)
        return self.reply(MemberSerializer, self.member())
