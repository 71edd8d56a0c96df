"""Closing, renaming and reopening seasons. A session counts in the season in which it was scored."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from campaigns import access
from campaigns.chronicle.models import Season
from campaigns.kernel import limits
from campaigns.kernel.fields import check_text
from campaigns.kernel.prose import one_line
from campaigns.kernel.refusal import Conflict, Malformed, or_404
from campaigns.locks import lock_campaign
from campaigns.models import Member, Placing, Role

CURRENT = "current"


def closed_in(campaign: UUID) -> QuerySet[Season]:
    """The oldest first."""
    return Season.objects.filter(campaign=campaign).order_by("last_result")


def counted(campaign: UUID) -> QuerySet[Placing]:
    """The placings that standings are made of. A child session counts through its parent."""
    return Placing.objects.filter(
        result__session__campaign=campaign,
        result__session__parent=None,
        result__called_off=False,
        member__isnull=False,
    )


def within(campaign: UUID, season: str) -> Q:
    """Picks the placings of a season, which is an id or `current`. With no season, those of all time."""
    if not season:
        return Q()
    earlier, placings = closed_in(campaign), Q()
    if season != CURRENT:
        if not (season.isascii() and season.isdigit() and len(season) <= 18):
            raise Malformed("A season is given by its id, or as “current”.")
        last = or_404(earlier.filter(pk=season).first()).last_result_id
        earlier, placings = earlier.filter(last_result__lt=last), Q(result__lte=last)
    return placings & Q(result__gt=earlier.aggregate(last=Max("last_result"))["last"] or 0)


@transaction.atomic
def close(member: Member, name: str) -> Season:
    access.require(member, Role.OWNER)
    lock_campaign(campaign := member.campaign_id)
    last = counted(campaign).filter(within(campaign, CURRENT)).aggregate(last=Max("result"))["last"]
    if last is None:
        raise Conflict("empty_season", "No game has been scored this season, so there is nothing to close.")
    return Season.objects.create(
        campaign=member.campaign, author=member, name=_name(name), last_result_id=last
    )


def rename(member: Member, season: Season, name: str) -> Season:
    access.require(member, Role.OWNER)
    season.name = _name(name)
    season.save(update_fields=["name", "updated_at"])
    return season


@transaction.atomic
def reopen(member: Member, season: Season) -> None:
    """Its results join whatever has been scored since."""
    access.require(member, Role.OWNER)
    lock_campaign(member.campaign_id)
    if closed_in(member.campaign_id).filter(last_result__gt=season.last_result_id).exists():
        raise Conflict("season_not_latest", "Only the latest season can be reopened.")
    season.delete()


def _name(given: str) -> str:
    return one_line(check_text("name", given, limits.NAME, "Name"))
