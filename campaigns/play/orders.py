"""What a member keeps privately for a seat, and the standing orders among it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from campaigns.kernel.refusal import Unseen
from campaigns.kernel.table import acts
from campaigns.kernel.table.draft import Position
from campaigns.kernel.table.stepping import Act
from campaigns.models import GameSession, PrivateData
from campaigns.play.adapter import adapter_for
from campaigns.play.world import SessionWorld
from campaigns.row_lookup import rows_where


def private_type(session: GameSession) -> type[msgspec.Struct]:
    if (kind := adapter_for(session.game).private_type) is None:
        raise Unseen("This game keeps no private data.")
    return kind


def private_data(session: GameSession, seat: int, member: int) -> Any:
    rows = rows_where(
        PrivateData,
        "session_id = %s AND seat = %s"
        " AND member_id IN (SELECT id FROM campaigns_member WHERE campaign_id = %s AND number = %s)",
        [session.pk.hex, seat, session.campaign_id.hex, member],
    )
    return msgspec.convert((rows and rows[0].data) or {}, private_type(session))


def answers(position: Position, world: SessionWorld) -> Iterator[Act]:
    """What the standing orders of each awaited person would answer for them."""
    for seat in position.table.waiting_for():
        if (member := position.table.seats[seat].member) is None:
            continue
        ids = {offer.question: each for each, offer in position.open_offers() if offer.seat == seat}
        move = world.adapter.answer_for(
            position.game.view(position.state, frozenset([seat])),
            [offer for offer in position.offers.values() if offer.seat == seat],
            private_data(world.session, seat, member),
            position.table.pace,
            world.new_dice(),
        )
        if move:
            yield partial(acts.stand_in, ids[move.offer.question], move.args)
