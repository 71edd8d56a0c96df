"""What a member keeps privately for a seat, and the standing orders among it."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec

from campaigns.kernel import Refusal
from campaigns.kernel.refusal import Unseen
from campaigns.kernel.table import acts
from campaigns.models import GameSession, PrivateData
from campaigns.play.adapter import adapter_for

if TYPE_CHECKING:
    from campaigns.play.pipeline import Sitting

logger = logging.getLogger(__name__)


def private_type(session: GameSession) -> type[msgspec.Struct]:
    if (kind := adapter_for(session.game).private_type) is None:
        raise Unseen("This game keeps no private data.")
    return kind


def private_data(session: GameSession, seat: int, member: int) -> Any:
    rows = PrivateData.objects.filter(session=session, seat=seat, member__number=member)
    return msgspec.convert(rows.values_list("data", flat=True).first() or {}, private_type(session))


def follow_one(sitting: "Sitting") -> bool:
    """Let one awaited person's orders answer for them, if anyone's will."""
    position, world = sitting.position, sitting.world
    for seat in position.table.waiting_for():
        if (member := position.table.seats[seat].member) is None:
            continue
        ids = {offer.question: each for each, offer in position.open_offers() if offer.seat == seat}
        move = world.adapter.answer_for(
            position.game.view(position.state, frozenset([seat])),
            [offer for offer in position.offers.values() if offer.seat == seat],
            private_data(sitting.session, seat, member),
            position.table.pace,
            world.new_dice(),
        )
        try:
            if move and sitting.take(partial(acts.stand_in, ids[move.offer.question], move.args)):
                return True
        except Refusal:
            logger.exception("A standing order was refused, so its owner is asked instead")
    return False
