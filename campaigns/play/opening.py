"""What every new session needs, whether a host opens it or its parent does: its options, and its row."""

from contextlib import suppress
from typing import Any

from django.db.models import Max

from campaigns.kernel import Pace, Refusal, Scribe
from campaigns.kernel.fields import check_args
from campaigns.kernel.prose import one_line
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import Adapter
from campaigns.play.world import now


def campaign_options(adapter: Adapter, campaign: Campaign) -> dict[str, Any]:
    """The game's defaults under the campaign's switches, less any that name something since deleted."""
    options = {}
    saved = campaign.game_options.get(adapter.game.name, {})
    for name, field in adapter.option_fields(campaign).items():
        if field.default is not None:
            options[name] = field.default
        if name in saved:
            with suppress(Refusal):
                options[name] = field.check(name, saved[name])
    return options


def options_with(adapter: Adapter, campaign: Campaign, given: Any) -> dict[str, Any]:
    options = campaign_options(adapter, campaign) | check_args(
        adapter.option_fields(campaign), given, Scribe()
    )
    adapter.check_options(campaign, options)
    return options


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
