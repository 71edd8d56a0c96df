"""What every new session needs, whether a host opens it or its parent does: its options, and its row."""

from contextlib import suppress
from typing import Any

from django.db.models import Max

from campaigns.kernel import Choice, Fields, Pace, Refusal, Scribe
from campaigns.kernel.fields import check_args
from campaigns.kernel.prose import one_line
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import Adapter, Seating
from campaigns.play.schemas import SeatCharacter
from campaigns.play.world import now


def _switches(fields: Fields, campaign: Campaign, game: str) -> dict[str, Any]:
    """The options that the campaign has set, less any that name something since deleted."""
    switches = {}
    for name, value in campaign.game_options.get(game, {}).items():
        if name in fields:
            with suppress(Refusal):
                switches[name] = fields[name].check(name, value)
    return switches


def campaign_options(adapter: Adapter, campaign: Campaign) -> dict[str, Any]:
    """The game's defaults under the campaign's switches."""
    fields = adapter.option_fields(campaign)
    defaults = {name: field.default for name, field in fields.items() if field.default is not None}
    return defaults | _switches(fields, campaign, adapter.game.name)


def suggested_options(adapter: Adapter, campaign: Campaign, fields: Fields) -> dict[str, Any]:
    """The game's suggestions for the options that the campaign has not set."""
    switches = _switches(fields, campaign, adapter.game.name)
    return {name: value for name, value in adapter.suggested_options.items() if name not in switches}


def options_with(adapter: Adapter, campaign: Campaign, given: Any) -> dict[str, Any]:
    options = campaign_options(adapter, campaign) | check_args(
        adapter.option_fields(campaign), given, Scribe()
    )
    adapter.check_options(campaign, options)
    return options


def first_seat_fields(adapter: Adapter, member: Member, options: dict[str, Any]) -> Fields:
    """What a member could choose at an empty table."""
    session = GameSession(campaign=member.campaign, game=adapter.game.name)
    return adapter.seat_fields(Seating(session, member.campaign, "live", options, []), member)


def listed_characters(adapter: Adapter, campaign: Campaign, seat_fields: Fields) -> list[SeatCharacter]:
    field = seat_fields.get("character")
    keys = [str(option.value) for option in field.options] if isinstance(field, Choice) else []
    return list(adapter.characters(campaign.pk, keys).values()) if keys else []


def create_session(host: Member, game: str, title: str, pace: Pace, **columns: Any) -> GameSession:
    """The caller holds the campaign's lock, and makes the first step in the same transaction."""
    last = GameSession.objects.filter(campaign=host.campaign_id).aggregate(last=Max("number"))["last"]
    return GameSession.objects.create(
        campaign_id=host.campaign_id,
        number=(last or 0) + 1,
        game=game,
        title=one_line(title),
        host=host,
        pace=pace,
        created_at=(at := now()),
        updated_at=at,
        **columns,
    )
