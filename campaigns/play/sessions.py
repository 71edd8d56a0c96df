"""Opening and ending sessions, and the changes to them that are not answers to offers."""

from functools import partial
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec import Meta, Struct

from campaigns import access, locks
from campaigns.kernel import Malformed, Pace, Refusal, limits
from campaigns.kernel.names import find_named
from campaigns.kernel.prose import one_line
from campaigns.kernel.reading import read_as
from campaigns.kernel.refusal import Forbidden, Unseen
from campaigns.kernel.table import acts, ending
from campaigns.kernel.table.draft import Draft, Position
from campaigns.kernel.table.events import TableRetitled
from campaigns.kernel.table.pacing import CLOCK
from campaigns.kernel.table.state import DEFAULT_BOT_DELAY, DEFAULT_CLOCKS, Table, Who
from campaigns.models import Campaign, GameSession, Member, PrivateData, Role, Status
from campaigns.play import orders
from campaigns.play.adapter import adapter_for
from campaigns.play.opening import create_session, options_with
from campaigns.play.pipeline import sitting

LONGEST_BOT_DELAY = 60
PRIVATE_DATA_BYTES = 20_000
Name = Annotated[str, Meta(max_length=limits.NAME)]


class NewSession(Struct, forbid_unknown_fields=True):
    game: str
    pace: Pace = "live"
    title: Name = ""
    options: dict[str, Any] | None = None
    """The game's own, and `clock` and `bot_delay` in seconds."""
    seats: Annotated[list[dict[str, Any]], Meta(max_length=100)] | None = None
    """Each has a `user` or a `bot`, and may have a `name` and the game's choices. Without: a lobby."""


class SessionChange(Struct, forbid_unknown_fields=True):
    title: Name
    """If it is empty, the session goes by its number."""


def who_is(member: Member) -> Who:
    return msgspec.convert({"member": member.number, "role": str(member.role)}, Who)


@transaction.atomic
def set_campaign_options(member: Member, game: str, given: Any) -> dict[str, Any]:
    access.require(member, Role.OWNER)
    locks.lock_campaign(member.campaign_id)
    campaign = Campaign.objects.get(pk=member.campaign_id)
    options = options_with(adapter_for(game), campaign, given)
    # Only what was set is kept, since a stored default would silence the game's suggestion for the pages.
    kept = {*campaign.game_options.get(game, {}), *(name for name in given if given[name] is not None)}
    campaign.game_options[game] = {name: value for name, value in options.items() if name in kept}
    campaign.save(update_fields=["game_options", "updated_at"])
    return options


@transaction.atomic
def open_session(host: Member, asked: NewSession) -> GameSession:
    access.require(host, Role.PLAYER)
    adapter, campaign = adapter_for(asked.game), host.campaign
    options = dict(asked.options or {})
    clock, bot_delay = options.pop("clock", None), options.pop("bot_delay", None)
    if bot_delay is not None and not 0 <= read_as(float, bot_delay, "`bot_delay`") <= LONGEST_BOT_DELAY:
        raise Refusal("out_of_range", f"`bot_delay` must be from 0 to {LONGEST_BOT_DELAY} seconds.")
    table = Table(
        host=host.number,
        pace=asked.pace,
        clock=DEFAULT_CLOCKS[asked.pace] if clock is None else CLOCK.check("clock", clock),
        bot_delay=DEFAULT_BOT_DELAY if bot_delay is None else float(bot_delay),
        options=options_with(adapter, campaign, options),
    )
    locks.lock_campaign(campaign.pk)
    _check_open_tables(host)
    sitters = None if asked.seats is None else _sitters(campaign, asked.seats)
    session = create_session(host, asked.game, asked.title, asked.pace)
    with sitting((session, Position(adapter.game, table))) as opened:
        opened.take(partial(acts.open_table, sitters))
    return GameSession.objects.get(pk=session.pk)


def _check_open_tables(host: Member) -> None:
    hosted = GameSession.objects.filter(host__user=host.user_id, host__active=True, parent=None)
    if settings.WICKED_RATE_LIMITS and hosted.exclude(status=Status.FINISHED).count() >= limits.OPEN_TABLES:
        raise Refusal(
            "too_many_tables",
            f"An account may host {limits.OPEN_TABLES} unfinished sessions at most. End one of yours first.",
        )


def _sitters(campaign: Campaign, seats: list[dict[str, Any]]) -> list[acts.Sitter]:
    players = campaign.players().filter(user__isnull=False)
    numbers = dict(players.values_list("user__username", "number"))
    sitters = []
    for seat in seats:
        args = {name: value for name, value in seat.items() if value is not None}
        user = read_as(str, args.pop("user", ""), "A seat's `user`")
        bot = read_as(str, args.pop("bot", ""), "A seat's `bot`")
        args["name"] = one_line(read_as(Name, args.get("name", ""), "A seat's `name`"))
        if bool(user) == bool(bot):
            raise Malformed("Each seat takes either a `user` or a `bot`.")
        found = find_named(numbers, user) if user else []
        if user and len(found) != 1:
            raise Refusal("not_a_player", f"“{one_line(user)[:100]}” is not a player in this campaign.")
        sitters.append(acts.Sitter(numbers[found[0]] if user else None, bot or None, args))
    return sitters


def end_session(session: GameSession, member: Member) -> None:
    with sitting(session.pk) as opened:
        opened.take(partial(ending.end, who_is(member)))


def retitle(session: GameSession, member: Member | None, title: str) -> None:
    """It is a step, so that every open page follows. `member` is None for the site's administrator."""

    def announce(draft: Draft) -> None:
        draft.announce(TableRetitled(member.number if member else None))
        draft.rearrange()

    with sitting(session.pk) as opened:
        if member and not opened.position.table.hosted_by(who_is(member)):
            raise Forbidden("Only the session's host or an owner can change its title.", "hosts_only")
        session.title = one_line(title)
        if GameSession.objects.filter(pk=session.pk).exclude(title=session.title).update(title=session.title):
            opened.take(announce)


def require_seat(table: Table, member: Member, seat: int) -> None:
    if seat not in table.seats_of(member.number):
        raise Unseen("That is not one of your seats.")


def set_private_data(session: GameSession, member: Member, seat: int, given: Any) -> Any:
    """It is not a step; but an order that answers an open question does so at once."""
    data = read_as(orders.private_type(session), given)
    raw = msgspec.json.encode(data)
    if len(raw) > PRIVATE_DATA_BYTES or b"\\u0000" in raw:
        raise Malformed(f"Private data may be {PRIVATE_DATA_BYTES:,} bytes at most, with no NUL.", "too_long")
    with sitting(session.pk) as opened:
        require_seat(opened.position.table, member, seat)
        PrivateData.objects.update_or_create(
            session=session, seat=seat, member=member, defaults={"data": msgspec.json.decode(raw)}
        )
    return data
