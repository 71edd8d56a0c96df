"""Words that the table watches being typed. They are passed on to the sockets that ask, and never stored."""

from typing import Any, NamedTuple

from campaigns.broadcast import Previewed
from campaigns.kernel import Malformed, Words, limits
from campaigns.kernel.prose import clean
from campaigns.kernel.table.acts import question_with_id
from campaigns.models import GameSession
from campaigns.play import store
from campaigns.play.viewing import Viewer

SECONDS_APART = 0.1
"""A socket's previews that come sooner than this after its last are dropped."""


class Typed(NamedTuple):
    offer: str
    words: str


def read_typed(frame: dict[str, Any]) -> Typed | None:
    offer, words = frame.get("offer"), frame.get("words")
    if offer is None or words is None:
        return None
    if not (isinstance(offer, str) and isinstance(words, str)):
        raise Malformed("In a `typing` frame, `offer` and `words` must be text.")
    if len(words) > limits.TEXT:
        raise Malformed(f"That has {len(words):,} characters; the limit is {limits.TEXT:,}.", "too_long")
    return Typed(offer, clean(words))


def preview(session: GameSession, seq: int, viewer: Viewer, typed: Typed) -> Previewed | None:
    """Nothing, unless the viewer could answer this offer and its game lets the table watch."""
    position = store.position_at(session, seq)
    offer = position.offers.get(question_with_id(position.table, typed.offer) or "")
    if offer is None or not viewer.acts or offer.seat not in viewer.seats(position.table):
        return None
    watched = any(isinstance(field, Words) and field.preview for field in offer.fields.values())
    return Previewed(session.pk, offer.seat, typed.words) if watched else None
