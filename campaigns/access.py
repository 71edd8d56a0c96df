"""Who is asking, and which campaigns they may see or change. Pages, REST and sockets all ask here."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet

from campaigns.kernel.refusal import Forbidden, Unseen
from campaigns.models import Authored, Campaign, GameSession, Member, Role, Token, User
from campaigns.models.users import SCOPES
from campaigns.row_lookup import row_where

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, slots=True)
class Actor:
    user: User
    scopes: frozenset[str] = frozenset(SCOPES)
    only_campaign: UUID | None = None
    until: datetime | None = None

    @classmethod
    def holding(cls, token: Token) -> "Actor":
        return cls(token.user, frozenset(token.scopes), token.campaign_id, token.expiry)

    def needs(self, scope: str) -> None:
        if scope not in self.scopes:
            raise Forbidden(f"This needs a token with the `{scope}` scope.", "missing_scope")

    def needs_whole_account(self) -> None:
        if self.only_campaign:
            raise Forbidden("This token is bound to one campaign, and this is not in it.", "bound_token")

    def needs_full_control(self) -> None:
        """For whatever leads to a login, by which a narrow token could otherwise widen itself."""
        self.needs_whole_account()
        if self.until or not self.scopes.issuperset(SCOPES):
            raise Forbidden("This needs a token with every scope and no expiry.", "narrow_token")


def actor_of(request: Any) -> Actor:
    """For a Django or DRF request that is logged in."""
    token = getattr(request, "auth", None)
    return Actor.holding(token) if isinstance(token, Token) else Actor(request.user)


def memberships(actor: Actor) -> QuerySet[Member]:
    mine = Member.objects.filter(user=actor.user, active=True)
    return mine.filter(campaign=actor.only_campaign) if actor.only_campaign else mine


def membership(actor: Actor, campaign_id: UUID | str, role: Role = Role.SPECTATOR) -> Member:
    """The actor's place in a campaign, which must be `role` or better."""
    try:
        member = row_where(Member, campaign=UUID(str(campaign_id)), user=actor.user.pk, active=True)
        member.campaign = row_where(Campaign, id=member.campaign_id)
    except (ObjectDoesNotExist, ValueError):
        raise Unseen from None
    if actor.only_campaign not in (None, member.campaign_id):
        raise Unseen
    require(member, role)
    return member


def require(member: Member, role: Role) -> None:
    if role == Role.OWNER and not member.is_owner:
        raise Forbidden("Only an owner of the campaign can do this.", "owners_only")
    if role == Role.PLAYER and not member.plays:
        raise Forbidden("Spectators can only watch. Ask an owner to make you a player.", "players_only")


def require_person(member: Member) -> None:
    if member.is_bot:
        raise Forbidden("A bot has no part in the group's votes and evenings.", "people_only")


def may_change(member: Member, row: Authored) -> bool:
    """A row is its author's to change, or an owner's. One with no author is any player's."""
    return member.is_owner or (member.plays and row.author_id in (None, member.pk))


def require_author(member: Member, row: Authored) -> None:
    require(member, Role.PLAYER)
    if not may_change(member, row):
        raise Forbidden("Only its author or an owner can change this.", "authors_only")


def visible(actor: Actor, rows: QuerySet[M], path: str = "campaign") -> QuerySet[M]:
    return rows.filter(**{f"{path}__in": memberships(actor).values("campaign")})


def session_of(actor: Actor, session_id: UUID | str) -> tuple[GameSession, Member]:
    try:
        session = row_where(GameSession, id=UUID(str(session_id)))
    except (GameSession.DoesNotExist, ValueError):
        raise Unseen from None
    member = membership(actor, session.campaign_id)
    session.campaign = member.campaign
    return session, member
