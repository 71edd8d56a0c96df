from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.access import Actor
from campaigns.models import Role
from campaigns.people.serializers import (
    ClaimSerializer,
    GuestSerializer,
    InvitationSerializer,
    InviteSerializer,
    MemberSerializer,
    NewClaimSerializer,
    NewGuestSerializer,
    NewInviteSerializer,
)
from campaigns.people.services import accounts, invitations, links, logins, membership, tokens
from campaigns.web.serializers import SinceSerializer
from campaigns.web.views import AnonymousView, ServiceView


class Invites(ServiceView):
    feed_key = "code"

    @extend_schema(
        operation_id="list_invites", parameters=[SinceSerializer], responses=InviteSerializer(many=True)
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """A campaign's invites. Owners only, with the `manage` scope, since a code lets its holder in."""
        owner = self.member(Role.OWNER)
        self.actor.needs("manage")
        return self.listing(InviteSerializer, owner.campaign.invites.all(), "updated_at")

    @extend_schema(operation_id="make_invite", request=NewInviteSerializer, responses={201: InviteSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Make an invite link. Left as it is, it lets in any number of players and never expires."""
        invite = invitations.invite(self.member(Role.OWNER), **self.body(NewInviteSerializer))
        return self.reply(InviteSerializer, invite, 201)


class OneInvite(ServiceView):
    @extend_schema(operation_id="revoke_invite", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, code: str) -> Response:
        """Revoke an invite. Those whom it let in stay."""
        invitations.revoke(self.member(), code)
        return Response(status=204)


class Claims(ServiceView):
    @extend_schema(operation_id="make_claim", request=NewClaimSerializer, responses={201: ClaimSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Make a single-use link by which someone takes over a member who has no account."""
        owner = self.member(Role.OWNER)
        member = membership.member_numbered(owner.campaign, self.body(NewClaimSerializer)["member"])
        claim = invitations.offer_claim(owner, member)
        url = links.absolute(claim.path, request)
        return self.reply(ClaimSerializer, {**vars(claim), "url": url}, 201)


class InvitePreview(AnonymousView):
    @extend_schema(operation_id="get_invitation", responses=InvitationSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Where an invite or claim code leads."""
        return self.reply(InvitationSerializer, invitations.look_up(code))


class Acceptance(ServiceView):
    @extend_schema(operation_id="accept_invite", request=None, responses=MemberSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Join by an invite or claim code. Accepting an invite twice changes nothing."""
        return self.reply(MemberSerializer, invitations.accept(self.actor, code))


class Guests(AnonymousView):
    @extend_schema(operation_id="join_as_guest", request=NewGuestSerializer, responses={201: GuestSerializer})
    def post(self, request: Request, code: str) -> Response:
        """Join with only a name. The token is the new guest's one way in, so keep it."""
        name = self.body(NewGuestSerializer)["name"]
        logins.throttle_signups(request)
        guest, member = accounts.join_as_guest(code, name)
        _, secret = tokens.mint(Actor(guest), "Joined as a guest")
        return self.reply(GuestSerializer, {"member": member, "token": secret}, 201)
