"""Canon, Drawbacks and names are copied out of play, and follow a line that is later mended or hidden."""

from typing import Any, NamedTuple

import msgspec

from campaigns.kernel import limits
from campaigns.kernel.prose import one_line, text_numbers, text_reference
from campaigns.models import Authored, GameSession
from campaigns.play.pipeline import Sitting
from campaigns.play.wording import read_strings
from characters.models import CanonFact, CopiedLine, CopyKind, Drawback, LevelDown, Npc


class Column(NamedTuple):
    model: type[Authored]
    name: str
    is_a_name: bool = False


COLUMNS: dict[str, Column] = {
    CopyKind.CANON: Column(CanonFact, "text"),
    CopyKind.DRAWBACK: Column(Drawback, "text"),
    CopyKind.NPC_NAME: Column(Npc, "name", is_a_name=True),
    CopyKind.RANK_WORD: Column(LevelDown, "word", is_a_name=True),
}


def reading(session: GameSession, kind: str, prose: str) -> str:
    """The words as they now stand, cut to fit: a mended line can be longer than a name."""
    [words] = read_strings([(session.pk, prose)])
    return one_line(words)[: limits.NAME].strip() if COLUMNS[kind].is_a_name else words


def save_with(row: Authored, session: GameSession, kind: CopyKind, prose: str) -> None:
    """Put the words into their column of a new row, and save it."""
    words = reading(session, kind, prose)
    setattr(row, COLUMNS[kind].name, words)
    row.save()
    if text_numbers(prose):
        CopiedLine.objects.create(session=session, kind=kind, key=row.key, prose=prose, words=words)


def follow_changed_lines(opened: Sitting, **kwargs: Any) -> None:
    for step in opened.steps:
        for event in step.logged.events:
            if event.type in ("table.hidden", "table.mended"):
                _copy_again(opened.session, msgspec.json.decode(event.data)["text"])


def _copy_again(session: GameSession, text: int) -> None:
    for copy in CopiedLine.objects.filter(session=session, prose__contains=text_reference(text)):
        model, column, _ = COLUMNS[copy.kind]
        rows = model._default_manager.filter(
            campaign=session.campaign_id, key=copy.key, **{column: copy.words}
        )
        copy.words = reading(session, copy.kind, copy.prose)
        copy.save(update_fields=["words"])
        for row in rows:
            setattr(row, column, copy.words)
            row.save(update_fields=[column, "updated_at"])
