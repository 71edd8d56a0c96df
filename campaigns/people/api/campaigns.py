from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.access import Actor
from campaigns.kernel.refusal import Refusal
from campaigns.models import Campaign, Role
from campaigns.people.serializers import (
    CampaignDetailsSerializer,
    CampaignSerializer,
    HandingOnSerializer,
    MemberChangeSerializer,
    MemberQuerySerializer,
    MemberSerializer,
)
from campaigns.people.services import membership
from campaigns.web.serializers import SinceSerializer
from campaigns.web.views import ServiceView


def _campaigns_of(actor: Actor) -> QuerySet[Campaign]:
    mine = Campaign.objects.filter(members__in=access.memberships(actor))
    return mine.annotate(role=F("members__role"), role_changed=F("members__updated_at"))


class Campaigns(ServiceView):
    page_order = "created_at"
    feed_key = "id"

    @extend_schema(
        operation_id="list_campaigns", parameters=[SinceSerializer], responses=CampaignSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The campaigns that I am in."""
        rows = _campaigns_of(self.actor)
        return self.listing(CampaignSerializer, rows, "updated_at", "role_changed")

    @extend_schema(
        operation_id="make_campaign", request=CampaignDetailsSerializer, responses={201: CampaignSerializer}
    )
    def post(self, request: Request) -> Response:
        """Start a campaign, as its owner."""
        owner = membership.found_campaign(self.actor, **self.body(CampaignDetailsSerializer))
        return self.reply(CampaignSerializer, _campaigns_of(self.actor).get(pk=owner.campaign_id), 201)


class OneCampaign(ServiceView):
    @extend_schema(operation_id="get_campaign", responses=CampaignSerializer)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """One campaign."""
        campaign = _campaigns_of(self.actor).get(pk=self.member().campaign_id)
        return self.reply(CampaignSerializer, campaign)

    @extend_schema(
        operation_id="change_campaign", request=CampaignDetailsSerializer, responses=CampaignSerializer
    )
    def patch(self, request: Request, campaign_id: UUID) -> Response:
        """Rename or describe a campaign. Owners only."""
        owner = self.member(Role.OWNER)
        membership.describe_campaign(owner, **self.body(CampaignDetailsSerializer, partial=True))
        return self.get(request, campaign_id)

    @extend_schema(operation_id="delete_campaign", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        """Delete a campaign and all its history, for everyone. Owners only."""
        membership.delete_campaign(self.member())
        return Response(status=204)


class Members(ServiceView):
    page_order = "number"
    feed_key = "number"
    feed_query = "former=true"

    @extend_schema(
        operation_id="list_members", parameters=[MemberQuerySerializer], responses=MemberSerializer(many=True)
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """Who is in a campaign."""
        rows = self.member().campaign.members.select_related("user")
        if not any(self.query(MemberQuerySerializer).values()):
            rows = rows.filter(active=True)
        return self.listing(MemberSerializer, rows, "updated_at")


class OneMember(ServiceView):
    @extend_schema(operation_id="get_member", responses=MemberSerializer)
    def get(self, request: Request, campaign_id: UUID, username: str) -> Response:
        """One member."""
        return self.reply(MemberSerializer, membership.member_called(self.member().campaign, username))

    @extend_schema(operation_id="change_member", request=MemberChangeSerializer, responses=MemberSerializer)
    @transaction.atomic
    def patch(self, request: Request, campaign_id: UUID, username: str) -> Response:
        """An owner changes anyone's role or name. Others change only their own name."""
        me = self.member()
        member = membership.member_called(me.campaign, username)
        if member != me:
            access.require(me, Role.OWNER)
        body = self.body(MemberChangeSerializer)
        if "name" in body:
            membership.rename_member(me, member, body["name"])
        if body.get("role", member.role) != member.role:
            membership.change_role(me, member, body["role"])
        return self.reply(MemberSerializer, member)

    @extend_schema(operation_id="remove_member", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, username: str) -> Response:
        """Leave, or as an owner remove someone. What they wrote stays. The last owner cannot go. Someone
        who is removed can come back only by an invite made since."""
        me = self.member()
        membership.remove(me, membership.member_called(me.campaign, username))
        return Response(status=204)


class UnclaimedMember(ServiceView):
    @extend_schema(operation_id="remove_unclaimed_member", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, number: int) -> Response:
        """As an owner, stop waiting for an imported member who has no account here. Their claim link ends."""
        me = self.member(Role.OWNER)
        member = membership.member_numbered(me.campaign, number)
        if member.user_id is not None:
            raise Refusal("already_claimed", "That member belongs to an account. Remove them by username.")
        membership.remove(me, member)
        return Response(status=204)


class HandingOn(ServiceView):
    @extend_schema(operation_id="hand_on_campaign", request=HandingOnSerializer, responses=MemberSerializer)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """Make another member an owner and become a player, in one step."""
        me = self.member(Role.OWNER)
        heir = membership.member_called(me.campaign, self.body(HandingOnSerializer)["to"])
        membership.hand_on(me, heir)
        return self.reply(MemberSerializer, heir)
