"""Chat, beside a session or in a campaign. It is not part of a game, and moves no `seq`."""

from typing import Any

from django.db import transaction

from campaigns import access, broadcast
from campaigns.broadcast import ChatMessage
from campaigns.kernel.fields import check_text
from campaigns.kernel.refusal import Unseen
from campaigns.models import Campaign, ChatLine, GameSession, Member, Role
from campaigns.play.wording import shown

Place = GameSession | Campaign


def message_of(line: ChatLine) -> ChatMessage:
    member = line.member
    return ChatMessage(
        line.pk, member.number, member.name, shown(line.words, line.hidden), line.hidden, line.created_at
    )


@transaction.atomic
def say(place: Place, member: Member, words: Any, key: str = "") -> ChatMessage:
    """Sending it again with the same key says nothing more."""
    words = check_text("words", words)
    if key:
        line, _ = place.chat.get_or_create(member=member, key=key, defaults={"words": words})
    else:
        line = place.chat.create(member=member, words=words)
    return _tell(line)


def line_in(place: Place, line_id: int) -> ChatLine:
    if (line := place.chat.select_related("member").filter(pk=line_id).first()) is None:
        raise Unseen
    return line


@transaction.atomic
def hide_line(place: Place, member: Member, line_id: int, hidden: bool) -> ChatMessage:
    line = line_in(place, line_id)
    access.require(member, Role.OWNER)
    line.hidden = hidden
    return save_hidden(line)


def save_hidden(line: ChatLine) -> ChatMessage:
    line.save(update_fields=["hidden"])
    return _tell(line)


def _tell(line: ChatLine) -> ChatMessage:
    message = message_of(line)
    if line.session_id:
        broadcast.publish_on_commit(broadcast.Said(line.session_id, message))
    elif line.campaign_id:
        broadcast.publish_on_commit(broadcast.SaidInCampaign(line.campaign_id))
    return message
