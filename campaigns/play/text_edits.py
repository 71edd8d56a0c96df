"""Mending, summing up and hiding a text. Each is a step, so that every open page and replay follows."""

from typing import Any

from campaigns import access
from campaigns.kernel import Happening
from campaigns.kernel.fields import check_text
from campaigns.kernel.prose import text_reference
from campaigns.kernel.refusal import Conflict, Forbidden, Unseen
from campaigns.kernel.table.draft import Draft
from campaigns.kernel.table.events import TableHidden, TableMended
from campaigns.models import GameSession, Member, Role, Text
from campaigns.play import history, projections
from campaigns.play.pipeline import Sitting, sitting
from campaigns.play.roster import roster_of
from campaigns.play.schemas import EventText
from campaigns.play.wording import Wording


def text_as_shown(session: GameSession, member: Member, number: int) -> EventText:
    _text(session, member, number)
    wording = Wording(session.pk, roster_of(session.campaign_id))
    wording.load([number])
    return wording.texts[number]


def mend(session: GameSession, member: Member, number: int, words: Any) -> None:
    """Authors mend their own texts. Any player may sum up one that was said aloud."""
    with sitting(session.pk) as opened:
        text = _text(session, member, number)
        access.require(member, Role.PLAYER)
        if text.author_id != member.pk and not text.aloud:
            raise Forbidden("Only its author can mend a text.", "authors_only")
        if text.hidden:
            raise Conflict("text_hidden", "An owner has hidden this text, so it cannot be mended.")
        if (words := check_text("words", words)) == text.words:
            return
        summed_up = not text.words
        text.revisions.create(words=text.words, mended_by=member, seq=opened.position.table.seq + 1)
        text.words, text.mended = words, not summed_up
        text.save(update_fields=["words", "mended"])
        _announce(opened, text, TableMended(member.number, number, _events_with(opened, text), summed_up))


def hide(session: GameSession, member: Member, number: int, hidden: bool) -> None:
    with sitting(session.pk) as opened:
        text = _text(session, member, number)
        access.require(member, Role.OWNER)
        if text.hidden != hidden:
            text.hidden = hidden
            text.save(update_fields=["hidden"])
            _announce(opened, text, TableHidden(member.number, number, _events_with(opened, text), hidden))


def _text(session: GameSession, member: Member, number: int) -> Text:
    text = session.texts.filter(number=number).first()
    if text is None or not (text.public or text.author_id == member.pk):
        raise Unseen
    return text


def _announce(opened: Sitting, text: Text, what: Happening) -> None:
    def act(draft: Draft) -> None:
        draft.announce(what)
        # Sockets keep the words that they have read out until the table is rearranged.
        draft.rearrange()

    projections.touch_records_showing(text)
    opened.take(act)


def _events_with(opened: Sitting, text: Text) -> tuple[str, ...]:
    reference = text_reference(text.number)
    return tuple(
        event.id
        for step in history.steps_between(text.session_id, text.seq - 1, opened.position.table.seq)
        for event in step.events
        if event.audience == "public" and (reference in event.text or reference.encode() in bytes(event.data))
    )
